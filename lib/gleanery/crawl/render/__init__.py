"""Runs a page's scripts in Chromium, which has no network but what the crawl's own client gives it."""
