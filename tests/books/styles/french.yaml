sous_la_direction:
  title: Gares et territoires
  subtitle: Une histoire comparée
  editors: Maëlle Kerbrat; Jean-Baptiste de Villaret
  publisher: Presses universitaires de Tarnebouche
  year: 2017
  isbns: A print, B electronic
  pages: |
    11| Sous la direction de
    13| Maëlle KERBRAT et Jean-Baptiste DE VILLARET

    26b| Gares et territoires
    14| Une histoire comparée
    ~
    10| Collection « Espace et territoires »
    10| Presses universitaires de Tarnebouche
    10| 2017
    ---
    © Presses universitaires de Tarnebouche, 2017
    ISBN (papier) : {A}
    ISBN (PDF) : {B}
    Dépôt légal : 2e semestre 2017

roman_avec_acheve:
  title: L'Aiguilleur
  subtitle: roman
  authors: Gaspard Thévenin
  publisher: Gallimard
  year: 2006
  isbns: A
  pages: |
    10| DU MÊME AUTEUR
    9| Le Quai, 1999
    9| Les Traverses, 2002
    ---
    14| GASPARD THÉVENIN

    28| L'Aiguilleur

    11i| roman
    ~
    12| Gallimard
    ---
    ~
    9i| © Éditions Gallimard, 2006.
  back: |
    Achevé d'imprimer
    par l'Imprimerie Floch à Mayenne, le 12 mai 2006.
    Dépôt légal : mai 2006.
    ISBN {A} / Imprimé en France.

manuel:
  title: Mécanique ferroviaire
  subtitle: Cours et exercices corrigés
  authors: Noémie Castagnède; Farid Belkacemi
  publisher: Dunod
  year: 2019
  edition: 3
  isbns: A
  pages: |
    14| Noémie Castagnède
    9| Maître de conférences à l'université de Lille
    14| Farid Belkacemi
    9| Professeur à l'École des ponts

    30b| Mécanique
    30b| ferroviaire
    14| Cours et exercices corrigés

    12| 3e édition
    ---
    Illustration de couverture : © Luc Perrochon
    © Dunod, 2008, 2013, 2019
    11 rue Paul Bert, 92240 Malakoff
    ISBN {A}

quebec:
  title: Le rail au Québec
  authors: Réjean Thibodeault
  publisher: Presses de l'Université du Nord
  year: 2014
  isbns: A, B electronic, C electronic
  pages: |
    28b| Le rail au Québec

    14| Réjean Thibodeault
    10| Préface de Lise Archambeault
    ---
    Catalogage avant publication de Bibliothèque et Archives nationales du Québec
    Thibodeault, Réjean, 1958-
    Le rail au Québec
    ISBN {A}
    ISBN {B} (PDF)
    ISBN {C} (EPUB)
    Dépôt légal : 3e trimestre 2014
    © 2014 – Presses de l'Université du Nord
    Tous droits de reproduction, de traduction et d'adaptation réservés
