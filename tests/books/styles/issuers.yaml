# Bodies that issue a report, small houses without a word such as "Press", and pages that mislead.
holder_with_its_own_domain:
  title: Freight on Rural Lines
  subtitle: A survey of operators
  authors: Greta Stoneleigh; Martin Quayle
  publisher: Track Exchange
  year: 2017
  pages: |
    28b| Freight on Rural Lines
    15| A survey of operators
    ~
    11| Track Exchange
    ---
    © Track Exchange 2017
    Report authored by: Greta Stoneleigh,
    Martin Quayle
    www.track-exchange.example
    All content may be shared under a Creative Commons licence.

published_in_a_sentence:
  title: The Signalman's Daughter
  authors: Henry Marlowe
  publisher: Pocket Lantern
  pages: |
    24b| The Signalman's Daughter
    13| Henry Marlowe
    ~
    This edition was typeset and published by Pocket Lantern. More free
    titles are at http://www.pocketlantern.example/ and in our newsletter.

published_by_a_web_site:
  title: Tales of the Viaduct
  authors: Edith Carrow
  publisher: Freeshelf.org
  pages: |
    24b| Tales of the Viaduct
    14| by Edith Carrow

    10| This book is in the public domain.
    ~
    10| Prepared and published by Freeshelf.org

two_bodies_with_a_comma_in_the_name:
  title: Railways and Literacy
  editors: Amina Okonjo; Peter Lund
  publisher: International Transport, Trade and Heritage Organization
  year: 2016
  isbns: A
  pages: |
    28b| Railways and Literacy

    13| Amina Okonjo and Peter Lund
    13| Editors
    ---
    Published in 2016 by the International Transport, Trade and Heritage
    Organization, 7, place du Quai, 75352 Paris, France
    © ITTHO 2016
    ISBN {A}

agency_at_the_foot_of_the_cover:
  title: Staying Safe at Level Crossings
  publisher: National Agency for Rail Safety
  year: 2014
  pages: |
    30b| Staying Safe at
    30b| Level Crossings
    ~
    11| National Agency for Rail Safety
    ---
    14b| Contents
    Before you cross . . . . . . . . 1
    At the barrier . . . . . . . . 4
  back: |
    National Agency for Rail Safety
    12 Depot Road, Tarnmouth
    www.nars.example
    Publication No. 14-220
    March 2014

consortium_on_the_cover:
  title: Punctuality Survey 2015
  authors: Mark Wareham
  publisher: Timetable Research Consortium
  year: 2016
  pages: |
    26b| Punctuality Survey 2015

    13| Mark Wareham
    12| May 2016
    ~
    11| Timetable Research Consortium
    10| www.timetableresearchconsortium.example

university_of_lecture_notes:
  title: Notes on Queues
  authors: Helena Brandt
  year: 2019
  pages: |
    24b| Notes on Queues

    14| Helena Brandt
    11| Department of Mathematics
    11| University of Tarnmouth

    11| October 2019

small_house_in_lower_case:
  title: Recht auf Schiene
  authors: Daniel Hürlemann
  publisher: eo ipso
  year: 2021
  isbns: A
  pages: |
    13| Daniel Hürlemann

    26b| Recht auf Schiene
    ~
    11| eo ipso, Zürich 2021
    ---
    © 2021 Daniel Hürlemann
    Dieses Werk ist unter einer Creative Commons Lizenz veröffentlicht.
    ISBN {A}
    www.eoipso.example

company_on_the_cover_and_in_the_notice:
  title: Clear Handovers
  authors: Nicola Daveney
  publisher: Signal Quality Clinic Ltd.
  year: 2015
  isbns: A
  pages: |
    28b| Clear Handovers

    13| Nicola Daveney
    ~
    10| Signal Quality Clinic Ltd.
    ---
    © 2015 Signal Quality Clinic Ltd. All rights reserved.
    ISBN {A}

foundation_in_a_colophon:
  title: Der letzte Zug
  authors: Adam Wernicke
  publisher: Stiftung Offenes Gleis
  year: 2012
  pages: |
    14| Adam Wernicke

    28b| Der letzte Zug
  back: |
    Impressum
    Herausgeber: Stiftung Offenes Gleis
    Uferstraße 23, 10963 Berlin
    www.offenes-gleis.example
    Stand: Mai 2012

