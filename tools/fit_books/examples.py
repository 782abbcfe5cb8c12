"""The books that the model learns from: labelled ones, altered copies of them, and composed ones."""

import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from score_books import answers, company, edition, isbn13, load, person, plain

from gleanery.books.describe import describe
from gleanery.books.file import BookFile, Sheet, from_text, sheet_of_text
from gleanery.books.fitting import Answered, Marker
from gleanery.books.pdf import open_pdf
from gleanery.books.rules import rules_with
from support.books import ISBNS, as_pdf, as_text, pages_of
from tools.fit_books.fitting import NEARLY

STYLES = Path(__file__).parents[2] / "tests" / "books" / "styles"

Gold = dict[str, Any]


class Example(NamedTuple):
    file: BookFile
    gold: Gold
    weight: float = 1

    def grade(self, field: str, value: str) -> float | None:
        gold = self.gold
        if field == "is_book" and field in gold:
            return value == str(gold[field]).lower()
        if field not in gold or not (gold.get("is_book") or gold.get("title")):
            return None
        if field == "isbns":
            return value in {isbn13(one["isbn"]) for one in gold[field]} if value else not gold[field]
        right = answers(gold, field)
        if field in ("authors", "editors"):
            return set(map(person, value.splitlines())) in [set(map(person, names or ())) for names in right]
        key = {"publisher": company, "edition": edition}.get(field, plain)
        if key(value) in map(key, right):
            if "file" not in gold and plain(value) != plain(gold[field]):
                return 0.5  # A composed style also settles whether the legal form is part of the name.
            # Silence is accepted for some books that name a publisher, but the name is better.
            return 1 if value or not gold[field] else 0.5
        wholes = {plain(title) + plain(gold.get("subtitle")) for title in right}
        # Plain text seldom shows where a subtitle starts.
        return (0.5 if self.file.front[0].width else NEARLY) * (field == "title" and plain(value) in wholes)

    def answered(self) -> list[Answered]:
        marker = Marker(self.grade, lambda question: [0] * len(question.proposals) + [1])
        describe(self.file, rules_with(), marker)
        return [one._replace(weight=self.weight) for one in marker.answered]


def labelled(folder: Path) -> dict[str, Example]:
    """Reads the PDFs of `gold.jsonl` and the texts of `text.jsonl.gz`."""
    found = {
        name: Example(_parsed((folder / "pdf" / name).read_bytes()), gold)
        for name, gold in load(str(folder / "gold.jsonl")).items()
    }
    for name, gold in load(str(folder / "text.jsonl.gz")).items():
        texts = {page["page"]: page["text"] for page in gold["pages"]}
        found[name] = Example(from_text("\f".join(texts.get(n + 1, "") for n in range(max(texts)))), gold)
    return found


def with_copies(example: Example) -> Iterator[Example]:
    """Yields a PDF, and copies without its metadata, without its text and without its type sizes."""
    yield example
    file = example.file
    if file.front[0].width:
        bare = replace(file, info={}, xmp={})
        if file.info.get("Title") or file.info.get("Author"):
            yield Example(bare, example.gold, 0.4)
            blank = tuple(replace(one, lines=()) for one in file.front)
            known: Gold = {
                name: example.gold[name]
                for name in ("file", "title", "subtitle", "accept")
                if name in example.gold
            }
            yield Example(replace(file, front=blank, back=()), known, 0.3)
        front, back = (
            tuple(sheet_of_text(one.number, one.text) for one in part) for part in (file.front, file.back)
        )
        yield Example(replace(bare, front=front, back=back), example.gold, 0.3)


def composed() -> Iterator[Example]:
    """Yields the styles of the tests, as PDF and as text. Their lengths are made to vary."""
    lengths = random.Random(0)
    for path in sorted(STYLES.glob("*.yaml")):
        for case in yaml.safe_load(path.read_bytes()).values():
            gold = {
                name: case.get(name) for name in ("title", "subtitle", "publisher", "year", "edition", "doi")
            }
            gold |= {role: case[role].split("; ") if role in case else [] for role in ("authors", "editors")}
            gold["isbns"] = [{"isbn": ISBNS[one[0]]} for one in case.get("isbns", "").split(", ") if one]
            gold["is_book"] = case.get("is_book", True)
            pages = pages_of(case["pages"], body_pages=16) + pages_of(case.get("back", ""))
            files = [_parsed(as_pdf(pages, case.get("info"), invariant=True))]
            files += [] if case.get("needs_layout") else [from_text(as_text(pages).decode())]
            for file in files:
                may_be_short = gold["isbns"] or not gold["is_book"]
                length = lengths.randint(
                    10 if may_be_short else 24, lengths.choice((40, 500 if gold["is_book"] else 40))
                )
                yield Example(replace(file, page_count=length, sheet=_blank), gold, 0.5)
            if not gold["isbns"]:
                yield from _no_books(pages[0], lengths)


def _no_books(first_page: str, lengths: random.Random) -> Iterator[Example]:
    """Yields a leaflet and slides that start with a book's first page."""
    leaflet = [first_page, *pages_of("", body_pages=lengths.randint(0, 3))[1:]]
    licence = ["14| © 2019 Marian Oakhollow\n14| This work is licensed under CC BY 4.0."] * lengths.randint(
        0, 1
    )
    slides = [first_page, *licence, *["24b| Signals\n18| Red means stop\n18| Green means go"] * 20]
    yield Example(_parsed(as_pdf(leaflet)), {"is_book": False}, 0.3)
    file = _parsed(as_pdf(slides, pagesize=(720, 405)))
    yield Example(replace(file, page_count=lengths.randint(21, 250)), {"is_book": False}, 0.5)


def _blank(number: int) -> Sheet:
    return Sheet(number, ())


def _parsed(data: bytes) -> BookFile:
    """Gives the first and last pages, which outlive the open PDF. Other pages matter only to the contents."""
    with open_pdf(data) as (file, _):
        return replace(file, sheet=_blank, label=lambda number: "")
