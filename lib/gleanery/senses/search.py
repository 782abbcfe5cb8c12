"""Searches the sense index. It reads only the row groups that can hold a word, and runs no SQL."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from heapq import nsmallest
from typing import NamedTuple, TypeVar

import pyarrow as pa
import pyarrow.compute as pc

from gleanery.errors import UsageError
from gleanery.lake import DataFile, Lake, partition_of, reloading
from gleanery.lake.parquet import conform, opened
from gleanery.senses.query import Term
from gleanery.senses.snippet import snippet
from gleanery.senses.wordnet import Sense
from gleanery_schemas.tables.senses import SENSES
from gleanery_schemas.tables.strip import ARTICLES

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_TEXTS = ["url_key", "page_id", "lemma", "synset"]
_ROW = pa.schema(SENSES.file_schema.field(name) for name in (*_TEXTS, "weight", "confidence"))
_READERS = 8
_ARTICLES_AT_ONCE = 32


class IndexedCapture(NamedTuple):
    """Names a capture. The fields are in this order so that the newest capture is the greatest."""

    harvest_date: str
    harvest: str
    page_id: str


class Use(NamedTuple):
    """Holds a row of the index: one page's use of one keyword."""

    url_key: str
    capture: IndexedCapture
    lemma: str
    synset: str | None
    strength: float


class Result(NamedTuple):
    url: str
    title: str | None
    snippet: str
    score: float
    lemmas: list[str]
    senses: list[str]
    harvest: str
    harvest_date: str
    page_id: str


class IndexSearch:
    """Reads once what the terms can match, so that a sense can be chosen after its pages are counted."""

    def __init__(self, lake: Lake, terms: Sequence[Term], harvest: str | None = None) -> None:
        self._lake = lake
        lemmas = sorted({lemma for term in terms for lemma, _ in term.matches})
        self._uses = reloading(lambda: _gathered(partial(_uses, lemmas), _index_files(lake, harvest)))

    def pages_by_sense(self, term: Term) -> dict[Sense | None, int]:
        """Counts the pages of each sense. None stands for those that use the word with no sense."""
        pages = defaultdict[tuple[str, str | None], set[str]](set)
        for use in self._uses:
            pages[use.lemma, use.synset].add(use.url_key)

        def count(matches: Iterable[tuple[str, str | None]]) -> int:
            return len(set[str]().union(*(pages[match] for match in matches)))

        counts: dict[Sense | None, int] = {sense: count(term.only([sense]).matches) for sense in term.senses}
        return counts | ({None: plain} if (plain := count(term.only([], term.plain).matches)) else {})

    def results(self, terms: Sequence[Term], limit: int) -> tuple[int, list[Result]]:
        """Counts the pages that have all the terms, and gives the best, each as its newest such capture."""
        found = [self._best_uses(term) for term in terms]
        pages = dict(sorted(set(found[0]).intersection(*found[1:])))
        scores = {page: sum(best[page][0] for best in found) / len(terms) for page in pages.items()}
        top = nsmallest(limit, scores, key=lambda page: (-scores[page], page))
        articles = reloading(partial(self._articles, [capture for _, capture in top]))
        results = []
        for page in top:
            capture, uses = page[1], [best[page][1] for best in found]
            asked = [term.matches[use.lemma, use.synset][0] for term, use in zip(terms, uses, strict=True)]
            lemmas = [use.lemma for use in uses]
            # The index may be a moment behind a stage that is being redone.
            url, title, text = articles.get(capture.page_id, (page[0], None, ""))
            senses = [sense.key for sense in asked if sense]
            score = round(scores[page], 3)
            day, harvest, page_id = capture
            shown = snippet(text, lemmas)
            results.append(Result(url, title, shown, score, lemmas, senses, harvest, day, page_id))
        return len(pages), results

    def _best_uses(self, term: Term) -> dict[tuple[str, IndexedCapture], tuple[float, Use]]:
        best: dict[tuple[str, IndexedCapture], tuple[float, Use]] = {}
        for use in self._uses:
            if match := term.matches.get((use.lemma, use.synset)):
                page, score = (use.url_key, use.capture), use.strength * match[1]
                if page not in best or score > best[page][0]:
                    best[page] = score, use
        return best

    def _articles(self, captures: list[IndexedCapture]) -> dict[str, tuple[str, str | None, str]]:
        wanted = defaultdict[tuple[str, str], set[str]](set)
        for day, harvest, page_id in captures:
            wanted[day, harvest].add(page_id)
        files = self._lake.files(ARTICLES.name) if wanted else []
        units = [(file, ids) for file in files if (ids := wanted.get(_day_and_harvest(file)))]
        return dict(_gathered(_article, _gathered(_places, units)))


