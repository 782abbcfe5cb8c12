a_cura_di:
  title: Binari e città
  subtitle: Le stazioni italiane nel Novecento
  editors: Ludovica Scarpellini; Ettore Di Giambattista
  publisher: Firenze University Press
  year: 2016
  isbns: A print, B electronic, C electronic
  pages: |
    12| STUDI E SAGGI
    12| – 152 –
    ---
    24| Binari e città
    14| Le stazioni italiane nel Novecento

    10| a cura di
    12| Ludovica Scarpellini
    12| Ettore Di Giambattista
    ~
    10| Firenze University Press
    10| 2016
    ---
    Binari e città : le stazioni italiane nel Novecento / a cura di Ludovica Scarpellini, Ettore Di
    Giambattista. – Firenze : Firenze University Press, 2016.
    ISBN {A} (print)
    ISBN {B} (online PDF)
    ISBN {C} (online EPUB)
    Progetto grafico di Alberto Pizarro
    © 2016 Firenze University Press

saggio:
  title: Il treno e la nazione
  authors: Ferruccio Malaspina
  publisher: Einaudi
  year: 2003
  isbns: A
  pages: |
    14| Ferruccio Malaspina
    24| Il treno e la nazione

    10| Prefazione di Carla Bonaventura
    ~
    12| Einaudi
    ---
    © 2003 Giulio Einaudi editore s.p.a., Torino
    www.example.org
    ISBN {A}
