# Watches the prices of three shops. None has a wrapper: to watch another, add its seed.
name: shops
lake: ./lake
schedule: "0 2 * * *"

crawl:
  seeds:
    - http://127.0.0.1:8771/
    - http://127.0.0.1:8772/
    - http://127.0.0.1:8773/
  revisit: always         # every known page, every night
  delay: 0                # they are our own sites
  allow_private: true     # and they are on loopback

facts: true
