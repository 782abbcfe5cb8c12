name: demo
schedule: "0 2 * * *"
crawl:
  seeds:
    - http://127.0.0.1:39397/articles/night-trains.html
    - http://127.0.0.1:39397/shop/item-1.html
    - http://127.0.0.1:39397/shop/item-3.html
    - http://127.0.0.1:39397/books/narrow-gauge.pdf
    - http://127.0.0.1:39397/members/login.html
  max_depth: 0
  delay: 0
  allow_private: true
topic: {keywords: [train, railway]}
extract: {wrapper: shop.json, urls: "*/shop/item-*", table: products}
senses: true
