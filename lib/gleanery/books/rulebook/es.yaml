# Spanish, with some Catalan
version: 1
cues:
  and: y, e, i
  by: por
  with: de, con
  authors: autor, autora, autores, autoras, autoría, escrito, elaborado, elaboración, presentada, textos, autors,
    realizado, preparado, redactado
  editors: editores, editora, editoras, editado, coordinador*, coordinado, coordinación, coord., coords., coord,
    coords, compilador*, compilado, comp., comps., edición de, edición a cargo, dirs., directores, dirigido
  others: traduc*, prólogo, prefacio, epílogo, presentación, ilustra*, fotograf*, diseño, maquetación, diagramación,
    corrección, corregido, revisión, revisado, colabora*, cubierta, portada, rector*, secretari*, tutor*, ministr*,
    president*, coordinación editorial, coordinador* editorial, cuidado de, impreso, adaptación, comité,
    consejo editorial, agradecimientos, decan*, revisión técnica, revisión científica
  series: colección, serie, volumen, tomo, cuadernos, núm., col·lecció
  published_by: edita, editado por, editada por, publicado por, publicada por, editorial, publicado en * por, editan
  publisher_words: editorial, ediciones, editores, publicaciones, libros, edicions, prensas, imprenta
  organisations: universidad*, facultad, escuela, departamento, ministerio, secretaría, consejo, consejería,
    fundación, asociación, asoc., sociedad, academia, museo, gobierno, centro, comisión, organización, banco,
    junta de, ayuntamiento, diputación, agencia, dirección general, grupo, generalitat, colegio, naciones unidas
  jobs: profesor*, catedrátic*, investigador*, ingenier*, licenciad*, doctor en, doctora en, máster, grado en,
    rector, rectora, secretario, secretaria general, director general
  honorifics: dra, lic, mtro, mtra, mg, sr, sra, dña, profa
  edition: edición, edic., edició
  edition_words: revisada, corregida, aumentada, ampliada, actualizada, y, nueva
  version: versión, actualizado, última actualización
  published: publicado, fecha de publicación, fecha de edición, año de edición, año de publicación
  reprint: reimpresión, impresión, impreso
  deposit: depósito legal, se terminó de imprimir, se acabó de imprimir, d.l., dipòsit legal
  original: título original, edición original, publicado originalmente, publicada originalmente, traducido de,
    traducción autorizada, versión original, obra original, edición anterior, obra completa
  this_edition: esta edición, presente edición, de la traducción, edición en español, edición española
  imprint: derechos reservados, todos los derechos, depósito legal, impreso en, queda prohibida, reproducción,
    hecho el depósito, catalogación, maquetación, diseño de, primera edición, bajo licencia, bajo una licencia,
    bajo la licencia, nipo, d.r.
  licence: licencia, versión posterior
  credits: cubierta, portada, imagen*, fotograf*, ilustraci*
  print: impreso, impresa, papel, rústica, tapa dura, tapa blanda, cartoné
  electronic: electrónico, electrónica, en línea, libro-e, libro digital, archivo digital, descarga,
    libro electrónico
  contents: índice, índice general, contenido, contenidos, tabla de contenido*, sumario, índice de contenido*
  lists: índice de figuras, índice de tablas, índice de cuadros, lista de figuras, lista de tablas
  headings: prólogo, prefacio, introducción, agradecimientos, presentación, resumen, créditos, licencia, dedicatoria
  adverts: otros títulos, del mismo autor, títulos publicados, últimos títulos, en esta colección, bibliografía,
    otras obras, otros libros
  dedication: a mi, a mis, para mi, para mis, dedicado a, a la memoria
  citation: cómo citar*, cita sugerida, cita recomendada, para citar *, forma de citar, citar como
  paper: palabras clave, resumen, recibido, aceptado, revista de
  part: parte, unidad, sección, bloque
  chapter: capítulo, apéndice, anexo, tema, lección
  page: página, pág.
  months: enero, febrero, marzo, abril, mayo, junio, julio, agosto, septiembre, setiembre, octubre, noviembre,
    diciembre, cuatrimestre, curso académico
  small_words: el, la, los, las, un, una, de, del, y, o, en, a, al, para, por, con, sin, sobre, entre, desde, hacia,
    como, su, sus
  common_words: historia, guía, curso, informe, apuntes, fundamentos, ejercicios, libro, derecho, teoría, novela,
    *ción, *ciones, *idad, *miento, *ología, *ismo, *ático, *ática, *áticas, *ásico, *ásica
  numbering: volumen, tomo, núm.
  series_staff: colección dirigida, director* de la colección, comité científico, consejo asesor
  publisher_label: editorial
  after_publisher: es, bajo, con
  thesis: tesis, trabajo de fin de, trabajo fin de, para optar
  rights: todos los derechos, derechos reservados, reservados todos, algunos derechos
  printed_in: impreso en, impreso por
  catalogue: catalogación, ficha catalográfica
  other_isbn: obra completa, colección, o.c.
  articles: el, la, los, las, un, una
  genres: novela, cuentos, ensayo, apuntes
  title_label: título
  collectives: equipo de
  imprint_headings: créditos, página legal
ordinals: [primera 1ra 1era, segunda 2da, tercera 3ra, cuarta 4ta, quinta 5ta, sexta, séptima, octava, novena, décima]
