# Collects clean text about railways, and leaves the rest of the site out.
name: corpus
lake: ./lake
schedule: "0 2 * * *"

crawl:
  seeds: [http://127.0.0.1:8765/index.html]
  exclude: ["*/shop/*", "*.pdf"]
  delay: 0                # it is our own site
  allow_private: true     # and it is on loopback

topic:
  relevant:
    - ../site/articles/narrow-gauge.html
    - ../site/articles/semaphore-signals.html
    - ../site/articles/night-trains.html
  irrelevant:
    - ../site/leisure/sourdough.html
    - ../site/leisure/chess-openings.html

senses: true
