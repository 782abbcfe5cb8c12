version: 1
cues:
  editors: [marshalled by]
  publishers: [Fishplate]
  electronic: [screen]
patterns:
  - name: fishplate_code
    field: year
    pattern: 'FP/(?P<value>\d{4})/\d+'
    when: Fishplate
