"""What each stage made of one capture: its rows, or the reason why there are none."""

from collections.abc import Iterator
from itertools import groupby

from gleanery.explain.queries import OF_DAY, HarvestDay, cause, counted, newest_events, rows, shortened
from gleanery.lake.parquet import Row
from gleanery.lake.sql import Database
from gleanery_schemas.captures import HTML, PDF
from gleanery_schemas.stages import CLASSIFY, INGEST, STRIP, Declaration
from gleanery_schemas.table import PAGE_KEY_NAMES
from gleanery_schemas.tables.extract import RECORDS_PREFIX

_VALUES = 3
_KEYWORDS = 6
_NOT_SHOWN = (*PAGE_KEY_NAMES, "produced_by", "harvest", "harvest_date")


class Staged:
    """`steps` comes first: it gathers `tables`, `obstacles` and `troubles`."""

    def __init__(self, database: Database, capture: Row) -> None:
        self._database, self._capture = database, capture
        self._day = HarvestDay(capture["harvest"], capture["harvest_date"])
        self._events = newest_events(database, self._day)
        self._is_relevant = True
        self.tables: list[str] = []
        """Those that hold something of what the page says."""
        self.obstacles: list[str] = []
        """What kept it out of the others."""
        self.troubles: list[str] = []
        """Obstacles that are the run's doing and not the page's."""

    def steps(self) -> Iterator[tuple[str, list[str]]]:
        rejections = self._rows("rejections", "stage, reason, detail", "stage, reason, detail")
        for stage in (stage for stage in self._database.stages if stage.name not in INGEST.lineage):
            would_read = stage is CLASSIFY or self._capture["media_type"] in stage.reads
            if (event := self._events.get(stage.name)) is None:
                if would_read and stage.is_on is None:
                    yield stage.name, self._troubled(f"{stage.name} has not run for {self._day.date}")
                continue
            refusals = [row for row in rejections if row["stage"] == stage.name]
            # A stage needs a method here only to say more than its rows do.
            own = getattr(self, f"_tell_{stage.name}", None)
            lines = own() if own else self._tables_of(stage, event)
            lines += [line for row in refusals for line in self._refused(row, event)]
            if lines := lines + (self._unfinished(event) if would_read else []) or self._not_read(stage):
                yield stage.name, lines
            if refusals and stage is CLASSIFY:
                return

    def _tables_of(self, stage: Declaration, event: Row) -> list[str]:
        lines = []
        for table in filter(stage.owns, event["row_counts"] or ()):
            if count := self._count(table):
                self.tables.append(table)
                first = {
                    n: v for n, v in self._rows(table, "*", "ALL LIMIT 1")[0].items() if n not in _NOT_SHOWN
                }
                lines += [f"{counted(count, 'row')} in {table}", *_facts(**first)]
        return lines

    def _refused(self, rejection: Row, event: Row) -> list[str]:
        if rejection["reason"] != "held":
            return self._stopped([cause(rejection)])
        self._troubled(f"{event['stage']} held its rows back")
        return (event["detail"] or cause(rejection)).splitlines()

    def _unfinished(self, event: Row) -> list[str]:
        stage = event["stage"]
        if event["state"] == "failed":
            return [*self._troubled(f"the last run of {stage} failed"), shortened(event["detail"] or "", 300)]
        return self._troubled(f"{stage} is running, or was stopped") if event["state"] == "started" else []

    def _troubled(self, trouble: str) -> list[str]:
        self.troubles.append(trouble)
        return self._stopped([trouble])

    def _rows(self, table: str, columns: str, order: str = "ALL") -> list[Row]:
        query = f'SELECT {columns} FROM "{table}" WHERE {OF_DAY} AND page_id = ? ORDER BY {order}'
        return rows(self._database, query, *self._day, self._capture["page_id"])

    def _count(self, table: str) -> int:
        return int(self._rows(table, "count(*) AS n")[0]["n"])

    def _stopped(self, obstacles: list[str]) -> list[str]:
        self.obstacles += obstacles
        return obstacles

    def _not_read(self, stage: Declaration) -> list[str]:
        media_type = self._capture["media_type"]
        if stage.gate == "wrapper":
            sort = "" if media_type == HTML else f", of those that read {media_type}"
            return [f"not read: the URL matches no wrapper's `urls`{sort}"]
        if STRIP.name in stage.lineage and media_type == HTML and not self._is_relevant:
            return ["not read, since the page is off the topic"]
        if stage is STRIP and media_type not in (HTML, PDF):
            return self._stopped([f"strip reads HTML, and this is {media_type}; see `strip.documents`"])
        return []

    def _tell_classify(self) -> list[str]:
        lines = []
        for row in self._rows("classifications", "language, score, threshold, relevant, labels, produced_by"):
            self._is_relevant = row["relevant"]
            if row["score"] is None:
                lines.append("relevant, since the harvest has no topic")
            else:
                score, threshold = _told_apart(row["score"], row["threshold"])
                if row["relevant"]:
                    lines.append(f"on the topic: its score {score} reaches the threshold {threshold}")
                else:
                    lines += self._stopped(
                        [f"off the topic: its score {score} is below the threshold {threshold}"]
                    )
            model = row["produced_by"] if row["score"] is not None else None
            lines += _facts(language=row["language"], labels=", ".join(row["labels"] or ()), model=model)
        return lines

    def _tell_strip(self) -> list[str]:
        lines = []
        for row in self._rows("articles", "has_content, reason, title, author, published, duplicate_of"):
            if row["has_content"]:
                self.tables.append("articles")
                title = f"“{shortened(row['title'])}”" if row["title"] else "without a title"
                lines.append(f"an article {title}, in {counted(self._count('blocks'), 'block')}")
            else:
                lines += self._stopped([f"the page has no content of its own ({row['reason']})"])
            lines += _facts(author=row["author"], published=row["published"])
            if row["duplicate_of"]:
                query = f"SELECT url FROM pages WHERE {OF_DAY} AND page_id = ?"
                originals = rows(self._database, query, *self._day, row["duplicate_of"])
                lines += [f"a copy of {original['url']}" for original in originals]
        return lines

    def _tell_duplicates(self) -> list[str]:
        query = "SELECT url FROM pages WHERE harvest = ? AND harvest_date = ? AND page_id = ?"
        return [
            f"a copy of {original['url']}, of {row['original_date']}"
            for row in self._rows("duplicates", "original_id, original_date")
            for original in rows(
                self._database, query, self._day[0], row["original_date"], row["original_id"]
            )
        ] or ["an original"] * bool(self._count("original_bands"))

    def _tell_extract(self) -> list[str]:
        lines = []
        values = self._rows("attributes", "wrapper, field, value", "wrapper, field, start_offset")
        for table in sorted(self._events["extract"]["row_counts"] or ()) if values else ():
            if table.startswith(RECORDS_PREFIX) and (records := self._count(table)):
                self.tables.append(table)
                lines.append(f"{counted(records, 'record')} in {table}")
        self.tables += ["attributes"] if values and not lines else []
        for (wrapper, field), group in groupby(values, lambda row: (row["wrapper"], row["field"])):
            texts = [f"“{shortened(row['value'], 60)}”" for row in group]
            more = f" and {len(texts) - _VALUES:,} more" if len(texts) > _VALUES else ""
            lines.append(f"{wrapper}.{field}: {', '.join(texts[:_VALUES])}{more}")
        return lines

    def _tell_books(self) -> list[str]:
        lines = []
        for row in self._rows("books", "is_book, title, authors, year, isbn13, page_count, needs_ocr"):
            self.tables.append("books")
            title = f" “{shortened(row['title'])}”" if row["title"] else ""
            lines.append(f"{'a book' if row['is_book'] else 'no book, but a PDF'}{title}")
            lines += _facts(
                authors=", ".join(row["authors"] or ()),
                year=row["year"],
                ISBN=row["isbn13"],
                pages=row["page_count"],
                contents=counted(self._count("book_contents"), "entry", "entries"),
            )
            lines += ["its front pages are images, which need OCR"] if row["needs_ocr"] else []
        return lines

    def _tell_senses(self) -> list[str]:
        found = self._rows("senses", "lemma, weight", "weight DESC, lemma")
        self.tables += ["senses"] if found else []
        first = ", ".join(list(dict.fromkeys(row["lemma"] for row in found))[:_KEYWORDS])
        return [f"{counted(len(found), 'keyword')}, led by {first}"] if found else []


def _told_apart(score: float, threshold: float) -> tuple[str, str]:
    """With as many digits as it takes to show which is the greater."""
    digits = next((n for n in range(2, 9) if f"{score:.{n}f}" != f"{threshold:.{n}f}"), 2)
    return f"{score:.{digits}f}", f"{threshold:.{digits}f}"


def _facts(**facts: object) -> list[str]:
    known = [
        f"{name}: {shortened(str(value))}" for name, value in facts.items() if value not in (None, "", [])
    ]
    return ["; ".join(known)] if known else []
