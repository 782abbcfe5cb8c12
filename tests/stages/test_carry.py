"""Unchanged pages get the rows of an earlier day, and those are the rows that a full run gives."""

import json
import random
import shutil

import pytest

from gleanery.lake import Lake
from gleanery_jobs import engines
from gleanery_jobs.engines import regroup
from support import EXAMPLES, contents, gleanery, sql, warcs
from support.days import run_day
from support.pages import story
from support.shop import NORMAL, REDESIGN, SALE, Watch, item, items

STEPS = """
from dataclasses import dataclass
from pathlib import Path

@dataclass
class Row:
    said: str

def size(page) -> list[Row]:
    with Path({log!r}).open("a") as log:
        print(page.url, file=log)
    if page.url.endswith("flaky") and Path({log!r} + ".fails").exists():
        raise ValueError("not today")
    return [Row(str(len(page.text) + {extra}))] * (len(page.body) % 3)

def capture(page) -> list[Row]:
    return [Row(str({capture}))]

def headline(article) -> list[Row]:
    return [Row(f"{{article.title}} {{len(article.blocks)}}")]
"""
CAPTURES = ["page.fetched_at", "page.status", "page.headers.get('server')", "repr(page)", "page.media_type"]
HEADERS = [
    {},
    {"Content-Type": "text/html; charset=koi8-r"},
    {"Content-Language": "de"},
    {"X-Robots-Tag": "nofollow"},
    {"Server": "another"},
]
ALL = "ingest classify strip extract books senses step_size step_capture step_headline"


def write_steps(folder, extra=0, capture="page.url"):
    (folder / "mine.py").write_text(STEPS.format(log=str(folder / "calls"), extra=extra, capture=capture))
    return [
        {"function": "mine.py:size", "table": "size"},
        {"function": "mine.py:capture", "table": "capture"},
        {"function": "mine.py:headline", "table": "headline", "reads": "articles"},
    ]


def when(day, hour=2):
    return f"2025-01-{day:02}T{hour:02}:00:00Z"


def carried(lake, day):
    query = f"select stage, carried from runs where day(harvest_date) = {day} and carried is not null"
    return dict(sql(lake, f"{query} order by recorded_at"))


def play(folder, seed, nights):
    """Each night, one lake carries what it can, and the other runs each stage alone and in full."""
    rng, wrapper = random.Random(seed), json.loads((EXAMPLES / "shop.json").read_text())
    bodies = {f"item-{n}": item(n, NORMAL).encode() for n in range(1, 7)} | {
        "news": story().encode(),
        "news/copy": story().encode(),
        "wordless": b"<html><body><a href='/news'>\xc4\xc1</a>",
        "deep": b"<div>" * 3000,
    }
    headers, stored = dict.fromkeys(bodies, HEADERS[0]), {}
    choices = {
        "strip": [{"method": "shallow"}, {"method": "learned"}, {"method": "shallow", "images": True}],
        "topic": [None, {"keywords": ["harbour", "dredge"]}, {"keywords": ["price", "stock"]}],
        "links": [True, False],
        "extra": [0, 1],
        "capture": CAPTURES,
        "dropped": [None, "stock"],
    }
    chosen = {name: rng.choice(values) for name, values in choices.items()}
    for day in range(1, nights + 1):
        if rng.random() < 0.7:
            name = rng.choice(list(choices))
            chosen[name] = rng.choice(choices[name])
        headers[rng.choice(["wordless", "news", "item-2"])] = rng.choice(HEADERS)
        number = rng.randint(1, 6)
        bodies[f"item-{number}"] = item(number, rng.choice([NORMAL, SALE])).encode()
        records = []
        for name in rng.sample(list(bodies), 8) + rng.sample(list(bodies), 1):
            url, time = f"http://shop.example/{name}", when(day, len(records))
            if rng.random() < 0.3 and name in stored:
                records.append(warcs.revisit(url, time, url, stored[name]))
            else:
                own = ({"Content-Type": "text/html"} | headers[name]).items()
                records.append(
                    warcs.response(url, bodies[name], time, rng.choice([200] * 8 + [203, 500]), own)
                )
                stored[name] = time
        warcs.write(folder / f"2025-01-{day:02}.warc.gz", *records)
        fields = {name: field for name, field in wrapper["fields"].items() if name != chosen["dropped"]}
        (folder / "shop.json").write_text(json.dumps(wrapper | {"fields": fields}))
        settings = {name: chosen[name] for name in ("strip", "topic", "links")} | {
            "archives": "{date}.warc.gz",
            "senses": True,
            "extract": [{"wrapper": "shop.json", "urls": "*/item-*"}],
            "steps": write_steps(folder, chosen["extra"], chosen["capture"]),
        }
        run_day(folder, day, ALL, lake="carried", **settings)
        for stage in ALL.split():
            run_day(folder, day, stage, force=True, lake="full", **settings)
    assert contents(folder / "carried") == contents(folder / "full")
    assert sql(folder / "full", "select max(carried) from runs") == [(0,)]
    return dict(
        sql(folder / "carried", "select stage, sum(carried) from runs group by 1 having sum(carried) > 0")
    )


