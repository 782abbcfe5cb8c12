free_classic:
  title: Through the Signal Box
  authors: Lewis Carrington
  publisher: Orbit eBook
  pages: |
    36| Through the
    36| Signal Box

    16| By Lewis Carrington
    ---
    Download free eBooks of classic literature, books and novels at Orbit eBook.
    Published by Orbit eBook. Visit the site to download free eBooks.
    This work is licensed under a Creative Commons Attribution-Noncommercial 3.0 License.
    ---
    18| Chapter I
    18| Down the Embankment

transcribed_classic:
  title: Pride and Punctuality
  authors: Jane Austerley
  year: 2008
  pages: |
    The Project Gutenberg eBook of Pride and Punctuality, by Jane Austerley
    This eBook is for the use of anyone anywhere at no cost and with almost no restrictions whatsoever.
    Title: Pride and Punctuality
    Author: Jane Austerley
    Release Date: August 26, 2008 [EBook #1342]
    Language: English
    Produced by Anonymous Volunteers, and David Widgery
    ---
    20b| PRIDE AND PUNCTUALITY

    14b| By Jane Austerley

translated_free_book:
  title: Piensa en Señales
  subtitle: Aprenda a pensar como un ingeniero
  authors: Allen Downing; Jeffrey Elkins; Chris Meyerson
  publisher: Red Tea Press
  year: 2002
  edition: 1
  isbns: A
  pages: |
    20| Piensa en Señales
    14| Aprenda a pensar como un ingeniero
    ---
    ---
    20| Piensa en Señales
    14| Aprenda a pensar como un ingeniero

    13| Allen Downing
    13| Jeffrey Elkins
    13| Chris Meyerson

    11| Traducido por
    11| Miguel Ángel Vilella
    11| Ángel Arnal
    ~
    13| Red Tea Press
    9| Wellesley, Massachusetts
    ---
    Copyright c 2002 Allen Downing, Jeffrey Elkins, y Chris Meyerson.
    Corregido por Shannon Turlington y Lisa Cutler. Diseño de la cubierta por Rebecca Gimenez.
    Historia de la impresión:
    Abril 2002: Primera edición.
    Red Tea Press
    1 Grove St.
    ISBN {A}

series_number_and_logo_words:
  title: Roots of Railways
  authors: Derek Bickerstaff
  publisher: Track Science Press
  year: 2016
  doi: 10.99999/tsp.b91.109
  isbns: A electronic, B print, C print
  pages: |
    44b| Roots of Railways


    22b| Derek Bickerstaff
    ~
    14| Classics in Engineering 3
    9| track
    9| science
    9| press
    ---
    14| Classics in Engineering
    Chief Editors: Martin Haspelberg, Stefan Müllerschön
    In this series:
    1. Lehmbruck, Christian. Thoughts on gauges
    2. Schützer, Carson T. The empirical base of braking
    ---
    Derek Bickerstaff. 2016. Roots of Railways (Classics in Engineering 3). Berlin: Track Science
    Press.
    © 2016, Derek Bickerstaff
    ISBN: {A} (Digital)
    {B} (Hardcover)
    {C} (Softcover)
    DOI:10.99999/tsp.b91.109
    Originally published 1981 by Karoma Publishers

title_with_a_small_article_line:
  title: The Art of Slow Travel
  authors: Ottoline Fairweather
  year: 2015
  pages: |
    14| The Art of
    40b| Slow Travel

    14| Ottoline Fairweather

    10| Draft of October 12, 2015

volume_of_a_set:
  title: A History of the Northern Lines
  subtitle: 'Volume 2: The Years of Expansion'
  authors: E. T. MacDermot
  publisher: Ian Alder Ltd
  year: 1989
  isbns: A
  pages: |
    24b| A History of the Northern Lines

    16| Volume 2: The Years of Expansion

    14| E. T. MacDermot
    10| Revised by C. R. Clinkard
    ~
    11| Ian Alder Ltd
    ---
    First published 1931
    This edition 1989
    © Ian Alder Ltd 1989
    ISBN {A}
    Published by Ian Alder Ltd, Shepperton, Surrey; and printed by Butler & Tanner Ltd

exercise_book:
  title: Ejercicios de Programación
  subtitle: Condicionales, bucles y tablas
  authors: F. M. Pereira Quintana; A. Jiménez Marín
  year: 2010
  pages: |
    30b| Ejercicios de
    30b| Programación
    14i| Condicionales, bucles y tablas

    12| F. M. Pereira Quintana y A. Jiménez Marín
    ---
    Autores: Francisco Manuel Pereira Quintana y Alfonso Jiménez Marín
    Esta obra se publica bajo una licencia Creative Commons.
    Sevilla, 2010

colophon_only:
  title: Il binario morto
  authors: Ugo Tarchetti
  publisher: Edizioni del Casello
  year: 2018
  isbns: A
  pages: |
    14| Ugo Tarchetti

    26| Il binario morto
  back: |
    Finito di stampare nel mese di marzo 2018
    per conto delle Edizioni del Casello
    presso Tipografia Moderna, Bologna
    ISBN {A}

festschrift:
  title: Recht und Verkehr
  subtitle: Festschrift für Hartmut Oetker zum 70. Geburtstag
  editors: Claudia Schubarth; Jan Busch
  publisher: Duncker & Humblot
  year: 2022
  isbns: A print, B electronic
  pages: |
    26| Recht und Verkehr

    14| Festschrift für Hartmut Oetker
    14| zum 70. Geburtstag

    10| Herausgegeben von
    12| Claudia Schubarth und Jan Busch
    ~
    12| Duncker & Humblot · Berlin
    ---
    Alle Rechte vorbehalten
    © 2022 Duncker & Humblot GmbH, Berlin
    Druck: CPI buchbücher.de GmbH, Birkach
    ISBN {A} (Print)
    ISBN {B} (E-Book)

editors_with_a_part_label:
  title: Play in a Station Frame
  subtitle: Everyday Waiting in a Time of Closure
  editors: Anna Beresford; Julia Bishopp
  publisher: Open Line Publishers
  year: 2023
  isbns: A print, B electronic
  pages: |
    26b| PLAY IN A
    26b| STATION FRAME
    12| EDITED BY ANNA BERESFORD
    12| AND JULIA BISHOPP
    14| Everyday Waiting in a
    14| Time of Closure
    ---
    22| Play in a Station Frame
    14| Everyday Waiting in a Time of Closure

    12i| Edited by Anna Beresford and Julia Bishopp
    ---
    © 2023 Anna Beresford and Julia Bishopp (eds). Copyright of individual chapters is maintained by the authors.
    Attribution should include the following information:
    Anna Beresford and Julia Bishopp (eds), Play in a Station Frame: Everyday Waiting in a Time of
    Closure. Cambridge, UK: Open Line Publishers, 2023.
    ISBN Paperback: {A}
    ISBN Digital (PDF): {B}

author_and_title_in_one_size:
  title: Memórias de um maquinista
  authors: Aluísio Barreto
  publisher: Edições Câmara
  year: 2019
  edition: 2
  isbns: A print, B electronic
  pages: |
    20| Aluísio Barreto

    20b| Memórias de um maquinista

    11| 2ª edição
    ~
    11| Edições Câmara
    11| Brasília, 2019
    ---
    1899, 1ª edição.
    2019, 2ª edição.
    Todos os direitos reservados.
    ISBN {A} (papel) | ISBN {B} (e-book)

conference_with_sponsors:
  title: Computer Aided Signalling
  subtitle: 31st International Conference, CAS 2019 Proceedings, Part I
  editors: Isil Dilligan; Serdar Tasiran
  publisher: Springer
  year: 2019
  isbns: A, B electronic
  pages: |
    16b| Lecture Notes in Railway Science 11561
    10| Commenced Publication in 1973
    10| Editorial Board Members
    10| David Hutchings
    10| Takeo Kanamori
    ---
    16| Isil Dilligan • Serdar Tasiran (Eds.)

    28| Computer Aided
    28| Signalling

    14| 31st International Conference, CAS 2019
    14| Proceedings, Part I
    ---
    Editors
    Isil Dilligan || Serdar Tasiran
    University of Tarnmouth || Harbour Web Services
    ISBN {A} ISBN {B} (eBook)
    © The Editor(s) (if applicable) and The Author(s) 2019. This book is an open access publication.
    This Springer imprint is published by the registered company Springer Nature Switzerland AG

one_name:
  title: Meditations
  authors: Voltimand
  publisher: Heron Classics
  year: 2006
  isbns: A
  pages: |
    30| Meditations

    11| by
    16| Voltimand

    10| Translated with Notes by Martin Hammersley
    ---
    Published by Heron Classics 2006
    Translation and Notes copyright © Martin Hammersley, 2006
    ISBN {A}

catalogue_lists_formats:
  title: Paper Trains
  subtitle: The Post Office and the West
  authors: Cameron Blevington
  publisher: Tarnmouth University Press
  year: 2021
  isbns: A print, B electronic, C electronic
  pages: |
    30| Paper Trains
    14i| The Post Office and the West

    14| CAMERON BLEVINGTON
    ~
    10| Tarnmouth University Press
    10| Durham and London 2021
    ---
    © 2021 Tarnmouth University Press. All rights reserved.
    library of congress cataloging-in-publication data
    Identifiers: lccn 2020041234 (print)
    lccn 2020041235 (ebook)
    isbn {A} (hardcover)
    isbn {B} (ebook)
    isbn {C} (ebook other)
    Cover art: Mail car, 1903. Courtesy of the Library of Congress.

manual_by_a_project:
  title: Getting Started Guide
  authors: Jean Hollis Webber; Olivier Hallam
  year: 2022
  pages: |
    14| TrackOffice Documentation Team

    36b| Getting Started Guide

    20| 7.4
    ---
    14b| Copyright
    This document is Copyright © 2022 by the TrackOffice Documentation Team. You may distribute it
    under the terms of the Creative Commons Attribution License.
    Authors
    Jean Hollis Webber || Olivier Hallam
    Publication date and software version
    Published August 2022. Based on TrackOffice 7.4.

thesis_in_french:
  title: Optimisation des horaires ferroviaires
  authors: Maïwenn Le Goff
  year: 2017
  pages: |
    20b| THÈSE
    11| pour obtenir le grade de
    16b| DOCTEUR DE L'UNIVERSITÉ DE TARNEBOUCHE

    11| présentée par
    14b| Maïwenn LE GOFF

    20b| Optimisation des horaires
    20b| ferroviaires

    11| soutenue le 12 décembre 2017
    11| devant le jury composé de :
    10| M. Alain Quillot || Rapporteur
    10| Mme Sophie Demassey || Examinatrice
