title_repeated_in_capitals:
  title: Automate the Boring Shunts
  subtitle: Practical Programming for Total Beginners
  authors: Al Sweighton
  publisher: No Brakes Press, Inc.
  year: 2020
  edition: 2
  isbns: A print, B electronic
  pages: |
    14b| PRAISE FOR AUTOMATE THE BORING SHUNTS
    "The best part of programming is the triumph of seeing the machine do something useful."
    -Hilary Masonby, Founder of Fast Labs
    ---
    30b| AUTOMATE THE
    30b| BORING SHUNTS
    14b| 2ND EDITION
    16b| Practical Programming
    16b| for Total Beginners

    14| by Al Sweighton
    ~
    9| San Francisco
    ---
    AUTOMATE THE BORING SHUNTS, 2ND EDITION. Copyright © 2020 by Al Sweighton.
    All rights reserved. No part of this work may be reproduced.
    ISBN-13: {A} (print)
    ISBN-13: {B} (ebook)
    Publisher: William Pollard
    Production Editor: Laurel Chunn
    For information on distribution, please contact No Brakes Press, Inc. directly:
    No Brakes Press, Inc.
    245 8th Street, San Francisco, CA 94103
    The Library of Congress has catalogued the first edition as follows:
    Sweighton, Al.
    Automate the boring shunts : practical programming for total beginners / by Al Sweighton.
    ISBN {C}

institute_press:
  title: Data Feudalism
  authors: Catherine D'Ambrosio; Lauren F. Kleinhaus
  publisher: The Tarn Press
  year: 2020
  isbns: A print
  pages: |
    12b| Data Feudalism
    ---
    10b| Strong Ideas Series
    9| Edited by David Weinbrenner
    9i| Hacking Life, Joseph Reaglesford
    9i| The Smart Enough City, Ben Greenhalgh
    ---
    14b| Data Feudalism

    10b| Catherine D'Ambrosio and Lauren F. Kleinhaus
    ~
    10b| The Tarn Press
    10b| Cambridge, Massachusetts
    10b| London, England
    ---
    © 2020 Tarnmouth Institute of Technology
    This book was set in Stone Serif by Westchester Publishing Services.
    Library of Congress Cataloging-in-Publication Data
    Names: D'Ambrosio, Catherine, author. | Kleinhaus, Lauren F., author.
    Title: Data feudalism / Catherine D'Ambrosio and Lauren F. Kleinhaus.
    Description: Cambridge, Massachusetts : The Tarn Press, [2020] | Series: Strong ideas series
    Identifiers: LCCN 2019036137 | ISBN {A} (hardcover)

department_of_a_university:
  title: The Politics of Gauge
  subtitle: Standards and the State
  editors: Oriana Bandiero; Kunal Senapati
  publisher: Oxford University Press
  year: 2019
  edition: 1
  isbns: A
  pages: |
    24| The Politics of Gauge
    16i| Standards and the State

    11i| Edited by
    13| ORIANA BANDIERO
    10i| and
    13| KUNAL SENAPATI

    10i| A study prepared by the World Institute for Development Economics Research
    ~
    18| 1
    ---
    3
    Great Clarendon Street, Oxford, OX2 6DP,
    United Kingdom
    Oxford University Press is a department of the University of Oxford.
    © World Institute for Development Economics Research 2019
    The moral rights of the authors have been asserted
    First Edition published in 2019
    Impression: 1
    Published in the United States of America by Oxford University Press
    198 Madison Avenue, New York, NY 10016, United States of America
    ISBN {A}
    Printed and bound by
    CPI Group (UK) Ltd, Croydon, CR0 4YY

