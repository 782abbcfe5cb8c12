"""The examples file and the wrapper file."""

import json
import pickle

import pytest

from gleanery import GleaneryError, Page, Wrapper, learn_wrapper
from support import ROOT
from support.lessons import ITEMS, site

RELEASED = ROOT / "tests/released/0.1"
ENTRY = {"page": "pages/é 0.html", "values": {"name": ["Tank engine"], "price": ["49,90 €"]}}
WRITTEN = json.dumps([ENTRY], indent=2, ensure_ascii=False)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "pages").mkdir()
    for number, page in enumerate(site("<h1>{0}</h1><p>{1}</p>")):
        (tmp_path / f"pages/é {number}.html").write_bytes(page.body)
    return tmp_path


def learned(folder, text, encoding="utf-8"):
    (folder / "examples.json").write_bytes(text.encode(encoding))
    return learn_wrapper(folder / "examples.json", [folder / "pages"])


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        pytest.param(WRITTEN.replace("\n", "\r\n"), "utf-8-sig", id="BOM and CRLF"),
        pytest.param(WRITTEN, "utf-16", id="UTF-16"),
        pytest.param(WRITTEN.replace("pages/", "pages\\\\"), "utf-8", id="a Windows path"),
        pytest.param(WRITTEN.replace('"page"', '"Page"'), "utf-8", id="a key in capitals"),
        pytest.param(json.dumps(ENTRY), "utf-8", id="one entry without a list"),
        pytest.param(json.dumps({"examples": [ENTRY]}), "utf-8", id="the long form"),
        pytest.param(
            json.dumps([ENTRY | {"values": {"name": "Tank engine", "price": 49.9}}]),
            "utf-8",
            id="bare values",
        ),
    ],
)
def test_examples_as_people_save_them(folder, text, encoding):
    values = learned(folder, text, encoding).extract((folder / "pages/é 3.html").read_bytes()).values
    assert values == {"name": [ITEMS[3][0]], "price": [ITEMS[3][1]]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (WRITTEN[:-3], r"line \d+, column \d+: not JSON"),
        ("[]", "gives no value"),
        ("7", "holds no examples"),
        (WRITTEN.replace('"values"', '"value"'), "did you mean `values`"),
        (WRITTEN.replace('"price"', '"name"'), "'name' stands twice"),
        (WRITTEN.replace("é 0", "gone"), "gone.html does not exist"),
        (json.dumps({"examples": [ENTRY], "fields": {"cost": {"type": "money"}}}), "names the field 'cost'"),
        ("[" * 100_000, "cannot be read"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_examples_file_is_explained(folder, text, message):
    with pytest.raises(GleaneryError, match=message):
        learned(folder, text)


def test_a_wrapper_keeps_its_examples_and_what_its_fields_looked_like(folder):
    learned(folder, WRITTEN).save(folder / "w.json")
    saved = json.loads((folder / "w.json").read_bytes())
    assert (saved["format"], saved["examples"]) == (1, [ENTRY])
    assert saved["fields"]["price"]["profile"]["shapes"] == {"9€": 1.0}
    assert pickle.loads(pickle.dumps(Wrapper.load(folder / "w.json"))) == learned(folder, WRITTEN)


def with_extractor(extractor, **more):
    return json.dumps({"format": 1, "fields": {"a": {"extractors": [extractor]}}, **more})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (WRITTEN, "is not a wrapper"),
        ('{"format": 2, "fields": {}}', "Upgrade gleanery"),
        (with_extractor({"kind": "python", "code": "1"}), "does not match any of the expected tags"),
        (with_extractor({"kind": "markup", "tag": "a", "take": "attribute"}), "`attribute` goes with"),
        (with_extractor({"kind": "tokens", "prefix": [], "suffix": []}, tree="text"), "at least 1 item"),
        (with_extractor({"kind": "json-ld", "path": "A.b"}, tree="/etc/tree.yaml"), "Name one of html"),
        (with_extractor({"kind": "json-ld", "path": "A.b"}, layout={"key": "b"}), "not a field"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_faulty_wrapper_is_explained(text, message):
    with pytest.raises(GleaneryError, match=message):
        Wrapper.from_json(text)


def test_a_wrapper_of_release_0_1_extracts_what_it_did():
    page = Page("https://depot.example/list/", (RELEASED / "wrapper-page.html").read_bytes())
    wrapper = Wrapper.load(RELEASED / "wrapper.json")
    assert {e.kind for field in wrapper.fields.values() for e in field.extractors} == {
        "markup",
        "json-ld",
        "tokens",
    }
    assert wrapper.extract(page).records == json.loads((RELEASED / "wrapper-records.json").read_bytes())
