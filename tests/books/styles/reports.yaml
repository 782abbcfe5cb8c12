assessment_with_a_citation:
  title: The Impacts of Heat on Railways in the United States
  subtitle: A Scientific Assessment
  editors: A. Crimmond; J. Balfour; J.L. Gambrell
  publisher: U.S. Transport Research Program
  year: 2016
  doi: 10.99999/J0R49NQX
  pages: |
    14| THE IMPACTS OF HEAT ON
    34b| RAILWAYS
    14| IN THE UNITED STATES
    14i| A Scientific Assessment
    ~
    11| U.S. Transport Research Program
    ---
    This report is in the public domain. Some materials are copyrighted and permission was granted.
    First published 2016
    Recommended Citation: USTRP, 2016: The Impacts of Heat on Railways in the United States: A
    Scientific Assessment. Crimmond, A., J. Balfour, and J.L. Gambrell, Eds. U.S. Transport Research
    Program, Washington, DC, 312 pp. http://dx.doi.org/10.99999/J0R49NQX

panel_report:
  title: Rail Change 2014
  subtitle: Synthesis Report
  editors: Rajendra K. Pachori; Leo Meyerink
  publisher: Intergovernmental Panel on Rail Change
  year: 2015
  isbns: A
  pages: |
    30b| Rail Change 2014
    22b| Synthesis Report

    10| Edited by

    11b| Rajendra K. Pachori
    8| Chairman
    11b| Leo Meyerink
    8| Head, Technical Support Unit
    ---
    Published by the Intergovernmental Panel on Rail Change
    © Intergovernmental Panel on Rail Change, 2015
    First published 2015
    ISBN {A}

working_paper_series:
  title: Do Trains Move Jobs?
  subtitle: Evidence from a New Line
  authors: Nuno Quaresma; Hye-jin Baek
  publisher: Harbour Central Bank
  year: 2019
  isbns: A electronic
  pages: |
    26b| Working Paper Series

    11| Nuno Quaresma, Hye-jin Baek
    18| Do Trains Move Jobs?
    14| Evidence from a New Line

    11| No 2301 / July 2019
  back: |
    © Harbour Central Bank, 2019
    Postal address 60640 Frankfurt am Main, Germany
    All rights reserved.
    PDF ISBN {A} ISSN 1725-2806

committee_report:
  title: Rail timetable changes
  subtitle: Seventh Report of Session 2017-19
  publisher: House of Delegates
  year: 2018
  needs_layout: true
  pages: |
    20| House of Delegates
    20| Transport Committee

    32b| Rail timetable
    32b| changes

    16b| Seventh Report of Session 2017-19

    11i| Report, together with formal minutes relating to the report
    ~
    10b| HC 1163
    9| Published on 4 December 2018
    9| by authority of the House of Delegates

standard_number_larger_than_the_title:
  title: Guidelines for Track Inspection
  authors: Karen Scarfield; Murugiah Souppayan
  year: 2008
  pages: |
    14b| Technical Report TR-2008-115

    24b| Guidelines for Track Inspection

    11b| Prepared by:
    11| Karen Scarfield
    11| Murugiah Souppayan

    11b| Reviewed by:
    11| Amanda Codyre

    11b| Approved by:
    11| Angela Orebaugh, Director

    11| September 2008

rapport_public:
  title: L'avenir des petites lignes
  subtitle: Rapport au Premier ministre
  authors: François Philizard
  publisher: La Documentation française
  year: 2020
  isbns: A
  pages: |
    28b| L'avenir des petites lignes
    14| Rapport au Premier ministre

    11| établi par
    13| François PHILIZARD
    10| Préfet honoraire

    11| Février 2020
    ---
    En application de la loi du 11 mars 1957, toute reproduction est interdite.
    © La Documentation française, Paris, 2020
    ISBN : {A}

