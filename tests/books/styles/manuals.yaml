texinfo:
  title: The Wagon Reference Manual
  authors: Sandra Loosewood; Roland McGrady; Ulrich Dreppner
  publisher: Free Tools Foundation
  year: 2022
  pages: |


    20b| The Wagon Reference Manual
    ---

    20b| The Wagon
    20b| Reference Manual

    14b| Sandra Loosewood
    14b| with
    14b| Roland McGrady and Ulrich Dreppner

    11| for version 2.36
    ---
    This file documents the Wagon library.
    Copyright c 1993-2022 Free Tools Foundation, Inc.
    Published by the Free Tools Foundation
    51 Franklin Street, Fifth Floor
    Permission is granted to copy, distribute and/or modify this document under the terms of the
    GNU Free Documentation License, Version 1.3 or any later version published by the Free
    Software Foundation; with no Invariant Sections.

texinfo_with_version_below:
  title: Coupler
  subtitle: A tool for joining files
  authors: Gordon Matzigheim; Akim Demarais
  year: 2019
  pages: |

    20b| Coupler
    11| A tool for joining files
    11| for version 2.4.6, 13 January 2019
    ~
    14b| Gordon Matzigheim
    14b| Akim Demarais
    ---
    This manual is for Coupler (version 2.4.6, 13 January 2019).
    Copyright © 1996-2018 Free Tools Foundation, Inc.
    Permission is granted to copy, distribute and/or modify this document.

team_as_author:
  title: An Introduction to Shunt
  subtitle: Notes on a Programming Environment for Data Analysis
  authors: W. N. Venning; D. M. Smithers
  year: 2022
  pages: |

    20b| An Introduction to Shunt
    11| Notes on a Programming Environment for Data Analysis
    11| Version 4.2.2 (2022-10-31)
    ~
    14b| W. N. Venning, D. M. Smithers
    14b| and the Shunt Core Team
    ---
    Copyright © 1990 W. N. Venning
    Copyright © 1992 W. N. Venning & D. M. Smithers
    Copyright © 1997 R. Gentry & R. Ihimaera
    Copyright © 1999-2022 Shunt Core Team
    Permission is granted to make and distribute verbatim copies of this manual.

authors_side_by_side:
  title: Convex Timetabling
  authors: Stephen Boydell; Lieven Vandenhove
  publisher: Cambridge University Press
  year: 2004
  isbns: A print
  needs_layout: true
  pages: |
    20b| Convex Timetabling
    ---
    24b| Convex Timetabling

    14| Stephen Boydell || Lieven Vandenhove
    9i| Department of Engineering || Electrical Department
    9i| Tarnmouth University || University of the Harbour
    ---
    cambridge university press
    Cambridge, New York, Melbourne, Madrid, Cape Town, Singapore
    Published in the United States of America by Cambridge University Press, New York
    © Cambridge University Press 2004
    First published 2004
    Seventh printing with corrections 2009
    ISBN {A} hardback

not_so_short:
  title: The Not So Brief Introduction to Signalling
  subtitle: Or Signalling in 139 minutes
  authors: Tobias Oetterli; Hubert Partsch; Irene Hynek; Elisabeth Schlegl-Roth
  year: 2021
  pages: |

    28b| The Not So Brief
    28b| Introduction to Signalling
    14i| Or Signalling in 139 minutes
    ~
    12b| by Tobias Oetterli
    12| Hubert Partsch, Irene Hynek and Elisabeth Schlegl-Roth
    11| Version 6.4, March 09, 2021
    ---
    Copyright ©1995-2021 Tobias Oetterli and Contributors. All rights reserved.
    This document is free; you can redistribute it and/or modify it under the terms of the GNU
    General Public License as published by the Free Software Foundation; either version 2 of the
    License, or (at your option) any later version.

docbook:
  title: Version Control with Turntable
  subtitle: For Turntable 1.7
  authors: Ben Collingwood-Suss; Brian W. Fitzhardinge; C. Michael Pilatus
  year: 2011
  pages: |
    24b| Version Control with Turntable
    18b| For Turntable 1.7

    14b| Ben Collingwood-Suss
    14b| Brian W. Fitzhardinge
    14b| C. Michael Pilatus
    ---
    12b| Version Control with Turntable: For Turntable 1.7
    by Ben Collingwood-Suss, Brian W. Fitzhardinge, and C. Michael Pilatus
    Copyright © 2002, 2003, 2004, 2005, 2006, 2007, 2008, 2009, 2010, 2011 Ben Collingwood-Suss,
    Brian W. Fitzhardinge, C. Michael Pilatus
    This work is licensed under the Creative Commons Attribution License.

asciidoc_with_a_contents_next:
  title: Pro Shunting
  authors: Scott Chaconne; Ben Straubing
  year: 2023
  pages: |



    27| Pro Shunting
    13| Scott Chaconne, Ben Straubing
    10| Version 2.1.404, 2023-06-14
    ---
    22b| Table of Contents
    Licence . . . . . . . . . . . . 1
    Preface by Scott Chaconne . . . . . . . . . . . . 2
    Getting Started . . . . . . . . . . . . 10

