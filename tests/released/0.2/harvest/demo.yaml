name: demo
schedule: "0 2 * * *"
crawl:
  seeds:
    - http://127.0.0.1:39695/articles/night-trains.html
    - http://127.0.0.1:39695/articles/night-trains-again.html
    - http://127.0.0.1:39695/shop/item-1.html
    - http://127.0.0.1:39695/shop/item-3.html
    - http://127.0.0.1:39695/books/narrow-gauge.pdf
    - http://127.0.0.1:39695/board.html
    - http://127.0.0.1:39695/leisure/sourdough.html
  max_depth: 0
  delay: 0
  allow_private: true
  render: auto
topic: {keywords: [train, railway]}
strip: {images: true, documents: true}
extract: {wrapper: shop.json, urls: "*/shop/item-*", table: products, key: [name]}
facts: true
senses: true
duplicates: true
steps: {function: "words.py:count_words", reads: articles, table: words}
