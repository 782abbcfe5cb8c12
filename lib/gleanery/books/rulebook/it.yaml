# Italian
version: 1
cues:
  and: e, ed
  with: di, con, da
  authors: autore, autori, autrice, autrici, scritto, testi, redatto, realizzato
  editors: a cura, curato, curatore, curatori, curatrice, cur.
  others: traduzione, tradotto, prefazione, postfazione, introduzione, presentazione, illustrazion*, copertina,
    progetto grafico, impaginazione, redazione, diretta, direttore, comitato, relatore, correlatore, contributi,
    collaborazione, supporto editoriale, fotografie
  series: collana, quaderni, studi e, biblioteca di, saggi
  published_by: pubblicato da, edito da, editore, casa editrice
  publisher_words: editore, editori, editrice, edizioni, libri, libreria
  organisations: università, facoltà, dipartimento, scuola, ministero, istituto, fondazione, associazione, società,
    accademia, consiglio, agenzia, politecnico, regione, comune di, banca
  jobs: professore*, docente, ricercat*
  honorifics: dott, dott.ssa, prof.ssa, avv
  edition: edizione, ediz.
  edition_words: riveduta, rivista, ampliata, aggiornata, corretta, nuova
  version: versione, aggiornato
  published: pubblicato, anno di pubblicazione
  reprint: ristampa
  deposit: finito di stampare
  original: titolo originale, edizione originale, titolo dell'opera originale, pubblicato originariamente
  this_edition: edizione italiana, questa edizione, presente edizione, traduzione italiana
  imprint: tutti i diritti, diritti riservati, finito di stampare, proprietà letteraria, riproduzione, stampato,
    prima edizione, progetto grafico, impaginazione, licenza, fotocopie
  licence: licenza
  credits: copertina, immagine
  print: cartaceo, cartacea, stampa, brossura, rilegato
  electronic: elettronico, elettronica, digitale
  contents: indice, indice generale, sommario
  lists: elenco delle figure, elenco delle tabelle, indice delle figure
  headings: prefazione, introduzione, premessa, ringraziamenti, crediti, presentazione
  adverts: dello stesso autore, nella stessa collana, volumi pubblicati, titoli pubblicati, ultimi volumi
  dedication: a mia, a mio, ai miei, alla memoria
  citation: come citare, per citare *
  paper: parole chiave
  chapter: capitolo, appendice
  page: pagina, pag.
  months: gennaio, febbraio, aprile, maggio, giugno, luglio, settembre, ottobre, dicembre, anno accademico, a.a.
  small_words: il, lo, gli, uno, di, della, delle, dei, degli, dello, nel, nella, nelle, per, tra, fra, su, sul,
    sulla, alla, alle, dal, dalla
  common_words: storia, manuale, guida, corso, rapporto, diritto, appunti, romanzo, italian*, *zione, *zioni, *istica
  series_staff: collana diretta, comitato scientifico, direttore della collana
  publisher_label: editore
  thesis: tesi di
  rights: tutti i diritti
  printed_in: stampato in, stampato da, finito di stampare
  articles: il, lo, la, gli, le, un, una, uno
  genres: romanzo, racconti
  title_label: titolo
ordinals: [prima, seconda, terza, quarta, quinta, sesta, settima, ottava, nona, decima]
patterns:
  - name: imprint_sentence
    field: publisher
    pattern: 'per (?:conto|i tipi) d(?:i|el|ell[aeo]|egli)\s+(?P<value>[A-Z].+)'