built_with_a_web_tool:
  title: Business Writing for Everyone
  authors: Arley Cruthwaite
  publisher: Tarnmouth Polytechnic University
  year: 2020
  isbns: A electronic, B print
  needs_layout: true
  pages: |
    16| Business Writing for Everyone
    ---
    26| Business Writing for Everyone

    14| ARLEY CRUTHWAITE
    ~
    9| TARNMOUTH POLYTECHNIC UNIVERSITY
    9| SURREY, BC
    ---
    Business Writing for Everyone by Arley Cruthwaite is licensed under a Creative Commons
    Attribution-NonCommercial 4.0 International License, except where otherwise noted.
    © 2020 Arley Cruthwaite
    Ebook ISBN: {A}
    Print ISBN: {B}
    This book was produced with Pagepress and rendered with Prince.

latex_with_affiliations:
  title: Linear Algebra
  authors: Jim Heffernon
  year: 2020
  edition: 4
  pages: |
    48b| LINEAR
    48b| ALGEBRA

    18| Jim Heffernon
    14| Fourth edition

    10| http://example.org/linearalgebra
    ---
    14b| Notation
    R, N real numbers, natural numbers
    dim(V) dimension of the space
    ---
    16b| Preface
    This book helps students to master the material of a standard first course in linear algebra. The
    material is standard in that the subjects covered are Gaussian reduction and vector spaces.
    ---
    Copyright © 2020 Jim Heffernon. This text is free under a Creative Commons licence.

edition_in_brackets:
  title: Open Data Structures (in Java)
  authors: Pat Morrow
  edition: '0.1'
  pages: |

    24| Open Data Structures (in Java)
    12| Edition 0.1

    16| Pat Morrow

course_notes_in_french:
  title: Apprendre à programmer avec Python 3
  authors: Gérard Swinnart
  year: 2012
  pages: |
    16| Gérard Swinnart

    32b| Apprendre à
    32b| programmer
    20b| avec
    32b| Python 3
    ---
    La version numérique de ce texte peut être téléchargée librement.
    Copyright (C) 2000-2012 Gérard Swinnart
    L'ouvrage qui suit est distribué suivant les termes de la Licence Creative Commons.

skript:
  title: Analysis I
  subtitle: Vorlesungsskript
  authors: Wolfhard Hansjakob
  year: 2016
  pages: |
    14| Technische Universität Tarnmünde
    12| Fakultät für Mathematik

    28b| Analysis I
    16| Vorlesungsskript

    14| Prof. Dr. Wolfhard Hansjakob

    12| Sommersemester 2016

apuntes:
  title: Algoritmos y Programación I
  subtitle: Con lenguaje Python
  authors: Rosita Wachenheim; Margarita Manterón; Maximiliano Curiel
  year: 2011
  pages: |

    24b| Algoritmos y Programación I
    16| Con lenguaje Python

    12| Rosita Wachenheim || Margarita Manterón
    12| Maximiliano Curiel

    12| 9 de marzo de 2011

apostila:
  title: Introdução à Computação em Nuvem
  authors: Wladimir Araújo Tavares; Thaísa Nogueira
  year: 2014
  edition: 2
  pages: |
    12| UNIVERSIDADE FEDERAL DE TARNA
    12| INSTITUTO DE INFORMÁTICA

    22b| Introdução à Computação em Nuvem

    12| Prof. Wladimir Araújo Tavares
    12| Profa. Thaísa Nogueira

    11| 2a edição
    ~
    11| Fortaleza - CE
    11| 2014

vendor_guide:
  title: Gantry Server 9 Administration Guide
  authors: Marek Suchanek; Eliska Slobodova
  year: 2023
  pages: |
    26b| Gantry Server 9

    20b| Administration Guide
    ~
    9| Last Updated: 2023-05-12
    ---
    14b| Gantry Server 9 Administration Guide
    Marek Suchanek
    Gantry Customer Content Services
    msuchanek@example.org
    Eliska Slobodova
    Gantry Customer Content Services
    12b| Legal Notice
    Copyright © 2023 Gantry, Inc.
    The text of this document is licensed by Gantry under a Creative Commons licence.
    Linux is the registered trademark of Linus Torvalds in the United States.

title_and_text_on_the_first_page:
  title: The Buffer Package
  authors: Heiko Oberdorf
  year: 2020
  info: {title: The Buffer Package, author: Heiko Oberdorf}
  pages: |
    17| The Buffer Package

    12| Heiko Oberdorf*
    12| 2020/01/14 v7.00

    9b| Abstract
    This package provides buffers which may be written to and read from at any point of a document, and
    it explains how they are used with the other packages of the bundle and which limits there are.
    14b| Contents
    1 Introduction . . . . . . . . . . . . . 2
    2 Options . . . . . . . . . . . . . 3

free_book_with_a_publisher:
  title: Eloquent Signals
  authors: Marijn Haverkamp
  year: 2018
  edition: 3
  pages: |

    30| Eloquent Signals
    14| 3rd edition

    16| Marijn Haverkamp
    ---
    Copyright © 2018 by Marijn Haverkamp
    This work is licensed under a Creative Commons attribution-noncommercial license.
    Illustrations by various artists: Cover and chapter illustrations by Madalina Tantaru.
    The third edition was made possible by 325 financial backers.
    You can buy a print version of this book, with an extra bonus chapter, printed by No Brakes Press.

contributors_wiki:
  title: Signal Programming
  year: 2016
  pages: |

    36b| Signal Programming

    14| en.example.org
    ---
    10| December 29, 2016
    On the 28th of April 2012 the contents of the English as well as German projects were licensed under
    Creative Commons Attribution-ShareAlike 3.0 Unported license. A URI to this license is given in the list
    of figures on page 273. This document is a derived work.