series_name_above_the_title:
  title: Frontier Stations
  subtitle: Border Towns of Inner Asia
  authors: Caroline Humbert
  publisher: Amsterdam University Press
  year: 2018
  doi: 10.99999/9789999910019
  isbns: A, B electronic
  pages: |
    12| ASIAN BORDERLANDS

    16| Caroline Humbert
    30b| Frontier Stations
    18| Border Towns of Inner Asia
    ---
    16| Frontier Stations
    ---
    14| Asian Borderlands
    Asian Borderlands presents the latest research on borderlands in Asia.
    9i| Series Editors
    Tina Harrison, University of Amsterdam
    Willem van Schelde, University of Amsterdam
    ---
    22| Frontier Stations

    14i| Border Towns of Inner Asia

    12i| Caroline Humbert
    ~
    11| Amsterdam University Press
    ---
    Cover design: Coördesign, Leiden
    Lay-out: Crius Group, Hulshout
    isbn {A}
    e-isbn {B} (pdf)
    doi 10.99999/9789999910019
    © C. Humbert / Amsterdam University Press B.V., Amsterdam 2018
    Some rights reserved.

lower_case_house:
  title: Queer Sidings
  subtitle: Essays on Delay
  authors: Vincent W.J. van Gerwen
  publisher: fishplate books
  year: 2021
  doi: 10.99999/P3.0312.1.00
  isbns: A print, B electronic
  pages: |
    14| QUEER SIDINGS
    ---
    Before you start to read this book, take this moment to think about making a donation to fishplate
    books, an independent non-profit press.
    ---
    queer sidings: essays on delay. Copyright © 2021 by Vincent W.J. van Gerwen. This work
    carries a Creative Commons BY-NC-SA 4.0 International license.
    First published in 2021 by fishplate books, Earth, Milky Way.
    ISBN-13: {A} (print)
    ISBN-13: {B} (ePDF)
    doi: 10.99999/P3.0312.1.00
    Copyediting: Lily Brewster
    ---
    14| Vincent W.J. van Gerwen

    34b| Queer Sidings
    16i| Essays on Delay

contributors_on_the_copyright_page:
  title: Railway Bridges
  subtitle: Recent Advances and Applications
  editors: Hamid Yaghoubzadeh
  publisher: OpenTech
  year: 2019
  doi: 10.99999/opentech.78901
  isbns: A print, B electronic, C electronic
  pages: |
    30| Railway Bridges
    18| Recent Advances and Applications

    14i| Edited by Hamid Yaghoubzadeh
    ~
    10| Published in London, United Kingdom
    ---
    Railway Bridges - Recent Advances and Applications
    http://dx.doi.org/10.99999/opentech.78901
    Edited by Hamid Yaghoubzadeh
    Contributors
    Maria Kowalska, Chen Wei, John Akinwande, Pedro Salgado
    © The Editor(s) and the Author(s) 2019
    First published in London, United Kingdom, 2019 by OpenTech
    OpenTech is the global imprint of OPENTECH LIMITED, registered in England and Wales
    Print ISBN {A}
    Online ISBN {B}
    eBook (PDF) ISBN {C}

national_academy:
  title: Improving Freight Safety
  subtitle: A Research Agenda
  publisher: The National Academies Press
  year: 2016
  doi: 10.99999/21921
  isbns: A
  pages: |
    26b| Improving Freight Safety
    16| A Research Agenda

    11| Committee on Freight Research
    11| Board on Energy and Environmental Systems
    11| Division on Engineering and Physical Sciences
    ~
    10| THE NATIONAL ACADEMIES PRESS
    9| Washington, DC
    ---
    THE NATIONAL ACADEMIES PRESS 500 Fifth Street, NW Washington, DC 20001
    This activity was supported by Contract No. 2014-0231 with the Department of Energy.
    International Standard Book Number-13: {A}
    Digital Object Identifier: 10.99999/21921
    Copyright 2016 by the National Academy of Sciences. All rights reserved.
    Suggested citation: National Academies of Sciences. 2016. Improving Freight Safety: A Research
    Agenda. Washington, DC: The National Academies Press.

