"""`python peer_crawlee.py PROXY SEED CHROMIUM`: Crawlee renders a site in four tabs, and stores nothing."""

import asyncio
import sys

from crawlee import ConcurrencySettings
from crawlee.crawlers import PlaywrightCrawler
from crawlee.proxy_configuration import ProxyConfiguration
from crawlee.storage_clients import MemoryStorageClient


async def main(proxy, seed, chromium):
    crawler = PlaywrightCrawler(
        browser_launch_options={
            "executable_path": chromium,
            "chromium_sandbox": False,
            "args": ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-gpu"],
        },
        fingerprint_generator=None,
        proxy_configuration=ProxyConfiguration(proxy_urls=[proxy]),
        storage_client=MemoryStorageClient(),
        concurrency_settings=ConcurrencySettings(min_concurrency=4, desired_concurrency=4, max_concurrency=4),
        use_session_pool=False,
    )

    @crawler.router.default_handler
    async def follow(context):
        # It is told what to wait for, which costs less than finding out.
        await context.page.wait_for_selector("h1")
        await context.page.content()
        await context.enqueue_links()

    await crawler.run([seed])


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
