import random

import pyarrow as pa
import pytest

from gleanery.crawl import evidence
from gleanery.crawl.findings import FINDINGS, pool
from support.sites import page, redirect

A = "http://a.test"
RAIL = "train railway locomotive track station signal wagon platform"
FOOD = "soup bread recipe oven flour butter onion kitchen"


@pytest.fixture
def topic(tmp_path):
    chance = random.Random(0)
    for name, words in (("relevant", RAIL), ("irrelevant", FOOD)):
        (tmp_path / name).mkdir()
        for n in range(8):
            (tmp_path / name / f"{n}.html").write_text(
                page(text=" ".join(chance.choices(words.split(), k=40)))
            )
    return {name: str(tmp_path / name) for name in ("relevant", "irrelevant")}


@pytest.mark.parametrize(
    ("strategy", "first"),
    [
        ("breadth-first", "plain"),
        ("best-first", "inherited"),
        ("anchor", "named"),
        ("context", "framed"),
        ("block", "housed"),
        ("lpe", "housed"),
    ],
)
def test_each_strategy_goes_by_its_own_evidence(web, crawl, topic, strategy, first):
    links = f"""<p>{f"{FOOD} " * 900}<p><a href="/plain">more</a>
        <p>{FOOD} <a href="/named">railway train</a> {FOOD}
        <p>{FOOD} {FOOD} {RAIL} {RAIL} <a href="/framed">more</a> {RAIL} {RAIL} {FOOD} {FOOD}
        <p>{f"{RAIL} " * 30} {"and so on " * 10} <a href="/housed">more</a>"""
    web.pages |= {f"{A}/": links, "*": page()}
    web.pages[f"{A}/rail"] = page("/inherited", text=f"{RAIL} " * 9)
    assert crawl(topic=topic, seeds=[A, f"{A}/rail"], strategy=strategy, max_pages=3)[2] == f"{A}/{first}"


def share_found(crawl, topic, **settings):
    crawl(topic=topic, **settings)
    return crawl.sql("select avg(relevant::int) from frontier")[0][0]


@pytest.mark.parametrize("moved", [False, True])
def test_learned_finds_the_folder_that_pays_where_the_anchors_say_nothing(web, crawl, topic, moved):
    def answer(request):
        if moved and not request.path.endswith("/"):
            return redirect(request.path + "/")
        return page(text=RAIL if "/k/" in request.path else FOOD)

    web.pages |= {
        f"{A}/": page(*(f"/{folder}/{n}" for n in range(40) for folder in "hijk"), text=FOOD),
        "*": answer,
    }
    assert share_found(crawl, topic, max_pages=30) > 0.65


def test_learned_goes_through_hubs_that_are_off_the_topic(web, crawl, topic):
    def answer(request):
        if request.path.endswith("/leaf"):
            return page(text=RAIL)
        return page(f"{request.path}/leaf", text=FOOD) if "/k/" in request.path else page(text=FOOD)

    web.pages |= {
        f"{A}/": page(*(f"/{folder}/{n}" for n in range(40) for folder in "hijk"), text=FOOD),
        "*": answer,
    }
    assert share_found(crawl, topic, max_pages=40) > 0.3


def test_evidence_adds_up_over_links_and_a_urls_own_cues_come_once():
    def link(key, order, strength, cues):
        measures = [strength] * evidence.WIDTH
        return {"url_key": key, "via": "link", "found_order": order, "evidence": measures, "cues": cues}

    links = [link("a", 1, 0.25, [-1, 5]), link("b", 2, 1, [-2] + [7] * 500), link("a", 3, 0.5, [-1, 6])]
    a, b = pool(pa.Table.from_pylist(links, FINDINGS)).to_pylist()
    assert (a["evidence"][evidence.ANCHOR], a["evidence"][evidence.BEST_ANCHOR]) == (0.75, 0.5)
    assert (a["cues"], len(b["cues"])) == ([-1, 5, 6], evidence.MAX_CUES)
