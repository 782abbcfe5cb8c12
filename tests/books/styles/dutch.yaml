onder_redactie:
  title: Sporen door de polder
  subtitle: Honderd jaar streekvervoer
  editors: Marjolein van der Woude; Sjoerd ten Brinke
  publisher: Uitgeverij Wissel
  year: 2015
  isbns: A, B electronic
  pages: |
    26b| Sporen door de polder
    14i| Honderd jaar streekvervoer

    11| Onder redactie van
    13| Marjolein van der Woude en Sjoerd ten Brinke
    ~
    11| Uitgeverij Wissel
    ---
    Omslagontwerp: Suzan Beijerinck
    isbn {A}
    e-isbn {B} (pdf)
    nur 680
    © M. van der Woude en S. ten Brinke / Uitgeverij Wissel, Amsterdam 2015
    Alle rechten voorbehouden. Voor zover het maken van kopieën is toegestaan op grond van artikel 16B
    Auteurswet 1912 dient men de vergoedingen te voldoen.

drukgeschiedenis:
  title: De laatste halte
  authors: Wessel Hoogeboom
  publisher: De Bezige Bij
  year: 2011
  edition: 3
  isbns: A
  pages: |
    14| Wessel Hoogeboom
    26| De laatste halte
    ~
    10| 2011
    10| De Bezige Bij
    10| Amsterdam
    ---
    Copyright © 2009 Wessel Hoogeboom
    Eerste druk maart 2009
    Tweede druk juni 2009
    Derde, herziene druk 2011
    Omslagontwerp Brigitte Slangenberg
    ISBN {A}
    NUR 301
