"""Pages that scripts build, in real Chromium."""

import json
import os

import pytest
from warcio.archiveiterator import ArchiveIterator

from gleanery import open_lake
from gleanery.crawl.leads import Fetched, LeadReader
from gleanery.crawl.render.trials import Trials
from gleanery.crawl.scripts import Need
from gleanery.errors import UsageError
from gleanery.page import Page
from gleanery.page.urls import url_key
from gleanery_schemas.harvest.crawl import FetchSettings
from support import gleanery, needs_file
from support.apps import VUE, VueShop, data, rendered, script, shell
from support.browser import teaching
from support.sites import Answer, in_turn, page, redirect

A = "http://a.test"
PROSE = "<p>" + "The line climbs through the forest to the old station at the pass. " * 20
SCRIPT = "<script src=/s.js></script>"


def texts(crawl, table="pages_latest"):
    lake = open_lake(str(crawl.lake))
    return {url: lake.page(name).text for url, name in crawl.sql(f"select url_key, page_id from {table}")}


@pytest.mark.slow
def test_a_vue_app_with_hash_routes_over_two_nights(web, crawl, chromium, caplog):
    needs_file(VUE)
    web.pages["*"] = shop = VueShop(2, "#/item/")
    asked = crawl(stages="crawl ingest", render="auto")
    assert "1.50" in texts(crawl)[f"{A}/#/item/0"] and "2.50" in texts(crawl)[f"{A}/#/item/1"]
    assert asked.count(f"{A}/vue.js") <= 2 and not any("#" in url for url in asked)
    assert ("without its sandbox" in caplog.text) >= (os.geteuid() == 0)
    with crawl.archives()[0].open("rb") as file:
        _, sent, made = (
            (r.rec_type, r.rec_headers, r.content_stream().read()) for r in ArchiveIterator(file)
        )
    assert (
        (sent[0], made[0]) == ("response", "conversion") and b"lamps" in made[2] and b"lamps" not in sent[2]
    )
    assert made[1]["WARC-Refers-To"] == sent[1]["WARC-Record-ID"]

    shop.prices[1] = "9.99"
    crawl(2, stages="crawl ingest", render="auto")
    assert "9.99" in texts(crawl)[f"{A}/#/item/1"]
    night = "select rendered, revisit from pages where harvest_date = '2025-01-02' order by url_key"
    assert crawl.sql(night) == [(True, True), (True, True), (True, False)]
    assert crawl.sql("select * from rejections") == []


@pytest.mark.slow
def test_shells_are_told_of_and_then_rendered_and_a_backfill_needs_no_browser(
    web, crawl, chromium, caplog, monkeypatch
):
    needs_file(VUE)
    web.pages["*"] = VueShop(1)
    crawl(stages="crawl ingest")
    assert "`render: auto`" in caplog.text and crawl.frontier() == {f"{A}/": "script_shell"}
    assert crawl.sql("select rendered from pages") == [(False,)]
    crawl(2, render="auto")
    assert crawl.frontier() == {f"{A}/": "fetched", f"{A}/item/0": "fetched"}
    monkeypatch.setenv("PATH", "")
    assert crawl(2, stages="crawl ingest classify strip", render="auto", backfill=True) == []
    assert crawl.sql("select url from blocks where text like 'Lamp 0%'") == [(f"{A}/item/0",)]