survey_report:
  title: Groundwater Beneath the Tarn Valley Railway, 2005-15
  authors: Cheryl A. Dietering; Molly A. Maupas; Rodney R. Caldwell
  publisher: U.S. Ground Survey
  year: 2018
  doi: 10.99999/cir1441
  pages: |
    24b| Groundwater Beneath the Tarn Valley
    24b| Railway, 2005-15

    12| By Cheryl A. Dietering, Molly A. Maupas, and
    12| Rodney R. Caldwell

    11| Prepared in cooperation with the Tarn Water District
    ~
    11| Circular 1441
    11b| U.S. Department of the Interior
    11b| U.S. Ground Survey
    ---
    U.S. Department of the Interior
    RYAN K. ZINKEL, Secretary
    U.S. Ground Survey, Reston, Virginia: 2018
    Although this information product is in the public domain, it may contain copyrighted materials.
    Suggested citation:
    Dietering, C.A., Maupas, M.A., and Caldwell, R.R., 2018, Groundwater beneath the Tarn Valley Railway,
    2005-15: U.S. Ground Survey Circular 1441, 65 p., https://doi.org/10.99999/cir1441.

agency_with_required_citation:
  title: The State of Rural Roads 2020
  subtitle: Access in action
  publisher: Roads and Agriculture Organization of the United Nations
  year: 2020
  doi: 10.99999/ca9229en
  isbns: A
  pages: |
    20b| 2020
    28b| The State of
    28b| Rural Roads 2020
    16| Access in action
    ~
    10| Roads and Agriculture Organization of the United Nations
    10| Rome, 2020
    ---
    Required citation:
    RAO. 2020. The State of Rural Roads 2020. Access in action. Rome.
    https://doi.org/10.99999/ca9229en
    The designations employed do not imply the expression of any opinion whatsoever.
    ISBN {A}
    © RAO, 2020
    Some rights reserved.

published_in_year_by_a_long_name:
  title: Learning on the Move
  subtitle: Education for Railway Families
  publisher: United Nations Learning and Cultural Organization
  year: 2021
  isbns: A
  pages: |
    30b| Learning on the Move
    16| Education for Railway Families
    ---
    Published in 2021 by the United Nations Learning and Cultural
    Organization, 7, place de Fontenoy, 75352 Paris 07 SP, France
    © UNLCO 2021
    ISBN {A}
    Cover photo: Anna Lindqvist/Example.com
    Designed by Marie Moncet
    Printed in France

think_tank:
  title: Securing the Corridor
  subtitle: Options for Resilient Freight
  authors: Bonny Linwood; Michael S. Chasewater; Jonah Blankenship; Cortez A. Cooper III
  publisher: TARN Corporation
  year: 2020
  isbns: A
  pages: |
    11| BONNY LINWOOD, MICHAEL S. CHASEWATER, JONAH BLANKENSHIP,
    11| CORTEZ A. COOPER III

    30| Securing the Corridor
    16| Options for Resilient Freight
    ~
    10| Prepared for the Office of the Secretary of Transport
    10| Approved for public release; distribution unlimited
    ---
    Library of Congress Cataloging-in-Publication Data is available for this publication.
    ISBN: {A}
    Published by the TARN Corporation, Santa Monica, Calif.
    © Copyright 2020 TARN Corporation

reprint_house:
  title: The Time Table
  authors: H. G. Wellesley
  publisher: Dovecote Publications, Inc.
  year: 1995
  isbns: A print
  pages: |
    28| The Time Table

    16| H. G. WELLESLEY
    ~
    10| DOVECOTE PUBLICATIONS, INC.
    10| New York
    ---
    DOVECOTE THRIFT EDITIONS
    General Editor: Stanley Appelgate
    Copyright © 1995 by Dovecote Publications, Inc.
    This Dovecote edition, first published in 1995, is an unabridged republication of the work
    originally published in 1895 by William Heinemann, London.
    ISBN {A} (pbk.)

