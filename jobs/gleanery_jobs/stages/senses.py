"""Senses: index each article by its keywords and their meanings."""

from gleanery.errors import Rejected
from gleanery.lake.parquet import DataFile, Row, count_rows, read_table, write_table
from gleanery_jobs.engines import fit_for
from gleanery_jobs.engines.regroup import batched
from gleanery_jobs.framework.article_stage import ArticleStage
from gleanery_jobs.framework.row_stage import RowFunction
from gleanery_jobs.framework.row_work import RowsByTable
from gleanery_jobs.framework.stage import Output, Tally
from gleanery_schemas.tables.senses import SENSES

_SORTED_ROWS = 1_000_000


class Senses(ArticleStage):
    version = 2
    columns = ("has_content", "reason", "title", "text")

    def function(self) -> RowFunction:
        return _index

    def produce(self, scratch: str, tally: Tally) -> Output:
        output = super().produce(scratch, tally)
        batches = batched(output[SENSES.name], lambda file: file.rows, _SORTED_ROWS)
        sorts = [(f"{scratch}/sorted-{number}.parquet", batch) for number, batch in enumerate(batches)]
        engine = fit_for(count_rows(output[SENSES.name]), self.run.engine)
        return output | {SENSES.name: engine.map(_sorted, sorts)}


def _index(article: Row) -> RowsByTable:
    if rows := index_rows(article) if article["has_content"] else []:
        return {SENSES.name: rows}
    raise Rejected("no_keywords", f"it has no text to index ({article['reason'] or 'only stop words'})")


def index_rows(article: Row) -> list[Row]:
    from gleanery.senses.keywords import all_words

    keywords, others = all_words(article["title"] or "", article["text"] or "")
    return [
        {
            "lemma": lemma,
            "sense": sense and sense.key,
            "synset": sense and sense.synset.name,
            "weight": weight,
            "confidence": confidence,
            "mentions": mentions,
            "produced_by": "wordnet-3.0" if sense else rule,
        }
        for rule, own in (("plain", keywords), ("word", others))
        for lemma, sense, weight, confidence, mentions in own
    ]


def _sorted(unit: tuple[str, list[DataFile]]) -> DataFile:
    """So that a search reads one row group of a file for each word."""
    location, files = unit
    rows = read_table(files, SENSES.file_schema)
    return write_table(location, rows.sort_by([("lemma", "ascending"), ("page_id", "ascending")]))
