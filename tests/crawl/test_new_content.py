"""The budget goes to new content: not to filters, tokens or not-found pages, but to every next page."""

import json
import random
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

from support import gleanery
from support.sites import Answer, page

A = "http://a.test"
FILTERS = ("colour", "size", "brand")


def shop(filters_work=True, in_path=False, item="/item/{}", paging="page"):
    """Has 60 items on six list pages, and three filters of 12 values each."""
    chance = random.Random(1)
    items = [{name: f"{name[0]}{chance.choice('abcdefghijkl')}" for name in FILTERS} for _ in range(60)]

    def link(chosen, number=1):
        query = ({} if in_path else chosen) | ({paging: number} if number > 1 else {})
        path = "".join(f"/{name}/{chosen[name]}" for name in sorted(chosen) if in_path)
        return f"/shop{path}?{urlencode(query)}".rstrip("?")

    def answer(request):
        url = urlsplit(request.path)
        if not url.path.startswith("/shop"):
            return page("/shop", text=f"Item {request.path.removeprefix(A + item[:-2])}")
        parts = url.path.split("/")[2:]
        chosen = dict(parse_qsl(url.query)) | dict(zip(parts[::2], parts[1::2], strict=True))
        number = int(chosen.pop(paging, 1))
        fitting = [n for n, own in enumerate(items) if not filters_work or chosen.items() <= own.items()]
        choices = [{name: name[0] + letter} for name in FILTERS for letter in "abcdefghijkl"]
        links = [(link(chosen | choice), *choice.values()) for choice in choices]
        links += [(item.format(n), f"Item {n}") for n in fitting[10 * number - 10 : 10 * number]]
        links += [(link(chosen, number + 1), "Next")] * (len(fitting) > 10 * number)
        return page(*links, text=f"{len(fitting)} results for {', '.join(chosen.values())}")

    return answer


@pytest.mark.parametrize(
    "kind", [{}, {"filters_work": False, "paging": "blatt"}, {"in_path": True}, {"item": "/item?id={}"}]
)
def test_filters_leave_the_budget_to_the_items(web, crawl, kind):
    web.pages["*"] = shop(**kind)
    asked = crawl(seeds=f"{A}/shop", max_pages=200)
    assert sum("/item" in url for url in asked) == 60
    assert sum(url.startswith(f"{A}/shop?{kind.get('paging', 'page')}=") for url in asked) == 5


def test_why_says_that_a_filter_goes_last(web, crawl):
    web.pages["*"] = shop(filters_work=False)
    crawl(seeds=f"{A}/shop", max_pages=60)
    [(url,)] = crawl.sql("select min(url) from frontier where reason = 'nothing_new'")
    said = " ".join(gleanery("why", crawl.lake, url).stdout.split())
    assert "put last" in said and "only in `" in said


@pytest.mark.parametrize(
    "form", ["/page/{n}?zq={0}", "/view?n={n}&zq={0}", "/page/{n}?a={0}&b={1}", "/{0}/page/{n}"]
)
def test_a_fresh_token_in_every_link(web, crawl, form):
    chance, served = random.Random(2), []

    def link(n):
        url = form.format(chance.randbytes(8).hex(), chance.randbytes(8).hex(), n=n)
        numbers[A + url] = n
        return url

    def answer(request):
        served.append(n := numbers[request.path])
        return page(*map(link, [0, 1, 2, n // 2, min(n + 2, 29), min(n + 3, 29)]), text=f"Page {n}")

    numbers, web.pages["*"] = {f"{A}/": 0}, answer
    crawl(max_pages=120)
    assert set(served) == set(range(30))


def test_a_parameter_that_brings_new_pages_keeps_its_place(web, crawl):
    stories = [f"/read?id={n}" for n in range(40)]
    web.pages[f"{A}/"] = page(*(f"/print?id={n}" for n in range(10)), *stories)
    web.pages["*"] = lambda request: page(
        text=f"The story of {request.path}. " * 4 * ("read" in request.path)
    )
    crawl(max_pages=30)
    assert set(crawl.frontier().values()) == {"fetched", "queued"}


@pytest.mark.parametrize(("title", "most"), [("Page not found | Parish", 2), ("Ei löydy", 50)])
def test_a_not_found_page_sent_as_200(web, crawl, title, most):
    """One whose words are unknown is told by its repeats, and the real pages go first."""
    missing = page("news/", "shop/", "about/", "help/", head=f"<title>{title}</title>")
    web.pages |= {f"{A}/": page("/gone/", "/a"), "*": missing}
    web.pages |= {f"{A}/{'a' * n}": page(f"/{'a' * min(n + 1, 9)}") for n in range(1, 10)}
    asked = crawl(max_pages=100)
    assert sum("/gone/" in url for url in asked[: asked.index(f"{A}/{'a' * 9}")]) < most
    assert (crawl.frontier()[f"{A}/gone/"] == "soft_404") == (most == 2)


def test_an_article_about_404_is_no_soft_404(web, crawl):
    text = "A server sends this status where it has nothing under an address. " * 20
    web.pages["*"] = page("/more", text=text, head="<title>Error 404</title>")
    assert f"{A}/more" in crawl()


def as_json(value, **headers):
    return Answer(200, json.dumps(value), {"Content-Type": "application/json"} | headers)


@pytest.mark.parametrize(
    "first",
    [
        as_json([1], Link='</last>; rel="last", <items?page=2>; title="on"; rel="next"'),
        as_json({"next": "?page=2"}),
        as_json({"next": f"{A}/api/items?page=2"}, **{"Content-Type": "text/html"}),
        as_json({"meta": {"paging": {"nextPageUrl": "/api/items?page=2"}}}),
        as_json({"_links": {"next": {"href": "./items?page=2"}}}),
        as_json({"links": [{"rel": "self", "href": "/x"}, {"rel": "next", "href": "items?page=2"}]}),
        as_json({"@odata.nextLink": "items?page=2", "value": [{"next": "/no"}], "next": "Y3Vy/c29y=="}),
    ],
)
def test_the_next_page_of_json(web, crawl, first):
    web.pages |= {f"{A}/api/items": first, "*": as_json({"next": None})}
    assert crawl(seeds=f"{A}/api/items") == [f"{A}/api/items", f"{A}/api/items?page=2"]


def test_json_is_followed_while_it_has_records_and_is_stored(web, crawl):
    def answer(request):
        n = int(request.path.rpartition("=")[2])
        return as_json({"items": [{"id": n}] * (n <= 25), "next": f"?page={n + 1}"})

    web.pages["*"] = answer
    assert 25 < len(asked := crawl(stages="crawl ingest", seeds=f"{A}/?page=1")) < 50
    assert crawl.sql("select count(*) from pages where media_type = 'application/json'") == [(len(asked),)]
