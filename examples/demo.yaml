# Every stage, on the site in this folder. `make demo` serves the site and runs this file.
name: demo
lake: ./lake
schedule: "0 2 * * *"

crawl:
  seeds: [http://127.0.0.1:8765/index.html]
  max_pages: 100
  delay: 0                # it is our own site
  allow_private: true     # and it is on loopback

topic:
  relevant:
    - site/articles/narrow-gauge.html
    - site/articles/semaphore-signals.html
    - site/articles/night-trains.html
  irrelevant:
    - site/leisure/sourdough.html
    - site/leisure/chess-openings.html

extract:
  - wrapper: shop.json
    urls: "*/shop/item-*"
    table: products

senses: true
