international_body:
  title: Global status report on level crossing safety 2018
  publisher: World Transport Organization
  year: 2018
  isbns: A electronic, B print
  pages: |
    26b| Global status report
    26b| on level crossing safety
    26b| 2018
    ---
    Global status report on level crossing safety 2018
    ISBN {A} (electronic version)
    ISBN {B} (print version)
    © World Transport Organization 2018
    Some rights reserved. This work is available under the Creative Commons Attribution licence.
    Suggested citation. Global status report on level crossing safety 2018. Geneva: World Transport
    Organization; 2018. Licence: CC BY-NC-SA 3.0 IGO.
    Printed in France

development_bank:
  title: Moving Freight
  subtitle: Railways and Growth in Landlocked Countries
  authors: Amara Diallo; Henrik Sandvold; Rosa Quispe Mamani
  publisher: Harbour Development Bank
  year: 2020
  doi: 10.99999/978-99999-10-01-9
  isbns: A print, B electronic
  pages: |
    30b| Moving Freight
    16| Railways and Growth in Landlocked Countries

    12| Amara Diallo, Henrik Sandvold,
    12| and Rosa Quispe Mamani
    ---
    © 2020 Harbour Development Bank
    1818 H Street NW, Washington, DC 20433
    Telephone: 202-555-0100; Internet: www.example.org
    Some rights reserved
    Attribution—Please cite the work as follows: Diallo, Amara, Henrik Sandvold, and Rosa Quispe Mamani. 2020.
    Moving Freight: Railways and Growth in Landlocked Countries. Washington, DC: Harbour Development Bank.
    ISBN (paper): {A}
    ISBN (electronic): {B}
    DOI: 10.99999/978-99999-10-01-9

federal_report:
  title: Guide to Securing Rail Control Systems
  authors: Keith Stauffacher; Victoria Pillsworth; Suzanne Lightfoot
  publisher: National Institute of Rail Standards
  year: 2015
  pages: |
    16b| NIRS Special Publication 800-82

    26b| Guide to Securing Rail
    26b| Control Systems

    12| Keith Stauffacher
    12| Victoria Pillsworth
    10i| Intelligent Systems Division
    12| Suzanne Lightfoot
    10i| Computer Security Division

    12| May 2015
    ~
    10| U.S. Department of Commerce
    9i| Penny Pritchard, Secretary
    9i| Willie Maybury, Under Secretary and Director
    ---
    Issued by the National Institute of Rail Standards
    This publication is in the public domain and is not subject to copyright.

union_report:
  title: Night Trains in Europe
  subtitle: Market and Policy Options
  authors: L. Vandersmissen; P. Kourakis
  publisher: Publications Office of the European Union
  year: 2021
  doi: 10.99999/123456
  isbns: A print, B electronic
  pages: |
    28b| Night Trains in Europe
    16i| Market and Policy Options

    11| Vandersmissen, L., Kourakis, P.

    11| 2021
    ---
    Manuscript completed in November 2020
    Luxembourg: Publications Office of the European Union, 2021
    © European Union, 2021
    Reuse is authorised provided the source is acknowledged.
    Print ISBN {A} ISSN 1018-5593
    PDF ISBN {B} ISSN 1831-9424 doi:10.99999/123456

parliamentary_paper:
  title: The Future of Rural Railways
  publisher: The Stationery Office
  year: 2012
  isbns: A
  pages: |
    14| Department for Transport

    28b| The Future of Rural Railways

    11| Presented to Parliament
    11| by the Secretary of State for Transport
    11| by Command of Her Majesty

    11| March 2012
    ---
    © Crown copyright 2012
    You may re-use this information free of charge under the terms of the Open Government Licence.
    Published by The Stationery Office and available from www.example.org
    ISBN: {A}
    Printed on paper containing 75% recycled fibre content minimum.

institute_with_labels:
  title: Fair Fares
  subtitle: Who pays for public transport?
  authors: Imogen Thistlewood; Rajiv Malhotra
  publisher: Tarnmouth Policy Institute
  year: 2023
  isbns: A
  pages: |
    40b| Fair Fares
    18| Who pays for public transport?
    ---
    Authors: Imogen Thistlewood and Rajiv Malhotra
    Editor: Clare Benningfield
    Design: Studio Eleven
    Published in June 2023 by the Tarnmouth Policy Institute
    © Tarnmouth Policy Institute 2023
    ISBN {A}

citation_with_year_in_brackets:
  title: Transport Outlook 2019
  publisher: OECD Publishing
  year: 2019
  isbns: A print, B electronic
  pages: |
    30b| Transport Outlook
    30b| 2019
    ---
    This work is published under the responsibility of the Secretary-General.
    Please cite this publication as:
    OECD (2019), Transport Outlook 2019, OECD Publishing, Paris.
    ISBN {A} (print)
    ISBN {B} (pdf)
    Photo credits: Cover © Marten Lindgrove/Example.com
    © OECD 2019
