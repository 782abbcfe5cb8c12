import logging

import pytest

from gleanery.errors import UsageError
from support import gleanery, sql
from support.days import run_day
from support.sites import page, redirect
from support.warcs import response, write

SEED = "http://a.test/"


def rail(*links):
    return page(*links, text="The railway runs a locomotive. " * 8)


def soup(*links):
    return page(*links, text="Simmer the onions in butter. " * 8)


# Each page links to the one before it, and no link leads the other way.
CHAIN = {
    SEED: rail(),
    "http://b.test/fan": rail(SEED),
    "http://c.test/fan-of-fan": rail("http://b.test/fan"),
    "http://d.test/cook": soup("http://c.test/fan-of-fan"),
    "http://e.test/beyond": rail("http://d.test/cook"),
}
URLS = list(CHAIN)


@pytest.fixture
def crawl(web, tmp_path):
    def run(day=1, stages="crawl ingest classify", **settings):
        """The pages that were asked for."""
        web.log.clear()
        crawl = {"seeds": SEED, "delay": 0, "proxy": web.address, "scope": "any", **settings}
        run_day(tmp_path, day, stages, crawl=crawl, topic={"keywords": ["railway", "locomotive"]})
        return [asked.url for asked in web.log if not asked.url.endswith("/robots.txt")]

    web.pages.update(CHAIN)
    return run


def hold(folder, pages, **settings):
    """Another harvest in the same lake."""
    write(folder / "old.warc.gz", *(response(url, body) for url, body in pages.items()))
    run_day(folder, 1, "ingest classify", name="old", archives="old.warc.gz", **settings)


def table(folder, links):
    (folder / "links.csv").write_text("source,target\n" + "".join(f"{a},{b}\n" for a, b in links))
    return "links.csv"


def relevant(folder, day=1):
    query = (
        f"select url from classifications where relevant and harvest = 'rail' and day(harvest_date) = {day}"
    )
    return sorted(url for (url,) in sql(folder / "lake", query))


def test_pages_that_no_link_reaches_are_fetched_and_an_off_topic_one_ends_the_chain(crawl, tmp_path):
    assert crawl(backlink_table=table(tmp_path, zip(URLS[1:], URLS, strict=False))) == URLS[:4]
    assert relevant(tmp_path) == URLS[:3]
    found = sql(tmp_path / "lake", "select url, found_on from frontier where via = 'back-link' order by 1")
    assert found == list(zip(URLS[1:4], URLS, strict=False))


def test_back_links_are_off_by_default(crawl, tmp_path):
    hold(tmp_path, CHAIN, links=True)
    assert crawl() == relevant(tmp_path) == [SEED]


@pytest.mark.parametrize("links", [True, False], ids=["links table", "archive alone"])
def test_held_pages_are_taken_without_a_request_and_revisited_later(crawl, tmp_path, links):
    hold(tmp_path, CHAIN, links=links)
    assert crawl(backlinks=True) == [SEED]
    assert relevant(tmp_path) == URLS[:3]
    assert sorted(crawl(2, backlinks=True)) == relevant(tmp_path, 2) == URLS[:3]
    assert sql(tmp_path / "lake", "select bool_and(revisit) from pages where day(harvest_date) = 2") == [
        (True,)
    ]


def test_the_chain_passes_between_held_and_fetched_pages(crawl, tmp_path):
    hold(tmp_path, {url: CHAIN[url] for url in (URLS[2], URLS[4])})
    links = table(tmp_path, [(URLS[1], SEED), (URLS[3], URLS[2])])
    assert crawl(backlink_table=links) == [SEED, URLS[1], URLS[3]]
    assert relevant(tmp_path) == URLS[:3]


def test_a_later_night_finds_new_links_to_old_pages(crawl, web, tmp_path):
    web.pages |= {SEED: rail("/deep"), "http://a.test/deep": rail()}
    crawl(backlinks=True, revisit="never")
    hold(tmp_path, {URLS[1]: rail("http://a.test/deep?utm_source=x")})
    assert crawl(2, backlinks=True, revisit="never") == []
    assert relevant(tmp_path, 2) == [URLS[1]]


def test_a_link_to_an_address_that_redirects_counts(crawl, web, tmp_path):
    web.pages |= {SEED: redirect("/new"), "http://a.test/new": rail()}
    assert URLS[1] in crawl(stages="crawl", backlink_table=table(tmp_path, [(URLS[1], SEED)]))