def _index_files(lake: Lake, harvest: str | None) -> list[DataFile]:
    files = lake.files(SENSES.name)
    if not files and lake.log(SENSES.name).table() is None:
        raise UsageError(
            f"The lake {lake.location} has no sense index. Set `senses: true` in the harvest file and run "
            "it; `gleanery backfill` indexes earlier days."
        )
    indexed = sorted({_day_and_harvest(file)[1] for file in files})
    if harvest and harvest not in indexed:
        raise UsageError(
            f"The harvest {harvest!r} has no sense index; `senses: true` builds one. "
            f"These have one: {', '.join(indexed) or 'none'}."
        )
    return [file for file in files if harvest in (None, _day_and_harvest(file)[1])]


def _uses(lemmas: list[str], file: DataFile) -> list[Use]:
    day, harvest = _day_and_harvest(file)
    uses, wanted = [], _strings(lemmas)
    with opened(file, coded=_TEXTS) as parquet:
        column = parquet.schema_arrow.get_field_index("lemma")
        for group in range(parquet.num_row_groups):
            known = parquet.metadata.row_group(group).column(column).statistics
            if known and known.has_min_max:
                first = bisect_left(lemmas, known.min)
                if first == len(lemmas) or lemmas[first] > known.max:
                    continue
            rows = parquet.read_row_group(group, _ROW.names, use_threads=False)
            rows = conform(rows.filter(pc.is_in(rows["lemma"], wanted)), _ROW)
            uses += [
                Use(key, IndexedCapture(day, harvest, page), lemma, synset, weight * (1 + (sure or 1)) / 2)
                for key, page, lemma, synset, weight, sure in zip(*rows.to_pydict().values(), strict=True)
            ]
    return uses


def _places(unit: tuple[DataFile, set[str]]) -> list[tuple[DataFile, int, list[int]]]:
    """Gives the row groups that hold these pages, each with the numbers of their rows."""
    file, ids = unit
    with opened(file) as parquet:
        groups = (
            parquet.read_row_group(n, ["page_id"], use_threads=False) for n in range(parquet.num_row_groups)
        )
        rows = [pc.indices_nonzero(pc.is_in(group["page_id"], _strings(ids))).to_pylist() for group in groups]
    return [(file, group, found) for group, found in enumerate(rows) if found]


def _article(place: tuple[DataFile, int, list[int]]) -> list[tuple[str, tuple[str, str | None, str]]]:
    file, group, rows = place
    found = []
    with opened(file) as parquet:
        columns = ["page_id", "url", "title", "text"]
        for number, batch in enumerate(
            parquet.iter_batches(_ARTICLES_AT_ONCE, [group], columns, use_threads=False)
        ):
            for row in rows:
                if row // _ARTICLES_AT_ONCE == number:
                    page_id, url, title, text = (c[row % _ARTICLES_AT_ONCE].as_py() for c in batch.columns)
                    found.append((page_id, (url, title, text or "")))
            if len(found) == len(rows):
                break
    return found


def _strings(values: Iterable[str]) -> pa.Array:
    return pa.array(list(values), pa.string())


def _gathered(read: Callable[[Item], list[Answer]], items: Sequence[Item]) -> list[Answer]:
    with ThreadPoolExecutor(_READERS) as threads:
        return [answer for answers in threads.map(read, items) for answer in answers]


def _day_and_harvest(file: DataFile) -> tuple[str, str]:
    partition = partition_of(file)
    return partition["harvest_date"], partition["harvest"]
