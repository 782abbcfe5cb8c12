universidad:
  title: Ferrocarriles y desarrollo regional
  subtitle: Estudios de caso
  editors: María del Pilar Etxeberria Ruiz; Joaquín Ortega y Llanos
  publisher: Ediciones Universidad de Tarna
  year: 2020
  edition: 1
  isbns: A print, B electronic
  pages: |
    24b| Ferrocarriles y
    24b| desarrollo regional
    14| Estudios de caso

    12| María del Pilar Etxeberria Ruiz
    12| Joaquín Ortega y Llanos
    10| (coordinadores)
    ---
    Primera edición: noviembre de 2020
    © De los textos: los autores
    © De la presente edición: Ediciones Universidad de Tarna
    ISBN: {A} (impreso)
    ISBN: {B} (PDF)
    Depósito legal: S 312-2020
    Impreso en España

mexico:
  title: El tren de la sierra
  authors: Xóchitl Barragán Tello
  publisher: Universidad Autónoma de Tarna
  year: 2015
  edition: 2
  isbns: A
  pages: |
    14| Xóchitl Barragán Tello

    26| El tren de la sierra
    ~
    10| Universidad Autónoma de Tarna
    10| México, 2015
    ---
    10b| Universidad Autónoma de Tarna
    9| Dr. Enrique Grauer Wiechers
    9i| Rector
    9| Dr. Leonardo Lomas Vanegas
    9i| Secretario General
    ---
    Primera edición, 2009
    Segunda edición, 2015
    Primera reimpresión, 2018
    D.R. © 2015, Universidad Autónoma de Tarna
    Ciudad Universitaria, 04510, México
    ISBN {A}
    Impreso y hecho en México

argentina:
  title: Ramales
  subtitle: Crónicas de pueblos sin tren
  authors: Facundo Iturralde; Milagros Zubizarreta
  publisher: Andén Sur
  year: 2018
  edition: 1
  isbns: A electronic
  pages: |
    34b| Ramales
    14| Crónicas de pueblos sin tren

    13| Facundo Iturralde
    13| Milagros Zubizarreta
    ---
    Iturralde, Facundo
    Ramales : crónicas de pueblos sin tren / Facundo Iturralde ; Milagros Zubizarreta. - 1a ed. -
    Buenos Aires : Andén Sur, 2018.
    Libro digital, PDF
    Archivo Digital: descarga y online
    ISBN {A}
    1. Ferrocarriles. I. Zubizarreta, Milagros II. Título
    Queda hecho el depósito que establece la Ley 11.723

traduccion:
  title: Programación de horarios
  authors: Alan W. Thornbury
  publisher: Pearson Educación, S.A.
  year: 2006
  edition: 7
  isbns: A
  pages: |
    28b| Programación de horarios
    12| Séptima edición

    14b| ALAN W. THORNBURY

    10b| Traducción
    10| María Isabel Alfonso Galipienso
    10b| Revisión técnica
    10| Antonio Botía Martínez
    ---
    Todos los derechos reservados.
    © 2006 por Pearson Educación, S.A.
    Ribera del Loira, 28
    ISBN: {A}
    Authorized translation from the English language edition, entitled SCHEDULING, 7th Edition,
    ISBN {X}, published by Addison-Wesley, Copyright © 2005.
    Editor: Miguel Martín-Romo
    Impreso en España

ministerio:
  title: Guía de seguridad en pasos a nivel
  authors: Begoña Larrañaga Sáez; Íñigo Castrillón
  publisher: Ministerio de Fomento
  year: 2013
  isbns: A
  pages: |
    26b| Guía de seguridad
    26b| en pasos a nivel
    ~
    11| Madrid, 2013
    ---
    Autores:
    Begoña Larrañaga Sáez
    Íñigo Castrillón
    Edita:
    © Ministerio de Fomento
    Secretaría General Técnica
    NIPO: 161-13-045-2
    ISBN: {A}