repository_sheet_before_the_title_page:
  title: Converting Branch Lines
  authors: David J. Salter; Mikael Lahti; Anna Bergström
  editors: Peter Sumner
  publisher: Tarnmouth Library
  year: 2016
  needs_layout: true
  pages: |
    18b| Converting Branch Lines

    The university has made this work openly available.
    Citation || Salter, David J., Mikael Lahti, and Anna Bergström
    Accessed || February 21, 2018 10:56:44 AM
    Terms of Use || This work was downloaded from the repository.
    ---
    18b| Converting Branch Lines

    12| By David J. Salter, Mikael Lahti, and Anna Bergström

    12| Edited by Peter Sumner
    ~
    12| Published by the Tarnmouth Library
    12| August 2016

editors_named_only_overleaf:
  title: Voices from the Footplate
  editors: Laura Benedetti; Thomas Reiner
  year: 2020
  pages: |
    28b| Voices from the Footplate
    ---
    Edited by Laura Benedetti and Thomas Reiner
    Cover design: Paul Winter
    © 2020 the contributors. This work is licensed under a Creative Commons licence.

organisers_note_after_a_picture:
  title: Ferrovias do Sul
  editors: Marta Oliveira; Paulo Tavares
  year: 2018
  pages: |
    22b| Ferrovias do Sul

    12| Organizadores:
    12| Marta Oliveira
    12| Paulo Tavares

    11| 21 de maio de 2018
    ---
    26b| Nota dos organizadores

    Este livro foi escrito de forma colaborativa e pode ser copiado por todos os que o queiram ler.
    Agradecemos a todos os que enviaram correções ao longo dos últimos anos de trabalho em comum.

    10| Marta Oliveira

six_authors_in_two_rows:
  title: Measuring Delay
  authors: James Wilsden; Judit Barlan; Robert Frodsham; Elisabeth Lexow; Isabella Petersen; Paul Wouterse
  year: 2017
  needs_layout: true
  pages: |
    26b| Measuring Delay

    11| James Wilsden, Professor of Transport Policy at Tarnmouth (UK)
    11| Judit Barlan, Professor of Information Science (IL)
    11| Robert Frodsham, Professor of Philosophy (US)
    11| Elisabeth Lexow, Assistant Professor at Graz (AT)
    11| Isabella Petersen, Professor of Web Science (DE)
    11| Paul Wouterse, Professor of Statistics (NL)
    ~
    11| 2017

a_quotation_is_no_byline:
  title: Automation on the Railway
  year: 2018
  pages: |
    28b| Automation on the Railway

    12| March 2018
    ---
    14b| Contents
    Summary . . . . . . . . 3
    Challenges . . . . . . . . 9
    ---
    16i| "Engines are fast and exact, and people are slow and brilliant."
    12| Albert Winterstein

author_in_a_sentence:
  title: Introducción a los frenos
  authors: Ignacio Cabrales
  pages: |
    18b| Introducción a los frenos

    Este texto es una introducción a los frenos de aire, pensada para quienes empiezan en el taller y no
    los han visto nunca por dentro. Este texto ha sido escrito por Ignacio Cabrales. Si quiere conseguir la
    última versión, estará en mi página web. Se puede distribuir a otras personas libremente, siempre y
    cuando no se modifique, y sin garantía de ningún tipo, implícita ni explícita.

paper_behind_a_journal_sheet:
  is_book: false
  title: The Wider Effects of Night Trains
  authors: Jonathan Tenney; Clara Waldner
  year: 2016
  pages: |
    18b| The Wider Effects of Night Trains
    11| Jonathan Tenney, Clara Waldner

    9b| Abstract
    Night trains have been debated for years, and this review weighs the evidence for and against them in
    three areas, which are the economy, society and the climate. We find that the case rests on few studies
    and that most of these are small, and we say which questions further work should take up first of all.
    Keywords: night trains, review
    Corresponding author: Jonathan Tenney
    Received: 11 April 2016. Accepted: 9 June 2016
    © 2016 Tenney J et al. This is an open access article under a Creative Commons licence.

paper_with_a_table_page:
  is_book: false
  title: Wear of Rails in Tight Curves
  needs_layout: true
  year: 2023
  pages: |
    17| Wear of Rails in Tight Curves
    12| June 5, 2023

    14| Abstract
    Rails wear fastest where the curve is tight and the trains are heavy, and we measured by how much on
    four lines over three winters, with a gauge that two people can carry and set up in a few minutes.
    The outer rail lost twice as much as the inner one, whatever the grade of steel that had been laid.
    ---
    10| Table 2: Measured Sites
    10| Site || Radius || Owner
    10| Upper Mill || 180 || Parish
    10| Long Meadow || 240 || County
    10| Abbey Ford || 150 || Parish
