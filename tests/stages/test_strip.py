import random

import pytest

from gleanery.boilerplate import minhash
from gleanery_jobs import engines
from support import ROOT, sql, warcs
from support.days import run_day
from support.pages import STORY, story

STAGES = "ingest classify strip"
WORDS = " ".join(STORY).split()


def prose(seed):
    return " ".join(random.Random(seed).choices(WORDS, k=400))


def archive(folder, **pages):
    records = (warcs.response(f"http://coast.example/{name}", html) for name, html in pages.items())
    warcs.write(folder / "in/a.warc.gz", *records)


def test_every_page_is_an_article_or_a_rejection_and_a_new_method_reruns(tmp_path):
    archive(tmp_path, a=story(), deep="<div>" * 5000 + "x")
    run_day(tmp_path, stages=STAGES, archives="in")
    lake = tmp_path / "lake"
    assert sql(lake, "select title, text from articles") == [("Harbour to be dredged", "\n\n".join(STORY))]
    assert sql(lake, "select role from blocks order by position") == [("headline",)] + [("body",)] * 4
    assert sql(lake, "select reason from rejections where stage = 'strip'") == [("too_deep",)]
    assert run_day(tmp_path, stages="strip", archives="in") == {"strip": "skipped"}
    run_day(tmp_path, stages="strip", archives="in", strip={"method": "shallow"})
    assert sql(lake, "select split_part(produced_by, ':', 1) from articles") == [("shallow",)]


@pytest.mark.parametrize("in_driver", [10**6, 0])
def test_copies_point_to_the_shortest_url_and_nothing_is_deleted(tmp_path, monkeypatch, in_driver):
    monkeypatch.setattr(engines, "DRIVER_ROWS", in_driver)
    texts = {"exact": prose(1), "a": prose(1), "near": f"{prose(1)} Updated at noon.", "other": prose(2)}
    pages = {name: story(f"<p>{text}</p>") for name, text in texts.items()}
    archive(tmp_path, **pages, blank="<html><p>", void="<html><div>")
    run_day(tmp_path, stages=STAGES, archives="in")
    query = """select split_part(copy.url, '/', -1), split_part(original.url, '/', -1)
        from articles copy left join articles original on copy.duplicate_of = original.page_id"""
    expected = dict.fromkeys(["a", "other", "blank", "void"]) | {"exact": "a", "near": "a"}
    assert dict(sql(tmp_path / "lake", query)) == expected


def test_signatures_estimate_what_texts_share_in_any_script():
    def likeness(one, other):
        return (minhash.signature(one) == minhash.signature(other)).mean()

    han = "".join(chr(0x4E00 + code) for code in random.Random(0).choices(range(2000), k=600))
    assert likeness(prose(1), prose(1).upper().replace(" ", "\n")) == 1
    assert likeness(han, "新" + han[:300] + han[301:]) > minhash.SIMILAR
    assert 0.2 < likeness(prose(1) + prose(2), prose(1) + prose(3)) < 0.5


def test_selectors_apply_to_their_site_and_an_idle_one_warns(tmp_path):
    archive(tmp_path, docs=story(), news=story())
    sites = [{"urls": "*/docs", "keep": "footer p", "drop": ".gone"}]
    run_day(tmp_path, stages=STAGES, archives="in", strip={"sites": sites})
    found = sql(tmp_path / "lake", "select text[:6], selectors from articles order by url")
    assert found == [("© 2025", ["footer p"]), (STORY[0][:6], [])]
    said = sql(tmp_path / "lake", "select detail from runs where stage = 'strip'")
    assert "strip.sites[0].drop: '.gone' matched no page" in str(said)
    assert "footer" not in str(said)


def test_documents_get_rows_when_asked_and_the_manual_cuts_them_into_sections(tmp_path):
    notes = f"# Tides\n\n{STORY[0]}\n\n## Low water\n\n{STORY[1]}\n"
    record = warcs.response("http://coast.example/a.md", notes, headers=[("Content-Type", "text/markdown")])
    warcs.write(tmp_path / "in/a.warc.gz", record)
    run_day(tmp_path, stages=STAGES, archives="in")
    assert sql(tmp_path / "lake", "select count(*) from articles") == [(0,)]
    run_day(tmp_path, stages=STAGES, archives="in", strip={"documents": True})
    query = (ROOT / "docs/strip.md").read_text().partition("```sql\n")[2].partition("```")[0]
    assert sql(tmp_path / "lake", query) == [
        ("http://coast.example/a.md#tides", "Tides", STORY[0]),
        ("http://coast.example/a.md#low-water", "Tides > Low water", f"Low water\n{STORY[1]}"),
    ]
