# Plain text and logs.
name: text
skip: [blank]
breaks: [newline]
nodes:
  - name: space
    pattern: '\s+'
    children:
      - {name: blank, pattern: '[^\S\n\f\t]+'}
      - {name: tab, pattern: '[^\S\n\f]*\t[^\S\n\f]*'}
      - {name: newline, pattern: '\s*[\n\f]\s*'}
  - name: word
    pattern: '[^\W\d]\w*'
    children:
      - {name: upper, pattern: '[A-Z][A-Z0-9_]+'}
      - {name: capitalized, pattern: '[A-Z][a-z]*'}
      - {name: lower, pattern: '[a-z]+'}
  - name: number
    pattern: '\d+([.,]\d+)*'
    children:
      - {name: integer, pattern: '\d+'}
      - {name: decimal, pattern: '\d+[.,]\d+'}
      - {name: address, pattern: '\d+(\.\d+){3}'}
  - {name: date, pattern: '\d{4}-\d\d-\d\d|\d\d?/(\d\d?|[A-Z][a-z][a-z])/\d{4}'}
  - {name: time, pattern: '\d\d:\d\d:\d\d([.,]\d+)?'}
  - name: mark
    pattern: '[^\w\s]'
    children:
      - {name: opening, pattern: '[(\[{<]'}
      - {name: closing, pattern: '[)\]}>]'}
      - {name: quote, pattern: '["''“”‘’«»]'}
      - {name: separator, pattern: '[,;:|=]'}
