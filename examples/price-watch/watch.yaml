# Reads the demo shop's prices every night.
name: watch
lake: ./lake
schedule: "0 2 * * *"

crawl:
  seeds: [http://127.0.0.1:8765/shop/index.html]
  include: "*/shop/*"
  revisit: always         # every known page, every night
  delay: 0                # it is our own site
  allow_private: true     # and it is on loopback

extract:
  - wrapper: ../shop.json
    urls: "*/shop/item-*"
    table: products

on_drift: hold            # or warn, or repair
