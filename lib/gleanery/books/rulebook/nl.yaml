# Dutch
version: 1
cues:
  and: en
  by: door
  with: van, met
  authors: geschreven, tekst, opgesteld
  editors: onder redactie, redactie, red., red, reds., samengesteld, samenstelling, redacteuren
  others: vertaald, vertaling, voorwoord, nawoord, inleiding, illustraties, tekeningen, omslag*, vormgeving, opmaak,
    medewerking, bijdragen, promotor*, copromotor*, eindredactie, zetwerk
  series: reeks, deel
  published_by: uitgegeven door, uitgave, uitgave van, een uitgave van, uitgever, gepubliceerd door
  publisher_words: uitgeverij, uitgevers, uitgeverijen, boeken
  organisations: universiteit, hogeschool, faculteit, ministerie, instituut, stichting, vereniging, centrum,
    *bureau, raad voor, gemeente, rijks*
  jobs: hoogleraar, onderzoeker
  honorifics: drs, ir
  edition: druk, editie
  edition_words: herziene, geheel, gewijzigde, uitgebreide, bijgewerkte, en
  version: versie
  published: verschenen, gepubliceerd
  reprint: herdruk, oplage
  deposit: wettelijk depot
  original: oorspronkelijke titel, oorspronkelijke uitgave*, oorspronkelijk verschenen, oorspronkelijk uitgegeven
  this_edition: nederlandse vertaling, deze uitgave, nederlandse uitgave
  imprint: alle rechten, niets uit deze, verveelvoudigd, omslagontwerp, vormgeving, colofon, nur, eerste druk
  licence: licentie
  credits: omslag*, afbeelding*
  print: gebonden, gedrukt
  electronic: e-boek, digitaal
  contents: inhoud, inhoudsopgave, inhoudstafel
  headings: voorwoord, woord vooraf, inleiding, dankwoord, samenvatting, colofon
  adverts: van dezelfde auteur, eerder verschenen, ook verschenen, in deze reeks
  dedication: voor, aan mijn
  paper: trefwoorden
  part: deel
  chapter: hoofdstuk, bijlage
  months: januari, februari, maart, mei, augustus
  small_words: het, een, van, voor, met, op, over, naar, bij, uit, tot, aan, tussen
  common_words: geschiedenis, handboek, nederland*, *heid, *kunde, *schap, *lijke, *atie
  numbering: deel
  publisher_label: uitgever
  thesis: proefschrift, ter verkrijging
  rights: alle rechten
  printed_in: gedrukt in, gedrukt op
  articles: het, een, de
  genres: verhalen, gedichten
  imprint_headings: colofon
ordinals: [eerste, tweede, derde, vierde, vijfde, zesde, zevende, achtste, negende, tiende]
