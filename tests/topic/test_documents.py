import gzip
import json

import pytest

from gleanery.errors import UsageError
from gleanery.topic import Sample
from gleanery.topic.documents import read_labelled
from support import gleanery, jsonl
from support.subjects import html_of

ROWS = [{"text": "Un café", "labels": ["food"]}, {"text": "A train", "labels": []}]
CLEAN = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)
SAVED = {
    "bom and crlf": CLEAN.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "gzip": gzip.compress(CLEAN.encode()),
    "one array": json.dumps(ROWS, indent=2).encode(),
    "capitals, one label": CLEAN.replace("text", "Text")
    .replace('labels": ["food"]', 'Label": "food"')
    .encode(),
}


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.mark.parametrize("name", SAVED)
def test_documents_as_people_save_them(tmp_path, name):
    (path := tmp_path / "docs.jsonl").write_bytes(SAVED[name])
    assert read_labelled([str(path)], pytest.fail) == [Sample("Un café", labels=("food",)), Sample("A train")]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('{"text": "a"}', "line 3: a document has no `labels`"),
        ('{"body": "a", "labels": []}', "line 3: a document has no `text`, only: body, labels"),
        ('{"text": "a", "labels": [{}]}', "line 3: `labels` holds"),
        ('"a"', "line 3: it is no object"),
        ('{"text": ', "line 3 is not JSON"),
    ],
)
def test_a_bad_document_is_named_by_its_line(tmp_path, line, said):
    (path := tmp_path / "docs.jsonl").write_text(CLEAN + line)
    with pytest.raises(UsageError, match=said):
        read_labelled([str(path)], pytest.fail)


def test_folders_name_the_labels_of_their_pages(tmp_path):
    for label, name in [("sky", "planet"), ("metal", "metal"), ("metal", "planet"), ("irrelevant", "brand")]:
        (tmp_path / label).mkdir(exist_ok=True)
        (tmp_path / label / f"{name}.html").write_text(html_of(name))
    labels = {sample.title: sample.labels for sample in read_labelled([str(tmp_path)], pytest.fail)}
    assert labels == {
        "Mercury": ("metal", "sky"),
        "Working with mercury": ("metal",),
        "The Zorblatt kettle": (),
    }


def test_train_evaluate_and_classify(documents, tmp_path):
    model, tests = tmp_path / "m.model", documents(6, 2)
    gleanery("topic", "train", write(tmp_path / "train.jsonl", documents(30, 1)), "-o", model)
    scores = jsonl("topic", "evaluate", model, write(tmp_path / "test.jsonl", tests))
    assert [(row["label"], row["f"]) for row in scores] == [
        (n, 1) for n in ("food", "rail", "sky", "(micro)", "(macro)")
    ]
    (page := tmp_path / "planet.html").write_text(html_of("planet"))
    *rows, last = jsonl("classify", model, tmp_path / "test.jsonl", page)
    assert [(row["id"], row["labels"]) for row in rows] == [(test["id"], test["labels"]) for test in tests]
    assert (last["url"], last["labels"]) == (page.as_uri(), ["sky"])


def test_compare_trains_every_model(documents, tmp_path):
    train, test = write(tmp_path / "a.jsonl", documents(7, 1)), write(tmp_path / "b.jsonl", documents(9, 2))
    rows = jsonl("topic", "evaluate", "--compare", train, test)
    assert len({row["model"] for row in rows}) == 5
    assert all(row["f"] > 0.5 for row in rows)


def test_the_documents_are_never_overwritten(tmp_path):
    path = write(tmp_path / "docs.jsonl", ROWS)
    assert "another name" in gleanery("topic", "train", path, "-o", path, status=2).stderr
    assert json.loads(path.read_text().splitlines()[0]) == ROWS[0]
