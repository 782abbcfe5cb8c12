organizadores:
  title: Trilhos do sertão
  subtitle: memória e trabalho
  editors: Iracema Vasconcelos Brito; João Batista dos Anjos
  publisher: Editora da Universidade de Tarna
  year: 2019
  isbns: A electronic
  pages: |
    13| Iracema Vasconcelos Brito
    13| João Batista dos Anjos
    10i| Organizadores

    28b| Trilhos do sertão
    14| memória e trabalho
    ~
    10| Salvador
    10| Editora da Universidade de Tarna
    10| 2019
    ---
    2019, autores.
    Direitos para esta edição cedidos à Editora da Universidade de Tarna.
    Capa e projeto gráfico
    Gabriel Cayres Moura
    Dados Internacionais de Catalogação na Publicação (CIP)
    T829 Trilhos do sertão : memória e trabalho / Iracema Vasconcelos Brito, João Batista dos Anjos,
    organizadores. - Salvador : Editora da Universidade de Tarna, 2019.
    ISBN {A} (e-book)

ficha_tecnica:
  title: A Linha do Douro
  authors: Gonçalo Teixeira Pimentel
  publisher: Imprensa da Universidade de Tarna
  year: 2012
  edition: 2
  isbns: A, B electronic
  pages: |
    30| A Linha do Douro

    14| Gonçalo Teixeira Pimentel

    11| 2.ª edição
    ---
    Edição
    Imprensa da Universidade de Tarna
    Coordenação editorial
    Maria João Padez
    ISBN
    {A}
    ISBN Digital
    {B}
    Depósito legal
    345678/12
    © Junho 2012, Imprensa da Universidade de Tarna
