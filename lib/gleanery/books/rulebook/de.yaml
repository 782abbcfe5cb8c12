# German
version: 1
cues:
  and: und, sowie, u.
  by: von, vom, durch
  with: mit
  authors: autor, autorin, autoren, autorinnen, autor:innen, autorinnen und autoren, verfasser*, verfasst,
    vorgelegt, eingereicht, erstellt, geschrieben, roman
  editors: herausgegeben, herausgeber*, hrsg., hrsg, hg., hg, hgg., hrsgg.
  others: übersetz*, übertragen, aus dem, deutsch, vorwort, nachwort, geleitwort, einleitung, beiträge*,
    gastbeiträge*, mitarbeit, mitwirkung, illustr*, zeichnungen, bilder*, fotos, umschlag*, lektorat, korrektorat,
    satz, gestaltung, druck, herstellung, redaktion, begründet, gutachter*, erstgutachter*, zweitgutachter*,
    betreuer*, betreut, referent*, beirat, gefördert, dekan*, festschrift, bearbeitet, im auftrag
  series: reihe, schriftenreihe, schriften, band, bd., heft, studien zur, studien zum, beiträge zur, beihefte, nr.
  published_by: verlag, verlegt bei, verlegt von, erschienen bei, erschienen im, veröffentlicht im,
    veröffentlicht bei, veröffentlicht von, verleger, medieninhaber*
  publisher_words: verlag*, *verlag, verlagsgesellschaft, buchhandlung, universitätsdrucke
  organisations: universität*, *universität, hochschule, *hochschule, fakultät, fachbereich, lehrstuhl,
    ministerium, *ministerium, *amt, bundeszentrale, landeszentrale, *anstalt, *stiftung, gesellschaft für,
    *gemeinschaft, verein, *verband, akademie, *zentrum, *gruppe, arbeitskreis, *institut, kommission, e.v.
  jobs: professorin, privatdozent*, rechtsanw*, wissenschaftliche* mitarbeiter*, richter* am, direktor*, leiter*
  honorifics: dipl.-ing, dr.-ing, ing, habil, h.c, rer, nat, pol, phil, jur, iur, med, mag, pd, univ.-prof, ll.m
  edition: auflage, aufl., ausgabe, neuauflage
  edition_words: überarbeitete, aktualisierte, erweiterte, durchgesehene, korrigierte, verbesserte, vollständig,
    völlig, neu, bearbeitete, neubearbeitete, ergänzte, unveränderte, und, überarb., erw., aktual., komplett
  version: fassung, stand
  published: erschienen, veröffentlicht, erscheinungsjahr, erstausgabe, originalausgabe, erstveröffentlichung,
    erscheinungsdatum, redaktionsschluss, datum
  reprint: nachdruck, gedruckt
  original: die originalausgabe, titel der *, originaltitel, originalausgabe erschien, zuerst erschienen,
    ursprünglich erschienen, übersetzung der, vorauflage, isbn der originalausgabe, zugl., zugleich
  this_edition: deutschsprachige* ausgabe, deutsche* ausgabe, deutsche erstausgabe, diese* ausgabe
  imprint: alle rechte, deutsche nationalbibliothek, deutschen nationalbibliothek, bibliografische information,
    bibliographische information, urheberrechtlich, impressum, umschlaggestaltung, umschlag, satz, druck, lektorat,
    auflage, gedruckt auf, herstellung, lizenz, herausgeber
  numbering: band, bd., heft, nr.
  series_staff: reihe herausgegeben, reihenherausgeber*, die reihe wird, wissenschaftlicher beirat
  publisher_label: verlag, verleger
  after_publisher: ist, im, erschienen, und steht, unter
  thesis: zur erlangung, inauguraldissertation, inaugural-dissertation, masterarbeit, bachelorarbeit, diplomarbeit
  rights: alle rechte, dieses werk
  printed_in: gedruckt auf, gedruckt in, druck und bindung
  catalogue: cip-einheitsaufnahme
  other_isbn: gesamtwerk, gesamtausgabe
  contributors: autorenverzeichnis
  articles: der, die, das, ein, eine
  licence: lizenz
  credits: umschlag*, titelbild*, abbildung*, foto*, bildnachweis, coverbild
  print: gebunden, broschiert, broschur, kartoniert, taschenbuch, druck, druckausgabe, buch, print-isbn,
    printausgabe, festeinband, gedruckt*, druckversion, druckfassung, printversion, softcover-isbn,
    buchhandelsausgabe
  electronic: elektronisch*, pdf-isbn, epub-isbn, online-ausgabe, onlineversion, onlinefassung, onlineausgabe
  contents: inhalt, inhaltsverzeichnis
  brief_contents: inhaltsübersicht, auf einen blick
  lists: abbildungsverzeichnis, tabellenverzeichnis, abkürzungsverzeichnis
  headings: vorwort, geleitwort, einleitung, danksagung, dank, impressum, zusammenfassung, literatur*, widmung
  adverts: weitere titel, weitere bände, bisher erschienen, bereits erschienen, in der reihe, in dieser reihe,
    ebenfalls erschienen, literaturverzeichnis, lieferbar, vom selben autor
  dedication: für, meine*, gewidmet, in erinnerung
  citation: zitiervorschlag, zitierweise, zitierhinweis, empfohlene zitierung, zitation, bitte zitieren als
  paper: schlüsselwörter, schlagwörter, zeitschrift für
  part: teil, abschnitt
  chapter: kapitel, anhang
  page: seite, s.
  months: januar, jänner, februar, märz, mai, juni, juli, oktober, dezember, sommersemester, wintersemester,
    frühjahr, sommer, herbst
  small_words: der, die, das, des, dem, den, ein, eine, einer, eines, einem, und, oder, im, in, für, zur, zum, zu,
    mit, von, vom, auf, aus, bei, über, unter, zwischen, als, am, nach, ohne, durch, gegen, wie
  common_words: handbuch, lehrbuch, grundlagen, geschichte, recht, bericht, leitfaden, praxis, theorie, deutsche*,
    neue*, roman, *ung, *ungen, *keit, *heit, *schaft, *schaften, *ismus, *ische, *ischer, *ischen, *liche,
    *lichen, *ität, *logie, *politik, *buch, *bericht, *lehre, *tik
  genres: roman, erzählungen, gedichte, kommentar, lehrbuch, tagungsband, abschlussbericht, skript,
    vorlesungsskript, skriptum
  title_label: titel
  collectives: autorenkollektiv, autorenteam
  imprint_headings: impressum
ordinals: [erste, zweite, dritte, vierte, fünfte, sechste, siebte siebente, achte, neunte, zehnte, elfte, zwölfte]
patterns:
  - name: imprint_sentence
    field: publisher
    pattern: 'ist\s+(?:bei|im)\s+(?:der\s+)?(?P<value>[A-Z][^\n]{2,70}?)\s+erschienen'
  - name: imprint_sentence
    field: publisher
    pattern: '^(?P<value>[A-Z][^\n,]{2,50}?) ist ein Imprint'
  - name: published_by
    field: publisher
    pattern: '(?:[Ee]rschienen|[Vv]eröffentlicht|[Pp]ubliziert)\s+(?:\w+\s+)?\d{4}\s+(?:im|bei|in der)\s+(?P<value>.+)'
