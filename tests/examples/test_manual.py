"""The commands and code of the README, the first walk and the examples run as they are written."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from support import EXAMPLES, ROOT, free_port, reference

PAGES = sorted([ROOT / "README.md", *ROOT.glob("docs/*.md"), *EXAMPLES.rglob("README.md")])


@pytest.fixture
def follow(tmp_path):
    """Runs the blocks of some Markdown in a copy of the examples, and gives what they print."""
    port = str(free_port())
    shutil.copytree(EXAMPLES, tmp_path / "examples", ignore=shutil.ignore_patterns("lake"))
    for file in (*tmp_path.rglob("*.yaml"), *tmp_path.rglob("*.py")):
        file.write_text(file.read_text().replace("8765", port))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "TMPDIR": str(tmp_path)}

    def run(language, code):
        words = ["bash", "-ec", code] if language == "sh" else [sys.executable, "-c", code]
        with open(tmp_path / "printed", "a") as printed:
            process = subprocess.Popen(words, cwd=tmp_path, env=env, stdout=printed, start_new_session=True)
        try:
            assert process.wait(900) == 0, code
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)

    def follow(markdown):
        for name, content in re.findall(r"Save this as `([\w.]+)`:\n\n```\w*\n(.*?)```", markdown, re.S):
            (tmp_path / name).write_text(content)
        for language, code in re.findall(r"^```(sh|python)\n(.*?)^```", markdown, re.M | re.S):
            run(language, code.replace("8765", port))
        return (tmp_path / "printed").read_text()

    return follow


def example(heading):
    return (EXAMPLES / "README.md").read_text().partition(f"## {heading}")[2].partition("\n## ")[0]


def test_the_readme(follow, tmp_path):
    printed = follow((ROOT / "README.md").read_text())
    assert re.search(r"The night train is coming back +2024-06-02", printed)
    assert "289.50" in printed
    assert "# The night train is coming back" in printed
    assert (tmp_path / "rail.yaml").exists()
    assert (tmp_path / "report.html").exists()


def test_the_walk_prints_what_it_shows_and_its_lake_can_be_queried(follow, tmp_path):
    walk = (ROOT / "docs/start.md").read_text()
    printed = [line.split() for line in follow(walk).splitlines()]
    shown = "".join(re.findall(r"^```text\n(.*?)^```", walk, re.M | re.S)).splitlines()
    assert shown and [line for line in shown if line.split() not in printed] == []

    printed = follow((ROOT / "docs/lake.md").read_text())
    assert re.search(r"Rack locomotive +┆ 199", printed)
    assert pq.read_table(tmp_path / "products.parquet").num_rows == 12
    assert "Tank engine, green" in (tmp_path / "articles.csv").read_text()


def test_the_demo(follow):
    printed = follow("```sh\npython examples/demo.py\n```")
    assert re.search(r"Express locomotive +289.5 +EUR", printed)
    assert re.search(r"Alpenbahnen +2016", printed)


@pytest.mark.slow
def test_several_shops(follow):
    printed = follow(example("Several shops, with no wrapper"))
    assert re.search(r"item/2 +availability +InStock +OutOfStock", printed)
    assert re.search(r"item/0 +price +149.90 +119.90", printed)
    assert re.search(r"B770 +147.9 +EUR +microdata\+page +2025-01-02", printed)


def test_the_pages_on_facts_and_wrappers(follow):
    page = (ROOT / "docs/facts.md").read_text()
    printed = follow(page)
    assert re.search(r"^```text\n(.*?)^```", page, re.M | re.S)[1] in printed
    assert "Express locomotive 289.50 page" in printed

    printed = follow((ROOT / "docs/extract.md").read_text().partition("## Repair")[0])
    assert "It finds 2 records on 1 page" in printed


def test_the_topical_corpus(follow, tmp_path):
    printed = follow(example("A topical corpus"))
    urls = [json.loads(line)["url"] for line in (tmp_path / "corpus.jsonl").read_text().splitlines()]
    assert any(url.endswith("rack-railways.html") for url in urls)
    assert not any("/leisure/" in url for url in urls)
    assert "restoring-a-locomotive.html" in printed


def test_the_slice_of_common_crawl(follow):
    printed = follow(example("A slice of Common Crawl"))
    assert re.search(r"by an index +2 +20 ", printed)
    assert re.search(r"bahn.example +10\s+www.alpen.example +10", printed)


def test_the_book_catalogue(follow, tmp_path):
    assert "Summer timetable of the Branch Line" in follow(example("A book catalogue"))
    assert (tmp_path / "books.bib").read_text().count("@book") == 4


@pytest.mark.parametrize("path", reference.generated(), ids=lambda path: path.name)
def test_generated_references_are_current(path):
    assert path.read_text() == reference.generated()[path], "run `make docs`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.S)
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in {re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings}
