# HTML source. A link or an image is cut open at its address, so that the address can be data.
name: html
skip: [blank]
breaks: [tag, address-start]
nodes:
  - name: tag
    pattern: '</[A-Za-z][^<>]*>|<[!?][^<>]*>|<([b-hj-zB-HJ-Z]|[aA][A-Za-z]|[iI][a-ln-zA-LN-Z])[^<>]*>|<[aAiI]>|["''](\s[^<>]*|/)?>'
    children:
      - name: open
        pattern: '<([b-hj-zB-HJ-Z]|[aA][A-Za-z]|[iI][a-ln-zA-LN-Z])[^<>]*>|<[aAiI]>'
        children:
          - {name: cell, pattern: '<[tT][dDhH](\s[^<>]*)?>'}
          - {name: row, pattern: '<[tT][rR](\s[^<>]*)?>'}
          - {name: item, pattern: '<([lL][iI]|[dD][dDtT])(\s[^<>]*)?>'}
          - {name: heading, pattern: '<[hH][1-6](\s[^<>]*)?>'}
          - {name: block, pattern: '<([pP]|[dD][iI][vV])(\s[^<>]*)?>'}
          - {name: break, pattern: '<[bBhH][rR]([\s/][^<>]*)?>'}
          - {name: style, pattern: '<[iI]>|<([bBuU]|em|EM|strong|STRONG|font|FONT|span|SPAN)(\s[^<>]*)?>'}
      - {name: close, pattern: '</[A-Za-z][^<>]*>'}
      - {name: comment, pattern: '<[!?][^<>]*>'}
      - {name: address-end, pattern: '["''](\s[^<>]*|/)?>'}
  - name: address-start
    pattern: '<[aA]\s([^<>]*\s)?(href|HREF)=["'']?|<(img|IMG)\s([^<>]*\s)?(src|SRC)=["'']?'
    children:
      - {name: link, pattern: '<[aA]\s([^<>]*\s)?(href|HREF)=["'']?'}
      - {name: image, pattern: '<(img|IMG)\s([^<>]*\s)?(src|SRC)=["'']?'}
  - name: space
    pattern: '(\s|&nbsp;|&#160;)+'
    children:
      - {name: blank, pattern: '([^\S\n]|&nbsp;|&#160;)+'}
      - {name: newline, pattern: '(\s|&nbsp;|&#160;)*\n(\s|&nbsp;|&#160;)*'}
  - name: word
    pattern: '[^\W\d]\w*'
    children:
      - {name: upper, pattern: '[A-Z][A-Z0-9_]+'}
      - {name: capitalized, pattern: '[A-Z][a-z]*'}
      - {name: lower, pattern: '[a-z]+'}
  - {name: number, pattern: '\d+([.,]\d+)*'}
  - {name: mark, pattern: '[^\w\s]'}
