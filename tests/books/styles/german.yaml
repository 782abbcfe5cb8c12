sammelband:
  title: Schienen der Macht
  subtitle: Eisenbahn und Staat im 19. Jahrhundert
  editors: Annegret Wohlleben; Tilman Rautenkranz
  publisher: transcript Verlag
  year: 2021
  isbns: A print, B electronic
  pages: |
    11| Annegret Wohlleben, Tilman Rautenkranz (Hg.)
    11| Schienen der Macht
    ~
    10b| Histoire | Band 182
    ---
    Annegret Wohlleben (Dr. phil.), geb. 1975, lehrt Geschichte an der Universität Bielefeld.
    ---
    12| Annegret Wohlleben, Tilman Rautenkranz (Hg.)
    22b| Schienen der Macht
    12| Eisenbahn und Staat im 19. Jahrhundert
    ---
    Bibliografische Information der Deutschen Nationalbibliothek
    Erschienen 2021 im transcript Verlag, Bielefeld
    © Annegret Wohlleben, Tilman Rautenkranz (Hg.)
    Umschlaggestaltung: Maria Arndtsen, Bielefeld
    Druck: Majuskel Medienproduktion GmbH, Wetzlar
    Print-ISBN {A}
    PDF-ISBN {B}

lehrbuch:
  title: Eisenbahnrecht
  authors: Hans-Joachim Brettschneider; Friederike von Ahlden
  publisher: Nomos Verlagsgesellschaft
  year: 2019
  edition: 5
  isbns: A print, B electronic
  pages: |
    30b| Eisenbahnrecht

    10| von

    13b| Prof. Dr. Hans-Joachim Brettschneider
    9| Universität Mainz
    10| und
    13b| Dr. Friederike von Ahlden, LL.M.
    9| Richterin am Verwaltungsgericht

    11| 5., völlig neu bearbeitete Auflage
    ---
    Die Deutsche Nationalbibliothek verzeichnet diese Publikation in der Deutschen Nationalbibliografie.
    ISBN {A} (Print)
    ISBN {B} (ePDF)
    5. Auflage 2019
    © Nomos Verlagsgesellschaft, Baden-Baden 2019. Gedruckt in Deutschland. Alle Rechte vorbehalten.

roman:
  title: Der Nachtzug nach Triest
  subtitle: Roman
  authors: Siobhan Kilbride
  publisher: Prellbock Verlag
  year: 2010
  edition: 1
  isbns: A
  pages: |
    16| Siobhan Kilbride
    26| Der Nachtzug nach Triest
    12i| Roman

    10| Aus dem Englischen
    10| von Werner Löchelt
    ~
    12| Prellbock Verlag
    ---
    Die Originalausgabe erschien 2007 unter dem Titel
    The Night Train bei Lantern Books, London.
    © Siobhan Kilbride 2007
    Erste Auflage 2010
    © der deutschen Ausgabe Prellbock Verlag Berlin 2010
    Alle Rechte vorbehalten
    ISBN {A}

behoerde:
  title: Lärmschutz an Schienenwegen
  subtitle: Ein Leitfaden für Kommunen
  authors: Dörte Hillebrecht; Matthias Oberkampf
  publisher: Bundesamt für Verkehrsforschung
  year: 2020
  isbns: A
  pages: |
    28b| Lärmschutz an
    28b| Schienenwegen
    16| Ein Leitfaden für Kommunen
    ---
    12b| Impressum
    Herausgeber:
    Bundesamt für Verkehrsforschung
    Wörlitzer Platz 1
    06844 Dessau-Roßlau
    Autoren:
    Dörte Hillebrecht, Matthias Oberkampf
    Redaktion:
    Jens Tiedemann
    Stand: Oktober 2020
    ISBN {A}

dissertation:
  title: Taktfahrplan und Netzstabilität
  authors: Benedikt Oberhollenzer
  publisher: Universitätsverlag Tarnmünde
  year: 2016
  isbns: A print, B electronic
  pages: |
    12| Schriften des Instituts für Verkehr
    12| Herausgegeben von Ulrich Weidenfels
    12| Band 17
    ---
    14| Benedikt Oberhollenzer

    22b| Taktfahrplan und
    22b| Netzstabilität
    ~
    11| Universitätsverlag Tarnmünde
    11| 2016
    ---
    Zugl.: Tarnmünde, Techn. Univ., Diss., 2015
    1. Gutachter: Prof. Dr. Ulrich Weidenfels
    Das Werk ist urheberrechtlich geschützt.
    ISBN {A} (Druckversion)
    ISBN {B} (Onlineversion)

herausgegeben_von:
  title: Handbuch Bahnhofsarchitektur
  editors: Gesine Marquardsen; Kaan Yildirim; Ottmar Pfefferle
  publisher: Mohr Siebeck
  year: 2018
  isbns: A, B electronic
  pages: |
    24| Handbuch
    24| Bahnhofsarchitektur

    11| Herausgegeben von
    13| Gesine Marquardsen, Kaan Yildirim
    13| und Ottmar Pfefferle

    10| unter Mitarbeit von
    11| Paul Riemenschneider
    ~
    13| Mohr Siebeck
    ---
    ISBN {A} / eISBN {B}
    © 2018 Mohr Siebeck Tübingen. www.example.org
    Das Werk ist urheberrechtlich geschützt.
