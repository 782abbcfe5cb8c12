routledge_edited:
  title: Rural Transport and Social Change
  subtitle: Lessons from the Global South
  editors: Nkechi Obiora; Lars Fjellstad
  publisher: Routledge
  year: 2021
  doi: 10.99999/9789999910033
  isbns: A print, B print, C electronic
  pages: |
    16| Rural Transport and Social Change

    This book examines how the arrival of roads and railways changes the lives of people in remote places, and
    draws on field work in nine countries to show who gains and who is left behind when the first train arrives.
    Nkechi Obiora is Professor of Geography at the University of Tarnmouth, UK.
    ---
    12b| Routledge Studies in Transport
    9| Series Editor: Wendy Farrowgate
    Bus Lanes and Politics
    Edited by John Harrowick and Ann Pellmore
    Ferries of the North
    Karin Solvang
    For more information about this series, please visit: www.example.org/series
    ---
    24b| Rural Transport and Social
    24b| Change
    14| Lessons from the Global South

    14b| Edited by Nkechi Obiora and
    14b| Lars Fjellstad
    ---
    First published 2021
    by Routledge
    2 Park Square, Milton Park, Abingdon, Oxon OX14 4RN
    and by Routledge
    52 Vanderbilt Avenue, New York, NY 10017
    Routledge is an imprint of the Taylor & Francis Group, an informa business
    © 2021 selection and editorial matter, Nkechi Obiora and Lars Fjellstad;
    individual chapters, the contributors
    The right of Nkechi Obiora and Lars Fjellstad to be identified as the authors of
    the editorial material has been asserted in accordance with sections 77 and 78 of the Copyright,
    Designs and Patents Act 1988.
    British Library Cataloguing-in-Publication Data
    ISBN: {A} (hbk)
    ISBN: {B} (pbk)
    ISBN: {C} (ebk)
    DOI: 10.99999/9789999910033
    Typeset in Times New Roman
    by Lumen Books Services

university_press_record:
  title: Iron Horizons
  subtitle: Railroads and the Making of the Prairie, 1860-1920
  authors: Thaddeus Okonkwo-Reyes
  publisher: University of Tarnmouth Press
  year: 2019
  isbns: A print, B print, C electronic
  pages: |
    14| IRON HORIZONS
    ---
    ---
    30| IRON HORIZONS

    14i| Railroads and the Making
    14i| of the Prairie, 1860-1920

    14| THADDEUS OKONKWO-REYES
    ~
    10| UNIVERSITY OF TARNMOUTH PRESS
    9| Chicago and London
    ---
    Publication of this book was aided by a grant from the Larkspur Foundation.
    © 2019 by the Regents of the University of Tarnmouth
    All rights reserved. Published 2019
    Printed in the United States of America
    28 27 26 25 24 23 22 21 20 19 1 2 3 4 5
    Library of Congress Cataloging-in-Publication Data
    Names: Okonkwo-Reyes, Thaddeus, 1971- author.
    Title: Iron horizons : railroads and the making of the prairie, 1860-1920 / Thaddeus Okonkwo-Reyes.
    Description: Chicago : University of Tarnmouth Press, 2019. | Includes bibliographical references.
    Identifiers: LCCN 2018045123 | ISBN {A} (cloth : alk. paper) | ISBN
    {B} (pbk. : alk. paper) | ISBN {C} (e-book)
    Subjects: LCSH: Railroads—West (U.S.)—History—19th century.
    Classification: LCC HE2751 .O56 2019 | DDC 385.0978—dc23
    This paper meets the requirements of ANSI/NISO Z39.48-1992 (Permanence of Paper).

printing_history:
  title: Principles of Track Engineering
  authors: R. K. Ballantrae; Mei-Ling Zhou
  publisher: Cambridge University Press
  year: 2014
  edition: 3
  isbns: A print, B print
  pages: |
    26b| Principles of
    26b| Track Engineering
    12| THIRD EDITION

    14| R. K. BALLANTRAE
    9i| University of Tarnmouth

    14| MEI-LING ZHOU
    9i| Harbour Institute of Technology
    ---
    University Printing House, Cambridge CB2 8BS, United Kingdom
    Cambridge University Press is part of the University of Cambridge.
    Information on this title: www.example.org/9789999910019
    First and second editions © R. K. Ballantrae 1988, 1999
    Third edition © R. K. Ballantrae and M.-L. Zhou 2014
    This publication is in copyright. No reproduction of any part may take place without the written
    permission of Cambridge University Press.
    First published 1988
    Second edition 1999
    Third edition 2014
    Reprinted 2016, 2018
    Printed in the United Kingdom by Inkwell Books Ltd
    ISBN {A} Hardback
    ISBN {B} Paperback

