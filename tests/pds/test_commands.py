import json
import re
import shlex

import pytest

from gleanery import Wrapper
from support import ROOT, gleanery, jsonl, warcs
from support.lessons import ITEMS, site


@pytest.fixture
def folder(tmp_path):
    layouts = {
        "old": "<h1>{0}</h1><p class=price>{1}</p><p>Maker: <i>{3}</i>\x1b[2J</p>",
        "new": "<main><h2 class=t>{0}</h2><div><strong>{1}</strong></div></main>",
    }
    for name, template in layouts.items():
        (tmp_path / name).mkdir()
        for number, page in enumerate(site(template)):
            (tmp_path / name / f"{number}.html").write_bytes(page.body)
    return tmp_path


def test_learn_extract_and_repair(folder):
    examples = ("name=Tank engine", "price=49.90", "maker=Ada Brandt", "era=Epoch III")
    learned = gleanery("learn", "old/0.html", *examples, "--pages", "old", "-o", "w.json", cwd=folder)
    assert re.search(r"price: money for the page\n +the text of <p> with the class price", learned.stdout)
    assert "1.html: 1 record" in learned.stdout and "0.html: 1 record" not in learned.stdout
    assert "era stays empty: 'Epoch III' is not on" in learned.stderr
    (row,) = jsonl("extract", "w.json", "old/1.html", cwd=folder)
    name, price, _, maker = ITEMS[1]
    assert row == {
        "url": (folder / "old/1.html").as_uri(),
        "values": {"name": [name], "price": [price], "maker": [maker], "era": []},
        "records": [{"name": name, "price": price, "maker": maker}],
    }

    repaired = gleanery("repair", "w.json", "new", "-o", "new.json", cwd=folder)
    assert "maker stays empty: it was not found" in repaired.stderr
    assert "name: text for the page" in repaired.stdout
    lines = gleanery("extract", "new.json", "new/1.html", "--format", "csv", cwd=folder).stdout.splitlines()
    assert lines == [
        "page_url,name,price,maker,era",
        f'{(folder / "new/1.html").as_uri()},{name},"{price}",,',
    ]


def test_page_text_does_not_steer_the_terminal(folder):
    wrapper = {
        "format": 1,
        "fields": {"all": {"repeats": True, "extractors": [{"kind": "markup", "tag": "p"}]}},
    }
    (folder / "w.json").write_text(json.dumps(wrapper))
    printed = gleanery("extract", "w.json", "old/0.html", cwd=folder).stdout
    assert "Ada Brandt" in printed and "\x1b" not in printed


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("learn old/0.html", 2, "Add some, such as price=49.90"),
        ("learn old/0.html name=Tank engine", 2, "'engine' is not FIELD=VALUE"),
        ("learn old/0.html 'name=Tank engin'", 1, "the nearest text is 'Tank engine'"),
        ("learn old/0.html name=Tank -o old/0.html", 2, "would overwrite"),
        ("learn old --auto", 1, "describe nothing"),
    ],
)
def test_a_mistake_is_explained_and_writes_nothing(folder, words, status, message):
    assert message in gleanery(*shlex.split(words), cwd=folder, status=status).stderr
    assert not (folder / "wrapper.json").exists()


def test_the_examples_of_the_pds_manual(tmp_path, monkeypatch, capsys):
    """Its files are saved, its commands run, and its program prints what it says."""
    manual = (ROOT / "docs/pds.md").read_text()
    for name, content in re.findall(r"`([\w.]+)`:\n\n```\w*\n(.*?)```", manual, re.S):
        (tmp_path / name).write_text(content)
    for command, printed in re.findall(
        r"^\$ gleanery (.*)\n((?:[^$`].*\n)*)", manual.replace("\\\n", ""), re.M
    ):
        assert (
            gleanery(*shlex.split(command), cwd=tmp_path)
            .stdout.replace(f"{tmp_path.as_uri()}/", "")
            .startswith(printed)
        )
    monkeypatch.chdir(tmp_path)
    (program,) = re.findall(r"```python\n(.*?)```", manual, re.S)
    exec(program, {})
    assert capsys.readouterr().out == program.rpartition("# ")[2]


def test_examples_find_their_pages_in_an_archive(tmp_path):
    shop = "https://shop.example/item"
    pages = [
        f"<html><h1>{name}</h1><p class=v>{price}</p><i>{scale}</i><a href=/{scale}>more</a>"
        for name, price, scale, _ in ITEMS
    ]
    records = [warcs.response(f"{shop}/{number}", html) for number, html in enumerate(pages)]
    warcs.write(
        tmp_path / "a.warc.gz",
        warcs.response("https://shop.example/", "<html><h1>Sleeping car</h1>"),
        *records,
    )
    words = ("a.warc.gz", "name=Sleeping car", f"{shop}/2", "scale=TT", "price=18.50", "--urls", "*/item/*")
    said = gleanery("learn", *words, "--type", "price=text", "--css", "url=a::attr(href)", cwd=tmp_path)
    assert "It finds 6 records on 6 pages" in said.stdout
    assert "'url' will be the column field_url" in said.stderr
    wrapper = Wrapper.load(tmp_path / "wrapper.json")
    assert [entry.page for entry in wrapper.spec.examples] == [f"{shop}/1", f"{shop}/2"]
    assert wrapper.fields["price"].type == "text"
    assert wrapper.extract(pages[3]).records == [
        {"name": "Snow plough", "scale": "H0e", "price": "64,95 €", "url": "/H0e"}
    ]
    failed = gleanery("learn", "a.warc.gz", "name=x", "--urls", "*/none/*", cwd=tmp_path, status=2)
    assert "no page whose URL matches */none/*" in failed.stderr
