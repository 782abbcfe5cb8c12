author_larger_than_title:
  title: The Last Sleeper
  subtitle: A Novel
  authors: Margaret Ashgrove
  publisher: Lantern Books
  year: 2004
  isbns: A
  pages: |
    10| ALSO BY MARGARET ASHGROVE
    9i| The Winter Platform
    9i| Nine Bridges
    ---
    32| MARGARET
    32| ASHGROVE

    22i| The Last Sleeper

    12| A Novel
    ~
    10| LANTERN BOOKS
    ---
    Published by Lantern Books 2004
    2 4 6 8 10 9 7 5 3 1
    Copyright © Margaret Ashgrove 2003
    Margaret Ashgrove has asserted her right under the Copyright, Designs and Patents Act 1988 to be
    identified as the author of this work
    First published in Great Britain in 2003 by Heron & Finch
    Lines from "Night Mail" © 1936 the Estate of Walter Audley
    ISBN {A}
    ---
    10i| For Thomas Ashgrove

a_name_as_title:
  title: Isambard Kettlewell
  subtitle: A Life in Iron
  authors: Frances Dunmowe
  publisher: Heron & Finch
  year: 1998
  isbns: A
  pages: |
    28b| Isambard Kettlewell
    14i| A Life in Iron

    16| Frances Dunmowe
    ---
    First published in 1998
    by Heron & Finch
    3 Queen Square London WC1N 3AU
    All rights reserved
    © Frances Dunmowe, 1998
    ISBN {A}

technical_with_staff:
  title: Streaming Timetables
  subtitle: Real-Time Data for Transit
  authors: Kwame Boatright; Svetlana Orlovska
  publisher: O'Reilly Media, Inc.
  year: 2020
  edition: 2
  isbns: A
  pages: |
    12| SECOND EDITION

    30b| Streaming Timetables
    16i| Real-Time Data for Transit


    16i| Kwame Boatright and Svetlana Orlovska
    ~
    9| Beijing • Boston • Farnham • Sebastopol • Tokyo
    ---
    Streaming Timetables
    by Kwame Boatright and Svetlana Orlovska
    Copyright © 2020 Boatright Consulting LLC. All rights reserved.
    Printed in the United States of America.
    Published by O'Reilly Media, Inc., 1005 Gravenstein Highway North, Sebastopol, CA 95472.
    Editor: Rachel Monkhouse
    Production Editor: Kristen Browning
    Indexer: Ellen Troutbeck
    Illustrator: Rebecca Demarco
    March 2016: First Edition
    June 2020: Second Edition
    Revision History for the Second Edition
    2020-06-11: First Release
    {A}

credits_page:
  title: Mastering Signal Logic
  subtitle: Build safe interlockings from first principles
  authors: Anirudh Venkataraman
  publisher: Packt Publishing Ltd.
  year: 2017
  isbns: A
  pages: |
    28b| Mastering Signal Logic


    14| Build safe interlockings from first principles


    14b| Anirudh Venkataraman
    ~
    10b| BIRMINGHAM - MUMBAI
    ---
    14b| Mastering Signal Logic
    Copyright © 2017 Packt Publishing
    All rights reserved. No part of this book may be reproduced.
    First published: August 2017
    Production reference: 1230817
    Published by Packt Publishing Ltd.
    Livery Place
    ISBN {A}
    ---
    20b| Credits
    Author
    Anirudh Venkataraman
    Reviewers
    Paul Winterbourne
    Commissioning Editor
    Kunal Parikhar

children:
  title: Tilly and the Tank Engine
  authors: Bronwen Applegarth
  publisher: Puddle Books
  year: 2012
  isbns: A print
  pages: |
    20| Tilly and the
    38b| Tank Engine

    12| Written by Bronwen Applegarth
    12| Illustrated by Marco Pennacchi
    ---
    Text copyright © 2012 by Bronwen Applegarth
    Illustrations copyright © 2012 by Marco Pennacchi
    Puddle Books, an imprint of Larkspur Publishing Group
    All rights reserved.
    Paperback ISBN {A}
  back: |
    14b| More from Puddle Books
    Tilly at Sea
    ISBN {B}
    Tilly in the Snow
    ISBN {C}

self_published:
  title: Model Railways on a Shelf
  authors: Gwilym Prothero
  year: 2022
  pages: |
    26b| Model Railways on a Shelf

    14| Gwilym Prothero

    10| This book is for sale at http://example.org/shelf
    10| This version was published on 2022-03-14
    ~
    9| © 2019 - 2022 Gwilym Prothero

nineteenth_century:
  title: A TREATISE ON THE LOCOMOTIVE ENGINE
  authors: Josiah Hartnoll
  publisher: JOHN WEALDON AND SONS
  year: 1871
  edition: 4
  pages: |
    14| A TREATISE
    9| ON THE
    24| LOCOMOTIVE ENGINE.

    9| BY
    14| JOSIAH HARTNOLL, M.A.,
    8| AUTHOR OF "THE STEAM BOILER," ETC.

    10| FOURTH EDITION.
    ~
    10| LONDON:
    10| JOHN WEALDON AND SONS, HIGH HOLBORN.
    10| 1871.

manual_with_notice_on_the_title_page:
  title: The Shunter User Guide
  authors: Oskar Lindenthal; Pradeep Nambiar
  year: 2021
  pages: |
    24b| The Shunter User Guide
    ---
    12b| The Shunter User Guide
    by Oskar Lindenthal and Pradeep Nambiar
    Copyright © 2004-2021 The Shunter Team
    This manual is free software; you may redistribute it under the terms of the GNU General Public License as
    published by the Free Software Foundation; either version 2, or (at your option) any later version.

generated_manual:
  title: Timetabler Documentation
  authors: Ikechukwu Nwosu
  year: 2023
  pages: |
    24b| Timetabler Documentation
    16i| Release 4.2.1



    16b| Ikechukwu Nwosu
    ~
    12b| Nov 03, 2023

lecture_notes:
  title: Queueing Theory
  subtitle: Lecture Notes
  authors: Bartholomew Szymanski; Aoife Ní Bhriain
  year: 2018
  pages: |
    26| Queueing Theory
    16| Lecture Notes

    12| Bartholomew Szymanski
    10| bart@example.org
    12| Aoife Ní Bhriain
    10| School of Mathematics, Tarnmouth University

    12| Spring 2018

imprint_with_isbn_list:
  title: Branch Line Cooking
  subtitle: 100 Recipes from the Dining Car
  authors: Delia Marchbanks; Tom O'Rourke
  publisher: Gantry House
  year: 2009
  edition: 1
  isbns: A print, B electronic
  pages: |
    36b| Branch Line
    36b| Cooking
    14| 100 Recipes from the Dining Car

    14| Delia Marchbanks with Tom O'Rourke
    10| Photographs by Lena Falkenrath
    ~
    12| Gantry House
    9| New York
    ---
    Copyright © 2009 by Delia Marchbanks
    Photographs copyright © 2009 by Lena Falkenrath
    All rights reserved.
    Published in the United States by Gantry House, a division of Larkspur, Inc., New York.
    ISBN {A} (hardcover)
    eISBN {B}
    Printed in China
    10 9 8 7 6 5 4 3 2 1
    First Edition