def test_rendering_without_chromium_is_refused_before_the_crawl(web, crawl, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(UsageError, match="apt install chromium"):
        crawl(render="auto")
    assert web.log == []


def test_scroll_needs_render():
    with pytest.raises(ValueError, match="render: auto"):
        FetchSettings(scroll=3)


@pytest.mark.slow
def test_auto_learns_which_folders_need_a_browser(web, crawl, chromium):
    paths = [f"/{folder}/{n}" for folder in ("thin", "priced") for n in range(6)]
    web.pages[f"{A}/"] = page(*paths)
    web.pages[f"{A}/s.js"] = script("fetch('/seen' + location.pathname); window.price?.append('9.50')")
    web.pages["*"] = lambda request: (
        page("/", text=request.path) + "<b id=price></b>" * ("pri" in request.path) + SCRIPT
    )
    asked = crawl(render="auto")
    assert [sum(f"/seen/{folder}" in url for url in asked) for folder in ("thin", "priced")] == [3, 6]
    assert {url for url, form in crawl.frontier("form").items() if form == "rendered"} == {
        A + p for p in paths[6:]
    }


def test_a_kind_of_page_that_gained_nothing_is_tried_again_ever_more_rarely():
    trials, tried = Trials(), []
    for n in range(400):
        if trials.wants(key := f"{A}/a/{n}", Need.POSSIBLE):
            trials.note(key, Need.POSSIBLE, has_gained=False)
            tried.append(n)
    assert tried == [0, 1, 2, 18, 82, 338]
    assert not trials.wants(f"{A}/b/1", Need.UNLIKELY)
    trials.note(f"{A}/b/0", Need.SHELL, has_gained=True)
    assert trials.wants(f"{A}/b/1", Need.UNLIKELY) and not trials.wants(f"{A}/b/1", Need.NONE)


@pytest.mark.parametrize(
    ("markup", "need"),
    [
        ("<div id=root></div>", Need.NONE),
        ('<script type="application/ld+json">{"a": "fetch("}</script>', Need.NONE),
        ("<script src=https://www.googletagmanager.com/gtag/js></script><script>gtag(1)</script>", Need.NONE),
        (PROSE + SCRIPT, Need.UNLIKELY),
        (f"<main>{PROSE}</main>{SCRIPT}", Need.UNLIKELY),
        (f"{PROSE}<p>Loading…</p>{SCRIPT}", Need.POSSIBLE),
        (f"<a href=/>Home</a><div id=x></div><footer>{PROSE}</footer>{SCRIPT}", Need.POSSIBLE),
        (f"<a href=/>Home</a><div id=root></div><footer>{PROSE}</footer>{SCRIPT}", Need.SHELL),
        ("<script>location = '/en/'</script>", Need.SHELL),
    ],
)
def test_how_much_a_page_needs_its_scripts(markup, need):
    assert LeadReader()(Fetched(Page.from_html(markup, f"{A}/"), renders=True)).need == need


def test_a_hash_route_is_part_of_the_key_and_no_other_fragment_is():
    fragments = ("#/cart", "#!cart", "#/", "#!/", "#top")
    assert [url_key(f"{A}/{f}") for f in fragments] == [f"{A}/#/cart", f"{A}/#!cart", *[f"{A}/"] * 3]


@pytest.mark.slow
def test_what_pages_do_before_they_settle(web, chromium):
    web.pages |= {
        f"{A}/late": shell("show(1); setTimeout(async () => show(await get('/old')), 700)"),
        f"{A}/old": redirect("/new"),
        f"{A}/new": in_turn(Answer(500), "arrived"),
        f"{A}/post": shell("show(await get('/echo', {method: 'POST', body: 'Grüße'}))"),
        f"{A}/echo": lambda request: request.body,
        f"{A}/moves": "<script>location.replace('/post')</script>",
        f"{A}/shadow": shell(
            "app.attachShadow({mode: 'open'}).innerHTML = '<h1>In <slot>'; app.append('shade')"
        ),
        f"{A}/other": shell("show(await get('http://b.test/open', {headers: {'X-A': 1}}))"),
        "http://b.test/open": data(
            "shared", **{"Access-Control-Allow-Origin": "*", "Access-Control-Allow-Headers": "*"}
        ),
        f"{A}/stores": shell(
            "show([localStorage.a, sessionStorage.a, document.cookie] + '.');"
            "localStorage.a = sessionStorage.a = document.cookie = 'a=1'"
        ),
    }
    late, moved, shadow, other, _, again = rendered(
        web, "/late", "/moves", "/shadow", "/other", "/stores", "/stores"
    )
    assert "made: arrived" in late.text and "made: Grüße" in moved.text and moved.url == f"{A}/post"
    assert (
        "<h1>In <slot>shade" in shadow.text and 'made: "shared"' in other.text and "made: ,,." in again.text
    )


@pytest.mark.slow
def test_a_page_with_a_clock_and_a_poll_settles(web, chromium, caplog):
    web.pages["*"] = shell("setInterval(() => show(1), 100); setInterval(() => get('/p?' + Date.now()), 500)")
    assert "made: 1" in rendered(web)[0].text and "partly_rendered" not in caplog.text


@pytest.mark.slow
@pytest.mark.parametrize(("scroll", "parts"), [(0, 1), (2, 3), (100, 5)])
def test_an_endless_list(web, chromium, scroll, parts):
    code = """let n = 0;
    const more = async () => n < 5 && show(`<p style="height: 1500px">${await get('/part/' + n++)}`);
    await more();
    new IntersectionObserver(([seen]) => seen.isIntersecting && more()).observe(end);"""
    web.pages |= {f"{A}/": shell(code, "<p id=end>More</p><p style='height: 300px'>"), "*": "a part"}
    assert rendered(web, scroll=scroll)[0].text.count("a part") == parts


@pytest.mark.slow
def test_commands_render_a_url(web, chromium, monkeypatch, tmp_path):
    product = json.dumps({"@context": "https://schema.org", "@type": "Product", "name": "Brass lamp"})
    markup = (
        f'<h1>Lamp</h1><b class=price>9.50</b>{PROSE}<script type="application/ld+json">{product}</script>'
    )
    web.pages |= {f"{A}/": shell("app.innerHTML = await get('/part')"), f"{A}/part": markup}
    monkeypatch.setenv("http_proxy", web.address)
    url, wrapper = f"{A}/", tmp_path / "wrapper.json"
    assert "--render" in gleanery("strip", url).stderr
    assert "through the forest" in gleanery("strip", url, "--render").stdout
    assert "Brass lamp" in gleanery("facts", url, "--render").stdout
    gleanery("learn", url, "price=9.50", "--render", "-o", wrapper)
    web.pages[f"{A}/part"] = markup.replace("9.50", "7.25")
    assert "7.25" in gleanery("extract", wrapper, url, "--render").stdout
    web.log.clear()
    with teaching(url, "--render", "-o", tmp_path / "other.json"):
        assert f"{A}/part" in web.asked
