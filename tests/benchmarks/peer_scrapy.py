"""`python peer_scrapy.py PROXY PAGES SEED`: Scrapy crawls breadth-first, and stores nothing."""

import os
import sys

import scrapy
from scrapy.crawler import CrawlerProcess


class Follower(scrapy.Spider):
    name = "follower"

    def parse(self, response):
        yield from response.follow_all(css="a[href]")


if __name__ == "__main__":
    proxy, pages, seed = sys.argv[1:]
    os.environ.update(http_proxy=proxy, https_proxy=proxy)
    process = CrawlerProcess(
        {
            "LOG_LEVEL": "ERROR",
            "TELNETCONSOLE_ENABLED": False,
            "REMOTE_CONTROL_ENABLED": False,
            "COOKIES_ENABLED": False,
            "ROBOTSTXT_OBEY": True,
            "DOWNLOAD_DELAY": 0,
            "CONCURRENT_REQUESTS_PER_DOMAIN": 8,
            "CLOSESPIDER_PAGECOUNT": int(pages),
            "DEPTH_PRIORITY": 1,
            "SCHEDULER_MEMORY_QUEUE": "scrapy.squeues.FifoMemoryQueue",
        }
    )
    process.crawl(Follower, start_urls=[seed])
    process.start()
