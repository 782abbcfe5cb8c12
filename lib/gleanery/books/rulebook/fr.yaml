# French
version: 1
cues:
  and: et
  by: par
  with: de, avec
  authors: auteur, auteurs, autrice*, auteure*, rédigé, écrit, présentée, texte, établi, réalisé, préparé
  editors: sous la direction, sous la dir., dirigé, dirigés, dir., dir, dirs., éd., éds, éds., édité, édités,
    coordonné, coordonnés, sous la coordination, textes réunis, études réunies, réunis, éditeurs scientifiques,
    éditeur scientifique, édition établie, direction scientifique, édit.
  others: traduit*, traduction, préface, préfacé, postface, avant-propos, illustr*, dessins, photographies,
    couverture, maquette, mise en page*, relecture, révision, concours, participation, collaboration, directeur*,
    directrice, jury, rapporteur*, fondée, conception, imprimé, hommage
  series: collection, coll., série, tome, cahiers, n°, bibliothèque des
  published_by: publié par, publiée par, publié aux, publié chez, éditeur, édité par, publié en * par,
    maison d'édition
  publisher_words: éditions, éditeur, éditeurs, presses, librairie
  organisations: université*, école, faculté, département, laboratoire, ministère, agence, conseil, fondation,
    société, académie, musée, gouvernement, direction générale, observatoire, comité, république, cour des comptes
  jobs: professeur*, maître de conférences, maîtresse de conférences, chercheu*, chargé de, chargée de, ingénieur*
  honorifics: mme, pr
  edition: édition, éd.
  edition_words: revue, corrigée, augmentée, et, mise, à, jour, nouvelle, entièrement, actualisée, refondue
  version: mise à jour
  published: publié, parution, date de publication, année d'édition, année de publication, première publication
  reprint: réimpression, tirage, retirage
  deposit: dépôt légal, achevé d'imprimer
  original: titre original, édition originale, éditeur original, initialement publié, publié initialement,
    traduction de l'ouvrage, également disponible en, édition précédente, isbn original
  this_edition: traduction française, présente édition, édition française, cette édition
  imprint: tous droits, droits réservés, dépôt légal, achevé d'imprimer, imprimé en, imprimé au, reproduction,
    propriété intellectuelle, catalogage, bibliothèque nationale, mise en page*, mis à disposition, couverture
  credits: couverture, crédit*
  print: papier, imprimé*, broché, relié
  electronic: numérique, électronique, en ligne
  contents: table des matières, sommaire, table
  lists: table des figures, liste des figures, liste des tableaux, table des illustrations
  headings: préface, avant-propos, remerciements, résumé, bibliographie, avertissement
  adverts: du même auteur, de la même autrice, des mêmes auteurs, dans la même collection, déjà parus,
    chez le même éditeur, derniers titres, à paraître, bibliographie, ouvrages parus
  dedication: à ma, à mon, à mes, pour, à la mémoire
  citation: pour citer *, citation recommandée, citation suggérée, référence électronique, merci de citer *
  paper: mots-clés, mots clés, résumé
  part: partie, livre
  chapter: chapitre, annexe
  months: janvier, février, mars, avril, mai, juin, juillet, août, septembre, octobre, novembre, décembre,
    trimestre, semestre, automne, hiver, printemps
  small_words: le, la, les, un, une, des, du, de, et, ou, en, à, au, aux, pour, par, sur, dans, avec, sans, sous,
    entre, vers, chez
  common_words: histoire, manuel, cours, rapport, droit, essai, précis, traité, français*, *ique, *iques, *isme,
    *ements, *aire, *elles, *ilité, *alité, *icité, *ivité
  numbering: tome, n°
  series_staff: collection dirigée, collection fondée, directeur de * collection, directrice de * collection,
    comité scientifique, comité éditorial
  publisher_label: éditeur
  after_publisher: est, avec, sous, pour la traduction, pour la présente
  thesis: thèse, pour obtenir le grade, mémoire présenté
  rights: tous droits
  printed_in: imprimé en, imprimé au, imprimé par, imprimé sur
  catalogue: catalogage
  contributors: liste des *
  articles: le, la, les, un, une
  genres: roman, récit, essai, nouvelles, poèmes
  title_label: titre
  collectives: collectif
  imprint_headings: mentions légales, colophon
ordinals: [première, deuxième seconde, troisième, quatrième, cinquième, sixième, septième, huitième, neuvième, dixième]
patterns:
  - name: imprint_sentence
    field: publisher
    pattern: 'pour le compte d(?:es|e la|e|u)\s+(?P<value>[A-ZÉ].+)'