textbook_with_a_long_staff:
  title: Computer Signalling
  subtitle: A Top-Down Approach
  authors: James F. Kurland; Keith W. Rossiter
  publisher: Pearson Education, Inc.
  year: 2013
  edition: 6
  isbns: A
  pages: |
    32b| COMPUTER
    32b| SIGNALLING
    12| SIXTH EDITION
    18i| A Top-Down Approach

    14| JAMES F. KURLAND
    9i| University of Tarnmouth

    14| KEITH W. ROSSITER
    9i| Polytechnic Institute of the Harbour
    ~
    8| Boston Columbus Indianapolis New York San Francisco Upper Saddle River
    ---
    Vice President and Editorial Director: Marcia Hortensen
    Editor in Chief: Michael Hirschfeld
    Editorial Assistant: Emma Sniderman
    Copyright © 2013, 2010, 2008, 2005, 2003 by Pearson Education, Inc. All rights reserved.
    Library of Congress Cataloging-in-Publication Data
    Kurland, James F.
    Computer signalling : a top-down approach / James F. Kurland, Keith W. Rossiter.—6th ed.
    ISBN-13: {A}

university_verlag:
  title: Wege zur Bahn
  subtitle: Beiträge zur Mobilitätsforschung
  editors: Hauke Brandenbusch; Swantje Oltrogge
  publisher: Universitätsverlag Tarnmünde
  year: 2019
  doi: 10.99999/tup2019-1150
  isbns: A
  pages: |
    11| Hauke Brandenbusch und Swantje Oltrogge (Hg.)
    11| Wege zur Bahn

    9| Dieses Werk ist lizenziert unter einer
    9| Creative Commons
    9| Namensnennung - Weitergabe unter gleichen Bedingungen
    ---
    ~
    erschienen als Band 12 in der Reihe „Tarnmünder Schriften“
    im Universitätsverlag Tarnmünde 2019
    ---
    14| Hauke Brandenbusch und
    14| Swantje Oltrogge (Hg.)

    24| Wege zur Bahn

    14| Beiträge zur Mobilitätsforschung

    12| Tarnmünder Schriften
    12| Band 12
    ~
    12| Universitätsverlag Tarnmünde
    12| 2019
    ---
    Bibliographische Information der Deutschen Nationalbibliothek
    Herausgeber der Reihe
    Prof. Dr. Volker Lippstadt
    Satz und Layout: Hauke Brandenbusch
    © 2019 Universitätsverlag Tarnmünde
    ISBN: {A}
    DOI: https://doi.org/10.99999/tup2019-1150

springer_german:
  title: Digitale Stellwerke
  subtitle: Grundlagen, Technik, Betrieb
  editors: Ernst Andreas Hartwig
  publisher: Springer Vieweg
  year: 2021
  doi: 10.99999/978-99999-10-02-6
  isbns: A, B electronic
  pages: |
    16| Ernst Andreas Hartwig Hrsg.

    34b| Digitale Stellwerke
    18| Grundlagen, Technik, Betrieb
    ---
    16| Digitale Stellwerke
    ---
    16| Ernst Andreas Hartwig
    12| (Hrsg.)

    28| Digitale Stellwerke
    16| Grundlagen, Technik, Betrieb
    ---
    Hrsg.
    Ernst Andreas Hartwig
    Institut für Innovation und Technik
    Berlin, Deutschland
    ISBN {A} ISBN {B} (eBook)
    https://doi.org/10.99999/978-99999-10-02-6
    © Der/die Herausgeber bzw. der/die Autor(en) 2021. Dieses Buch ist eine Open-Access-Publikation.
    Planung/Lektorat: Alexander Grünwald
    Springer Vieweg ist ein Imprint der eingetragenen Gesellschaft Springer-Verlag GmbH, DE und ist ein Teil
    von Springer Nature.

