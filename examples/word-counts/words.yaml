# gleanery run words.yaml
# gleanery sql lake "select url, count, longest from step_words_latest order by count desc limit 5"
name: words
archives: ../site
steps:
  - {function: "words.py:count_words", reads: articles, table: words}