@pytest.mark.slow
def test_carried_rows_equal_recomputed_ones(tmp_path):
    assert {"classify", "strip", "extract", "senses", "step_size", "step_headline"} <= set(
        play(tmp_path, 0, 5)
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_they_do_through_many_changes(tmp_path, monkeypatch, seed):
    if seed == 1:
        monkeypatch.setattr(engines, "DRIVER_ROWS", 0)
        monkeypatch.setattr(regroup, "GROUP_ROWS", 12)
    assert play(tmp_path, seed, 8)


class Nights:
    def __init__(self, folder):
        self.folder, self.lake, self.steps = folder, folder / "lake", write_steps(folder)

    def run(self, day, *names, stages="ingest classify strip step_size", **settings):
        """The names of the pages that the step was called for."""
        (self.folder / "calls").write_text("")
        warcs.articles(self.folder / f"2025-01-{day:02}.warc.gz", *names, when=when(day))
        settings |= {"archives": "{date}.warc.gz", "strip": {"method": "shallow"}, "steps": self.steps}
        run_day(self.folder, day, stages, **settings)
        return sorted(url.rpartition("/")[2] for url in (self.folder / "calls").read_text().split())


def test_only_new_and_crashed_pages_are_opened_and_force_opens_all(tmp_path):
    nights = Nights(tmp_path)
    (tmp_path / "calls.fails").touch()
    assert set(nights.run(1, "alder", "flaky")) == {"alder", "flaky"}
    (tmp_path / "calls.fails").unlink()
    assert nights.run(2, "alder", "birch", "flaky") == ["birch", "flaky"]
    assert carried(nights.lake, 2) == {"classify": 2, "strip": 2, "step_size": 1}
    assert nights.run(2, "alder", "birch", "flaky", force=True) == ["alder", "birch", "flaky"]


def test_a_carried_rejection_of_an_article_is_as_it_was_made(tmp_path):
    settings = {"archives": "{date}.warc.gz", "senses": True}
    for day in (1, 2):
        page = warcs.response("http://shop.example/bare", "<html><body><a href='/'>Home</a>", when(day))
        warcs.write(tmp_path / f"2025-01-{day:02}.warc.gz", page)
        run_day(tmp_path, day, "ingest classify strip senses", **settings)
    assert carried(tmp_path / "lake", 2)["senses"] == 1
    query = "select reason, fetched_at from rejections where stage = 'senses'"
    assert sql(tmp_path / "lake", query) == [("no_keywords", None)] * 2


@pytest.mark.parametrize("loss", ["file", "rows"])
def test_a_day_that_has_lost_rows_is_not_used(tmp_path, loss):
    nights = Nights(tmp_path)
    nights.run(1, "alder", "birch")
    lake = Lake(nights.lake)
    if loss == "file":
        shutil.rmtree(nights.lake / "blocks/harvest=rail")
    else:
        lake.replace(lake.log("blocks").table(), {"harvest": "rail", "harvest_date": "2025-01-01"}, [])
    nights.run(2, "alder", "birch")
    assert carried(nights.lake, 2).items() >= {"classify": 2, "strip": 0}.items()
    assert lake.files("blocks", {"harvest_date": "2025-01-02"})[0].rows == 10


def test_a_stage_with_new_settings_does_not_make_the_others_open_pages(tmp_path):
    nights = Nights(tmp_path)
    nights.run(1, "alder", "birch")
    assert nights.run(2, "alder", "birch", links=True) == []
    assert carried(nights.lake, 2) == {"classify": 0, "strip": 2, "step_size": 2}


def test_a_revisit_finds_its_rows_many_days_back(tmp_path):
    nights = Nights(tmp_path)
    for day in range(1, 6):
        nights.run(day, f"tree{day}", stages="ingest classify")
    url = "http://rail.example/tree1"
    warcs.write(tmp_path / "2025-01-06.warc.gz", warcs.revisit(url, when(6), url, when(1)))
    (tmp_path / "rail.yaml").write_text("name: rail\narchives: '{date}.warc.gz'\n")
    said = gleanery(
        "run", tmp_path / "rail.yaml", "--date", "2025-01-06", "--stages", "ingest,classify"
    ).stderr
    assert "classifications 1; 1 unchanged page carried" in said


def test_rows_that_were_held_back_are_made_and_held_again(tmp_path):
    watch = Watch(tmp_path)
    states = [
        watch.night(day, items(look)) for day, look in enumerate([NORMAL, NORMAL, REDESIGN, REDESIGN], 1)
    ]
    assert states == ["done", "done", "held", "held"]
    assert [carried(watch.lake, day)["extract"] for day in (2, 3, 4)] == [12, 0, 0]
