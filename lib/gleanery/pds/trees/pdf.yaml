# The text of a PDF: lines as they are printed, and a form feed after each page.
name: pdf
extends: text
nodes:
  - name: newline
    children:
      - {name: line-break, pattern: '[^\S\f]*\n[^\S\f]*'}
      - {name: page-break, pattern: '\s*\f\s*'}
  - {name: leader, pattern: '\.( ?\.){3,}'}
  - name: mark
    children:
      - {name: bullet, pattern: '[•◦▪‣·*–—]'}
      - {name: currency, pattern: '[$€£¥₹]'}
