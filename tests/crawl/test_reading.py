"""The shortcuts by which a crawl reads its pages give what the long way gives."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from html import escape

from hypothesis import given, settings
from hypothesis import strategies as st

from gleanery.crawl.batches import Batches
from gleanery.crawl.leads import Fetched, Leads
from gleanery.errors import Rejected
from gleanery.page import Page
from gleanery.page.links import page_links
from gleanery.page.urls import resolve, without_credentials

PARTS = ["/", ".", "..", "a", "b-c", "?q", "#f", "http:", "https://h.test", " ", "\\", "%2e", ";"]
REFERENCES = st.lists(st.sampled_from(PARTS), max_size=4).map("".join)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(REFERENCES, REFERENCES.filter(lambda href: not href.startswith("#")))
def test_a_remembered_link_is_the_resolved_one(path, href):
    base = resolve(f"http://a.test/folder/{path}")
    found = page_links(Page.from_html(f'<a href="{escape(href)}">on</a>', base)).links
    assert [link.url for link in found] == [without_credentials(url) for url in [resolve(href, base)] if url]


def test_a_page_that_fails_its_batch_costs_only_itself():
    sizes = []

    def read_all(batch):
        sizes.append(len(batch))
        if any(own.depth == 3 for own in batch):
            raise Rejected("crashed", "the process died")
        return [Leads(score=own.depth) for own in batch]

    async def read():
        batches = Batches(read_all, thread)
        readings = (batches.read(Fetched(Page.from_html(""), depth)) for depth in range(20))
        return await asyncio.gather(*readings, return_exceptions=True)

    with ThreadPoolExecutor(1) as thread:
        outcomes = asyncio.run(read())
    assert outcomes.pop(3).reason == "crashed" and sizes[0] == 16
    assert [leads.score for leads in outcomes] == [0, 1, 2, *range(4, 20)]