def test_a_page_whose_archive_is_gone_is_fetched(crawl, tmp_path):
    hold(tmp_path, {URLS[1]: CHAIN[URLS[1]]}, links=True)
    (tmp_path / "old.warc.gz").unlink()
    assert crawl(backlinks=True) == relevant(tmp_path) == URLS[:2]


def test_a_loose_file_is_taken(crawl, tmp_path):
    (saved := tmp_path / "saved.html").write_text(rail(SEED))
    run_day(tmp_path, name="old", archives="saved.html")
    crawl(backlinks=True)
    assert relevant(tmp_path) == [saved.as_uri(), SEED]
    crawl(2, backlinks=True)
    assert relevant(tmp_path, 2) == [SEED]


def test_the_scope_holds_and_the_crawl_says_what_it_costs(crawl, tmp_path, caplog):
    hold(tmp_path, CHAIN)
    with caplog.at_level(logging.WARNING, "gleanery"):
        asked = crawl(scope="domain", backlink_table=table(tmp_path, [("http://f.test/", SEED), ("f", SEED)]))
    assert asked == relevant(tmp_path) == [SEED]
    assert "2 pages that link to the topic are outside `scope: domain`" in caplog.text
    assert "1 rows of" in caplog.text


def test_back_links_take_half_the_budget_and_the_rest_follow_the_next_night(crawl, web, tmp_path):
    fans, own = [f"http://b.test/{n}" for n in range(8)], [f"http://a.test/{n}" for n in range(30)]
    web.pages |= dict.fromkeys(fans + own, soup()) | {SEED: rail(*own)}
    settings = {
        "stages": "crawl",
        "max_pages": 10,
        "backlink_table": table(tmp_path, [(f, SEED) for f in fans]),
    }
    nights = [[url for url in crawl(day, **settings) if url in fans] for day in (1, 2)]
    assert list(map(len, nights)) == [5, 3]
    assert sorted(nights[0] + nights[1]) == fans


def test_a_changed_table_is_read_again_and_replaces_the_kept_one(crawl, tmp_path):
    crawl(stages="crawl", backlink_table=table(tmp_path, [(URLS[3], SEED)]))
    before = set((tmp_path / "lake/_backlinks/rail").iterdir())
    assert URLS[2] in crawl(2, stages="crawl", backlink_table=table(tmp_path, [(URLS[2], SEED)]))
    after = set((tmp_path / "lake/_backlinks/rail").iterdir())
    assert len(after) == len(before) == 2
    assert not after & before


def test_a_wrong_table_is_refused_before_any_request(crawl, web, tmp_path):
    (tmp_path / "links.csv").write_text("left,right\na,b\n")
    with pytest.raises(UsageError, match="needs the columns `source` and `target`, and has: left, right"):
        crawl(backlink_table="links.csv")
    assert not web.log


def test_large_inputs_go_through_the_workers_in_groups(crawl, tmp_path, monkeypatch):
    monkeypatch.setattr("gleanery_jobs.engines.DRIVER_ROWS", 0)
    monkeypatch.setattr("gleanery_jobs.engines.regroup.GROUP_ROWS", 1)
    hold(tmp_path, {URLS[2]: CHAIN[URLS[2]]})
    links = table(tmp_path, zip(URLS[1:], URLS, strict=False))
    assert crawl(backlink_table=links) == [SEED, URLS[1], URLS[3]]
    assert relevant(tmp_path) == URLS[:3]


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["local", "spark"])
def test_the_command_follows_back_links_for_a_sense(web, tmp_path, engine):
    web.pages.update(CHAIN)
    hold(tmp_path, {URLS[2]: CHAIN[URLS[2]]})
    links = table(tmp_path, [(URLS[1], SEED)])
    (harvest := tmp_path / "rail.yaml").write_text(
        "name: rail\nsenses: true\ntopic: {senses: ['railway%1:06:01::']}\n"
        f"crawl: {{seeds: '{SEED}', scope: any, delay: 0, proxy: '{web.address}', backlink_table: {links}}}"
    )
    gleanery("run", harvest, "--date", "2025-01-01", "--engine", engine, "--workers", 2)
    assert relevant(tmp_path) == URLS[:3]
    assert sql(tmp_path / "lake", "select count(*) from senses where lemma = 'locomotive'") == [(3,)]
