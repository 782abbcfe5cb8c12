# Paths are relative to this file. The manual, under "Write a harvest file", lists every key.
name: NAME
lake: ./lake                  # or s3://bucket/prefix
# schedule: "0 2 * * *"       # when Airflow runs it, in UTC

# Where pages come from: archives, a crawl, or both.
# archives:
#   - ./pages                 # WARC, WACZ, zip, tar, HTML, PDF and more; each file is read once
#   - "s3://dumps/{date}/*.warc.gz"
#   - {index: shops.cdxj, base: "https://data.commoncrawl.org/"}
# filter: {include: ["https://*.example/*"], languages: [en]}
# crawl:
#   seeds: [https://example.org/]
#   scope: domain             # host, domain or any
#   max_pages: 1000           # in one day
#   delay: 1.0                # seconds between two requests to one host
#   contact: you@example.org  # sent in the User-Agent
#   render: auto              # run scripts where a page needs them; needs Chromium

# Without a topic, every page is relevant.
# topic:
#   relevant: [examples/good/]
#   irrelevant: [examples/bad/]

strip:
  method: learned             # or shallow, subsequence, vips, trafilatura
  # documents: true           # PDF, Markdown and plain text become articles too
  # sites: [{urls: "https://docs.example/*", keep: main, drop: .toc}]

# facts: true                 # products, recipes, job postings and events, with no teaching
# duplicates: true            # the articles that repeat an earlier one, of any day

# Make a wrapper with `gleanery teach` or `gleanery learn`.
# extract:
#   - wrapper: shop.json
#     urls: "https://shop.example/item/*"
#     table: products

# A typed function of your own fills the table step_words.
# steps:
#   - {function: "mine.py:count_words", reads: articles, table: words}
