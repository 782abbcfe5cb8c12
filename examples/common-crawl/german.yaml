# The German pages of two domains. For the real thing, write https://data.commoncrawl.org for the loopback address.
name: german
archives:
  - index: http://127.0.0.1:8765/cc-index/collections/CC-MAIN-2025-05/indexes/cdx-00000.gz
    base: http://127.0.0.1:8765/
filter:
  include: ["https://bahn.example/*", "https://*.alpen.example/*"]
  languages: [de]