authors_above_with_editors_below:
  title: Smart Mobility
  subtitle: Data, Models and Policy
  editors: Yusuf Karadeniz; Ingrid Vollmoeller; Tadashi Morikubo
  publisher: Springer
  year: 2022
  edition: 2
  doi: 10.99999/978-99999-10-02-6
  isbns: A, B electronic
  pages: |
    14| Lecture Notes in Mobility 41
    ---
    16| Yusuf Karadeniz • Ingrid Vollmoeller •
    16| Tadashi Morikubo
    12| Editors

    28| Smart Mobility
    16| Data, Models and Policy

    14| Second Edition
    ---
    Editors
    Yusuf Karadeniz
    Department of Civil Engineering
    Tarnmouth University
    Ingrid Vollmoeller
    Institute of Transport
    Berlin, Germany
    ISSN 2196-5544 ISSN 2196-5552 (electronic)
    ISBN {A} ISBN {B} (eBook)
    https://doi.org/10.99999/978-99999-10-02-6
    1st edition: © Springer International Publishing Switzerland 2015
    2nd edition: © The Editor(s) (if applicable) and The Author(s) 2022
    This Springer imprint is published by the registered company Springer Nature Switzerland AG
    The registered company address is: Gewerbestrasse 11, 6330 Cham, Switzerland

series_page_with_editors:
  title: Writing the Timetable
  subtitle: Time and Print in Victorian Britain
  authors: Philippa Greaveson
  publisher: De Gruyter
  year: 2020
  isbns: A, B electronic, C electronic
  pages: |
    12| Philippa Greaveson
    12b| Writing the Timetable
    ---
    22b| Media and Cultural Memory

    12| Edited by
    12| Astrid Kellerhoff and Ansgar Nordwald

    16b| Volume 31
    ---
    16| Philippa Greaveson
    28b| Writing the
    28b| Timetable

    14| Time and Print in Victorian Britain
    ~
    12b| DE GRUYTER
    ---
    ISBN {A}
    e-ISBN (PDF) {B}
    e-ISBN (EPUB) {C}
    ISSN 1613-8961
    Library of Congress Control Number: 2020931234
    © 2020 Philippa Greaveson, published by Walter de Gruyter GmbH, Berlin/Boston
    Cover image: © Harbour Museum 2023
    Printing and binding: CPI books GmbH, Leck

first_published_by:
  title: Canals Before Steam
  authors: Oluwaseun Adeyemi-Clarke
  publisher: Lockgate Press
  year: 2017
  isbns: A print, B print, C electronic, D electronic
  pages: |
    26b| Canals Before Steam

    14| Oluwaseun Adeyemi-Clarke
    ---
    First published in 2017 by
    Lockgate Press
    University College Tarnmouth
    Gower Street
    Text © Oluwaseun Adeyemi-Clarke, 2017
    Images © Author and copyright holders named in captions, 2017
    A CIP catalogue record for this book is available from The British Library.
    ISBN: {A} (Hbk.)
    ISBN: {B} (Pbk.)
    ISBN: {C} (PDF)
    ISBN: {D} (epub)

special_issue:
  title: Advances in Wheel and Rail Contact
  editors: Zhiwei Qian; Marta Kowalczyk
  publisher: MDPI
  year: 2020
  isbns: A print, B electronic
  pages: |
    18b| Advances in Wheel and Rail Contact
    ---
    18b| Advances in Wheel and Rail Contact

    10| Special Issue Editors
    12b| Zhiwei Qian
    12b| Marta Kowalczyk
    ~
    10| MDPI • Basel • Beijing • Wuhan • Barcelona • Belgrade
    ---
    Special Issue Editors
    Zhiwei Qian
    Tarnmouth University
    China
    Editorial Office
    MDPI
    St. Alban-Anlage 66
    4052 Basel, Switzerland
    This is a reprint of articles from the Special Issue published online in the open access journal
    Machines (ISSN 2075-1702) from 2018 to 2019.
    ISBN {A} (Pbk)
    ISBN {B} (PDF)
    © 2020 by the authors. Articles in this book are Open Access and distributed under the Creative
    Commons Attribution (CC BY) license.

