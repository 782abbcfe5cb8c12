# Portuguese
version: 1
cues:
  and: e
  by: por
  with: de, com
  authors: autoria, elaboração, elaborado, escrito
  editors: organizador*, organização, organizado, org., orgs., org, orgs, coordenador*, coordenação, coordenado
  others: tradução, traduzido, tradutor*, prefácio, posfácio, apresentação, ilustraç*, capa, projeto gráfico,
    diagramação, revisão, editoração, reitor*, vice-reitor*, orientador*, conselho editorial, coordenação editorial,
    preparação, paginação, colaboração, diretor*, bibliotecári*, revisão técnica
  series: coleção, colecção, série, cadernos
  published_by: editora, edição, publicado pela, publicado pelo, editado pela, direitos desta edição reservados à,
    direitos reservados à
  publisher_words: editora, edições, livraria, imprensa, publicações, livros
  organisations: universidade, faculdade, escola, ministério, secretaria, conselho, fundação, associação, sociedade,
    museu, governo, comissão, câmara, senado
  jobs: professora, doutor*, mestre em, pesquisador*
  edition: edição
  edition_words: revista, ampliada, atualizada, e, rev., ampl., atual.
  version: versão
  published: data de publicação, ano de edição
  reprint: reimpressão, impressão, tiragem
  original: título original, edição original, publicado originalmente, tradução de:, tradução autorizada
  this_edition: desta edição, da tradução, edição brasileira, edição portuguesa, língua portuguesa
  imprint: direitos reservados, todos os direitos, catalogação, ficha catalográfica, ficha técnica, impresso no,
    diagramação, projeto gráfico, cdd, cdu, revisão
  licence: licença
  credits: capa, imagem
  print: impresso, brochura, broch., capa dura, encadernado
  electronic: eletrônico, eletrónico, eletrônica, recurso eletrônico, livro digital
  contents: sumário, conteúdo, índice geral
  lists: lista de tabelas, lista de ilustrações, lista de quadros
  headings: introdução, agradecimentos, apresentação, resumo, ficha técnica
  adverts: outros títulos, do mesmo autor, leia também, conheça também, referências
  dedication: ao meu, aos meus, à minha, para meu*, para minha*
  citation: como citar*, sugestão de citação
  paper: palavras-chave, resumo
  chapter: apêndice, aula
  months: janeiro, fevereiro, março, maio, junho, julho, setembro, outubro, novembro, dezembro
  small_words: o, os, as, um, uma, do, da, dos, das, e, em, no, na, nos, nas, ao, com, sem, pelo, pela
  common_words: livro, relatório, direito, brasil*, romance, *ção, *ções, *idade, *mento, *ologia
  series_staff: conselho editorial, coleção dirigida
  publisher_label: editora
  thesis: tese, dissertação
  rights: todos os direitos, direitos reservados
  printed_in: impresso no, impresso em
  catalogue: catalogação, ficha catalográfica
  articles: o, os, um, uma
  genres: romance, contos, ensaios
  imprint_headings: ficha técnica, expediente
ordinals: [primeira, segunda, terceira, quarta, quinta, sexta, sétima, oitava, nona, décima]
