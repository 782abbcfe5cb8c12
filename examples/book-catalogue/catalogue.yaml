# Catalogues a folder of PDFs. Each run reads the files that are new.
name: catalogue
lake: ./lake

archives: ../site/books/*.pdf

books:
  corrections: corrections.csv