open_textbook:
  title: University Mechanics
  authors: Samuel J. Lindqvist; Deepa Raghunathan
  publisher: OpenStax
  year: 2016
  isbns: A print, B electronic
  pages: |
    32b| University Mechanics

    10b| SENIOR CONTRIBUTING AUTHORS
    10| SAMUEL J. LINDQVIST, TARNMOUTH STATE UNIVERSITY
    10| DEEPA RAGHUNATHAN, HARBOUR COLLEGE
    ---
    OpenStax
    Rice University
    6100 Main Street MS-375
    Houston, Texas 77005
    ©2018 Rice University. Textbook content is licensed under a Creative Commons Attribution License.
    HARDCOVER BOOK ISBN-13 {A}
    DIGITAL VERSION ISBN-13 {B}
    ORIGINAL PUBLICATION YEAR 2016

translation:
  title: The Slow Line
  subtitle: A Philosophy of Waiting
  authors: Étienne Marchandeau
  publisher: Polity Press
  year: 2015
  isbns: A print, B print
  pages: |
    26| The Slow Line
    14i| A Philosophy of Waiting

    16| Étienne Marchandeau

    11| Translated by Susan Hallowby
    11| With an introduction by David Renwicke
    ---
    First published in French as La ligne lente © Éditions du Ballast, 2008
    ISBN {X}
    This English edition © Polity Press, 2015
    Polity Press
    65 Bridge Street
    Cambridge CB2 1UR, UK
    All rights reserved.
    ISBN-13: {A} (hardback)
    ISBN-13: {B} (pb)

proceedings:
  title: Proceedings of the 12th Workshop on Railway Operations Research
  editors: Anneke Verbruggen; Luca Santamaria
  publisher: Tarnmouth Academic Publishing
  year: 2019
  isbns: A
  pages: |
    20b| Proceedings of the 12th Workshop on
    20b| Railway Operations Research

    12| September 12-13, 2019, Munich, Germany

    10| Edited by
    14| Anneke Verbruggen
    14| Luca Santamaria
    ---
    ISBN {A}
    Published online and open access by
    Tarnmouth Academic Publishing, Dagstuhl, Germany.
    Publication date
    November, 2019
    This work is licensed under a Creative Commons Attribution 3.0 Unported license.

thesis:
  title: Fatigue Cracks in Welded Rails
  authors: Ngozi Abernathy
  year: 2011
  pages: |
    14| UNIVERSITY OF TARNMOUTH
    11| Department of Mechanical Engineering

    22b| Fatigue Cracks in Welded Rails

    11| by
    14| Ngozi Abernathy

    11| A thesis submitted for the degree of
    11| Doctor of Philosophy

    11| Supervisor: Prof. Martin Eastleigh
    ~
    11| March 2011

publisher_as_holder_and_label_above:
  title: Harbour Lines
  subtitle: An Atlas
  authors: Wiremu Tamatea; Joanne Pickersgill
  publisher: ANU Press
  year: 2018
  isbns: A print, B electronic
  pages: |
    34b| Harbour Lines
    16| An Atlas

    14| Wiremu Tamatea and Joanne Pickersgill
    ---
    Published by ANU Press
    The Australian National University
    Acton ACT 2601, Australia
    Tel. 0306406152
    Print edition
    ISBN {A}
    Online edition
    ISBN {B}
    Cover photograph by Simon Wetherall, 2020
    This edition © 2018 ANU Press

two_numbers_on_a_line:
  title: Stations of Empire
  editors: Farida Benslimane; Hugh Carmody
  publisher: Brill
  year: 2013
  isbns: A print, B electronic
  pages: |
    24b| Stations of Empire

    11i| Edited by

    13| Farida Benslimane
    13| Hugh Carmody
    ~
    9| LEIDEN | BOSTON
    ---
    Cover illustration: The terminus at dusk, 1911.
    ISSN 1877-3206
    ISBN {A} (hardback) ISBN {B} (e-book)
    Copyright 2013 by Koninklijke Brill NV, Leiden, The Netherlands.
    Koninklijke Brill NV incorporates the imprints Brill, Global Oriental and Hotei Publishing.
    All rights reserved. This book is printed on acid-free paper.
