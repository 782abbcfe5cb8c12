# The commonest cues of Danish, Norwegian, Swedish, Finnish, Polish, Czech, Turkish, Indonesian, Russian, Greek,
# Korean, Japanese and Chinese.
version: 1
cues:
  and: og, och, ja, oraz, ve, dan, и, και
  by: oleh
  with: av, af
  authors: forfatter*, författare, tekijä*, kirjoittaja*, autorzy, yazar*, penulis, автор, авторы, συγγραφέας,
    συγγραφείς, συγγραφή, 저자, 지은이, 著者, 作者, 著, 编著, 지음
  editors: redaktør*, redaktör*, redigert, redigeret, toim., toimittanut, toimittaneet, pod redakcją, redakcja naukowa,
    editör*, под редакцией, под ред., επιμέλεια, 엮음, 編, 主编
  others: oversatt, oversat, översättning, suomentanut, przekład, przełożył*, tłumaczenie, překlad, přeložil*,
    çeviri, çeviren, penerjemah, перевод*, μετάφραση, 번역, 옮김, 옮긴이, 역자, 訳, 译, 翻译, 翻訳
  published_by: utgiver, utgitt av, udgiver, udgivet af, utgivare, julkaisija, kustantaja, wydawca, vydal*,
    diterbitkan oleh, penerbit, издатель, 펴낸곳, 발행처, 発行所, 出版发行
  publisher_words: forlag*, *forlag, *forlaget, kustannus*, wydawnictw*, nakladatelství, yayınları, yayınevi,
    penerbit, издательство, εκδόσεις, 출판사, 出版社, 書店
  organisations: yliopisto*, uniwersytet*, univerzit*, üniversite*, *departementet, *direktoratet, *styrelsen,
    *ministeriö, университет*, институт*, министерство, πανεπιστήμιο, 대학교, 大学
  edition: utgave, udgave, upplaga*, painos, wydanie, vydání, baskı, edisi, издание, изд., έκδοση
  version: версия, wersja
  original: originaltittel, originalets titel, tytuł oryginału, özgün adı, τίτλος πρωτοτύπου
  imprint: wszelkie prawa, все права, удк, ббк, tüm hakları, hak cipta, 版权, 판권, πνευματικ*, utgiver, udgiver,
    utgivare, julkaisija, wydawca
  print: trykt, tryck, nid., sid., heftet, innbundet, druk, brož., váz., painettu, painotuote
  electronic: elektronisk, e-bok, e-bog, verkkojulkaisu, elektroniczn*
  contents: innhold, indhold, innehåll, innehållsförteckning, innholdsfortegnelse, indholdsfortegnelse, sisällys,
    sisältö, spis treści, obsah, içindekiler, daftar isi, содержание, оглавление, περιεχόμενα, 차례, 목차, 目次, 目录, 차 례,
    목 차, 目 次, 目 录
  headings: forord, förord, wstęp, предисловие, введение, πρόλογος, εισαγωγή, 서문, 前言
  part: część, часть, μέρος
  chapter: kapittel, luku, rozdział, kapitola, bölüm, bab, глава, κεφάλαιο
  months: январ*, феврал*, март*, апрел*, мая, июн*, июл*, август*, сентябр*, октябр*, ноябр*, декабр*,
    ιανουαρ*, φεβρουαρ*, μαρτ*, απριλ*, μαιο*, ιουν*, ιουλ*, αυγουστ*, σεπτεμβρ*, οκτωβρ*, νοεμβρ*, δεκεμβρ*
  small_words: og, och, til, för, oraz, dla, для, на, и, по, για, και, της, του, με, στην
  imprint_headings: kolofon, kuvailulehti
  published: dato, utgitt, udgivet, publicerad, julkaistu, rok wydania
