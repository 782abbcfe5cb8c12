"""What is forgotten is never asked for again."""

from gleanery.lake.forgotten import Forgotten
from support.sites import page, redirect

A = "http://a.test"


def test_no_seed_link_redirect_or_known_url_leads_to_a_forgotten_page(web, crawl):
    web.pages |= {f"{A}/": page("/x/known", "/other"), "*": page()}
    seeds = [f"{A}/", f"{A}/x/seed"]
    assert len(crawl(seeds=seeds)) == 4
    Forgotten([f"{A}/x/*"]).write(str(crawl.lake))
    web.pages |= {f"{A}/": page("/x/linked", "/moved"), f"{A}/moved": redirect("/x/target")}
    assert sorted(crawl(2, seeds=seeds, revisit="always")) == [f"{A}/", f"{A}/moved", f"{A}/other"]
    reasons = [reason for url, reason in crawl.frontier().items() if "/x/" in url]
    assert reasons == ["forgotten"] * 4


def test_a_forgotten_example_of_the_topic_is_not_fetched(web, crawl):
    web.pages |= {f"{A}/moved": redirect("/x/target"), "*": page(text="Steam engines climb the pass. " * 20)}
    Forgotten([f"{A}/x/*"]).write(str(crawl.lake))
    asked = crawl(topic={"relevant": [f"{A}/x/example", f"{A}/moved", f"{A}/kept"]})
    assert sorted(asked) == [f"{A}/", f"{A}/kept", f"{A}/moved"]