labelled_french_record:
  title: Les ouvriers du rail
  subtitle: Enquête dans les ateliers
  authors: Yasmina Benkirane
  publisher: Éditions de la Traverse
  year: 2016
  doi: 10.99999/books.trav.1234
  isbns: B electronic, A print
  pages: |
    22b| Les ouvriers du rail
    14| Enquête dans les ateliers

    12b| Yasmina Benkirane

    DOI : 10.99999/books.trav.1234
    Éditeur : Éditions de la Traverse
    Lieu d'édition : Lyon
    Année d'édition : 2016
    Date de mise en ligne : 12 juin 2019
    Collection : Sociétés, espaces, temps
    ISBN électronique : {B}
    Édition imprimée
    ISBN : {A}
    Nombre de pages : 312

comision_regional:
  title: Transporte y desigualdad en América Latina
  editors: Verónica Amarante; Wilson Peres Núñez
  publisher: Comisión Económica para el Sur
  year: 2018
  isbns: A print, B electronic, C electronic
  pages: |
    26b| Transporte y desigualdad
    26b| en América Latina

    14| Verónica Amarante
    14| Wilson Peres Núñez
    11| Editores
    ~
    10| Comisión Económica para el Sur
    10| Santiago, agosto de 2018
    ---
    12b| Alicia Bárcenas
    10| Secretaria Ejecutiva
    12b| Mario Cimarosa
    10| Secretario Ejecutivo Adjunto
    Diseño de portada: María Luisa Avaria
    ISBN: {A} (versión impresa)
    ISBN: {B} (versión pdf)
    ISBN: {C} (versión ePub)
    Copyright © Comisión Económica para el Sur, 2018
    Todos los derechos reservados

scielo_cover_sheet:
  title: Saúde e ferrovia
  subtitle: uma história social
  authors: Gilberto Hochstein; Nísia Trindade Lemos
  publisher: Editora Tarnacruz
  year: 2010
  isbns: A
  pages: |
    18b| Saúde e ferrovia
    14| uma história social

    12| Gilberto Hochstein
    12| Nísia Trindade Lemos

    HOCHSTEIN, G., and LEMOS, N. T. Saúde e ferrovia: uma história social [online]. Rio de Janeiro:
    Editora Tarnacruz, 2010. 240 p. ISBN {A}.
    All the contents of this work are licensed under a Creative Commons Attribution 4.0 license.
    ---
    FUNDAÇÃO TARNA CRUZ
    Presidente
    Paulo Gadelho
    Conselho Editorial
    Ana Lúcia Teles Rabelo
    Armando de Oliveira Schubert

nordic_report:
  title: Nordic Rail Freight
  subtitle: Barriers and Opportunities
  authors: Tuuli Mäkelä; Sindre Haugland; Åsa Lindgren
  publisher: Nordic Council of Railways
  year: 2017
  doi: 10.99999/TN2017-512
  isbns: A print, B electronic, C electronic
  pages: |
    26| Nordic Rail Freight
    16| Barriers and Opportunities

    12i| Tuuli Mäkelä, Sindre Haugland and Åsa Lindgren

    11| TemaNord 2017:512
    ---
    Nordic Rail Freight
    Barriers and Opportunities
    Tuuli Mäkelä, Sindre Haugland and Åsa Lindgren
    ISBN {A} (PRINT)
    ISBN {B} (PDF)
    ISBN {C} (EPUB)
    http://dx.doi.org/10.99999/TN2017-512
    © Nordic Council of Railways 2017
    Print: Rosendahls
    Printed in Denmark

italian_monograph:
  title: La città ferroviaria
  subtitle: Progetti e trasformazioni
  authors: Orsola Bertagnolli; Nazzareno Piovesan
  publisher: FrancoAngeli
  year: 2020
  isbns: A electronic
  pages: |
    14| Orsola Bertagnolli, Nazzareno Piovesan

    24b| La città ferroviaria
    14| Progetti e trasformazioni
    ~
    12b| FrancoAngeli
    ---
    Il volume è stato pubblicato con il contributo del Dipartimento di Architettura.
    Isbn digitale: {A}
    Copyright © 2020 by FrancoAngeli s.r.l., Milano, Italy.
    Pubblicato con licenza Creative Commons
