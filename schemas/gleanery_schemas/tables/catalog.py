"""Every table whose columns are fixed, and the stage that fills it."""

from gleanery_schemas.tables.books import BOOK_CONTENTS, BOOKS
from gleanery_schemas.tables.checks import CHECKS
from gleanery_schemas.tables.classify import CLASSIFICATIONS, LINKS
from gleanery_schemas.tables.crawl import FRONTIER
from gleanery_schemas.tables.extract import ATTRIBUTES
from gleanery_schemas.tables.ingest import INPUTS, PAGES
from gleanery_schemas.tables.runs import REJECTIONS, RUNS
from gleanery_schemas.tables.senses import SENSES
from gleanery_schemas.tables.strip import ARTICLES, BLOCKS

RECORDS_PREFIX = "records_"

_OF_PAGES = {
    "ingest": (PAGES,),
    "classify": (CLASSIFICATIONS, LINKS),
    "strip": (ARTICLES, BLOCKS),
    "extract": (ATTRIBUTES,),
    "books": (BOOKS, BOOK_CONTENTS),
    "senses": (SENSES,),
}
_STAGES = {table.name: stage for stage, tables in _OF_PAGES.items() for table in tables}

TABLES = {
    table.name: table
    for tables in (*_OF_PAGES.values(), (FRONTIER, INPUTS, CHECKS, REJECTIONS, RUNS))
    for table in tables
}


def stage_of(table: str) -> str | None:
    """None for a table whose rows are not about one capture each."""
    return "extract" if table.startswith(RECORDS_PREFIX) else _STAGES.get(table)