texte_reihe:
  title: Schienenverkehr und Klimaschutz
  subtitle: Abschlussbericht
  authors: Wiebke Zimmerling; Florian Hackbarth
  publisher: Umweltbundesanstalt
  year: 2021
  pages: |
    14| TEXTE 45/2021

    10| Forschungskennzahl 3717 58 105 0

    22b| Schienenverkehr und Klimaschutz
    14| Abschlussbericht

    11| von
    11| Dr. Wiebke Zimmerling, Florian Hackbarth
    11| Öko-Forum e.V., Berlin

    11| Im Auftrag der Umweltbundesanstalt
    ---
    12b| Impressum
    Herausgeber
    Umweltbundesanstalt
    Wörlitzer Platz 1
    Abschlussdatum:
    Juni 2020
    Redaktion:
    Fachgebiet I 2.1 Umwelt und Verkehr
    ISSN 1862-4804
    Dessau-Roßlau, März 2021

rapport_nederlands:
  title: Op het goede spoor
  subtitle: Reizigers over de trein
  authors: Lotte Vermeij; Anja Steenbekkers
  publisher: Sociaal Planbureau
  year: 2017
  isbns: A
  pages: |
    24| Op het goede spoor
    14| Reizigers over de trein

    12| Lotte Vermeij
    12| Anja Steenbekkers
    ~
    10| Sociaal Planbureau
    10| Den Haag, juni 2017
    ---
    Het Sociaal Planbureau is ingesteld bij Koninklijk Besluit van 30 maart 1973.
    © Sociaal Planbureau, Den Haag 2017
    Opmaak binnenwerk: Textcetera, Den Haag
    isbn {A}
    nur 740

ministerio_brasileiro:
  title: Manual de Segurança Ferroviária
  publisher: Ministério dos Transportes
  year: 2014
  edition: 2
  isbns: A
  pages: |
    12| MINISTÉRIO DOS TRANSPORTES
    11| Secretaria de Política Nacional

    26b| Manual de Segurança
    26b| Ferroviária

    11| 2ª edição
    11| 1ª reimpressão
    ~
    11| Brasília - DF
    11| 2014
    ---
    © 2006 Ministério dos Transportes. Todos os direitos reservados.
    Tiragem: 2ª edição - 1ª reimpressão - 2014 - 5.000 exemplares
    Ficha Catalográfica
    Brasil. Ministério dos Transportes.
    Manual de segurança ferroviária / Ministério dos Transportes. - 2. ed., 1. reimpr. - Brasília :
    Ministério dos Transportes, 2014.
    ISBN {A}

finnish_labels:
  title: Raiteet huomiseen
  authors: Antti Poikolainen; Kaisa Kuikka
  publisher: Liikenneministeriö
  year: 2019
  isbns: A print, B electronic
  pages: |
    30b| Raiteet huomiseen

    12| Antti Poikolainen, Kaisa Kuikka
    ---
    Julkaisija: Liikenneministeriö
    ISBN {A} (painettu)
    ISBN {B} (verkkojulkaisu)
    Helsinki 2019

norwegian_labels:
  title: Jernbanen i tall
  authors: Sindre Haugland; Ragnhild Tveit
  publisher: Transportøkonomisk institutt
  year: 2022
  isbns: A electronic, B print
  pages: |
    26b| Jernbanen i tall

    12| Sindre Haugland og Ragnhild Tveit
    ---
    Tittel: Jernbanen i tall
    Forfattere: Sindre Haugland og Ragnhild Tveit
    Utgiver: Transportøkonomisk institutt
    Dato: 03.2022
    ISBN elektronisk: {A}
    ISBN trykt: {B}

foundation_with_a_web_cover:
  title: Annual Review of Station Design
  authors: Perpetua Oyelaran
  publisher: The Platform Foundation
  year: 2021
  isbns: A print, B electronic
  pages: |
    12| www.example.org
    40b| Annual Review
    20| of Station Design

    12| Perpetua Oyelaran | March 2021
    ---
    About the author
    Perpetua Oyelaran is a senior researcher at the Platform Foundation.
    First published in March 2021 by
    The Platform Foundation
    8 Salisbury Square, London EC4Y 8AP
    ISBN (print version): {A}
    ISBN (web PDF): {B}
