"""Senses: index each article by its keywords and their meanings."""

import pyarrow as pa

from gleanery.lake.parquet import DataFile, Row, read_slice, read_table, write_table
from gleanery_jobs.engines.regroup import DRIVER_ROWS, batched
from gleanery_jobs.stages.stage import Output, Stage
from gleanery_jobs.stages.units import Rows, write_units
from gleanery_schemas.table import PAGE_KEYS, Table
from gleanery_schemas.tables.runs import REJECTIONS
from gleanery_schemas.tables.senses import SENSES
from gleanery_schemas.tables.strip import ARTICLES

_UNIT_ARTICLES = 500
_SORTED_ROWS = 1_000_000
_KEYS = [column.name for column in PAGE_KEYS]


class Senses(Stage):
    name = "senses"

    def tables(self) -> list[Table]:
        return [SENSES]

    def produce(self, scratch: str) -> Output:
        units = [
            (file, start)
            for file in self.run.files(ARTICLES.name)
            for start in range(0, file.rows, _UNIT_ARTICLES)
        ]
        schemas = {table.name: table.file_schema for table in (SENSES, REJECTIONS)}
        output = write_units(self.run, self.name, _index, units, schemas, scratch)
        batches = batched(output[SENSES.name], lambda file: file.rows, _SORTED_ROWS)
        sorts = [(f"{scratch}/sorted-{number}.parquet", batch) for number, batch in enumerate(batches)]
        is_small = sum(file.rows for file in output[SENSES.name]) <= DRIVER_ROWS
        output[SENSES.name] = list(map(_sorted, sorts)) if is_small else self.run.engine.map(_sorted, sorts)
        return output


def _index(unit: tuple[DataFile, int]) -> Rows:
    file, start = unit
    columns = [*_KEYS, "has_content", "reason", "title", "text"]
    for articles in read_slice(file, start, start + _UNIT_ARTICLES, columns):
        for article in articles.to_pylist():
            keys = {name: article[name] for name in _KEYS}
            rows = index_rows(article) if article["has_content"] else []
            yield from ((SENSES.name, {**keys, **row}) for row in rows)
            if not rows:
                detail = f"it has no text to index ({article['reason'] or 'only stop words'})"
                yield REJECTIONS.name, {**keys, "reason": "no_keywords", "detail": detail}


def index_rows(article: Row) -> list[Row]:
    from gleanery.senses.keywords import keywords

    return [
        {
            "lemma": lemma,
            "sense": sense and sense.key,
            "synset": sense and sense.synset.name,
            "weight": weight,
            "confidence": confidence,
            "mentions": mentions,
            "produced_by": "wordnet-3.0" if sense else "plain",
        }
        for lemma, sense, weight, confidence, mentions in keywords(
            article["title"] or "", article["text"] or ""
        )
    ]


def _sorted(unit: tuple[str, list[DataFile]]) -> DataFile:
    """So that a search reads one row group of a file for each word."""
    location, files = unit
    rows: pa.Table = read_table(files, SENSES.file_schema)
    return write_table(location, rows.sort_by([("lemma", "ascending"), ("page_id", "ascending")]))
