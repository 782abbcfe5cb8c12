"""Each stage, declared once. The catalog, the views, the DAG, `gc`, `why` and the report follow from this.

To add a stage, add it to `STAGES`, and write the class `Name` in the module `gleanery_jobs.stages.name`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from gleanery_schemas.captures import HTML, PDF, TEXT
from gleanery_schemas.table import Table
from gleanery_schemas.tables.books import BOOK_CONTENTS, BOOKS
from gleanery_schemas.tables.changes import PAST_ARTICLE_CHANGES, PAST_CHANGES, TRIMMED
from gleanery_schemas.tables.checks import CHECKS
from gleanery_schemas.tables.classify import CLASSIFICATIONS, LINKS
from gleanery_schemas.tables.crawl import FRONTIER
from gleanery_schemas.tables.duplicates import DUPLICATES, ORIGINAL_BANDS
from gleanery_schemas.tables.extract import ATTRIBUTES, RECORDS_PREFIX
from gleanery_schemas.tables.facts import FACT_VALUES, STRUCTURED_DATA, TABLE_OF_TYPE
from gleanery_schemas.tables.ingest import INPUTS, PAGES
from gleanery_schemas.tables.runs import REJECTIONS, RUNS
from gleanery_schemas.tables.senses import SENSES
from gleanery_schemas.tables.steps import STEP_PREFIX
from gleanery_schemas.tables.strip import ARTICLES, BLOCKS

if TYPE_CHECKING:
    from gleanery_schemas.harvest import Harvest


@dataclass(frozen=True)
class Declaration:
    name: str
    follows: "Declaration | None" = None
    tables: tuple[Table, ...] = ()
    """Those whose columns are fixed. `why` and the report show the first."""
    reads: tuple[str, ...] = ()
    """The media types of the pages that it reads."""
    is_on: Callable[["Harvest"], object] | None = None
    """Whether a harvest has it. With None, every harvest does."""
    fills: Callable[["Harvest"], list[str]] | None = None
    """The names of the tables that it fills, where those depend on the harvest."""
    prefix: str | None = None
    """What the names of its other tables start with. Users' files give those their columns."""
    gate: Literal["host", "wrapper"] | None = None
    """What the gate holds back as a whole, if it judges this stage."""

    def tables_of(self, harvest: "Harvest") -> list[str]:
        return self.fills(harvest) if self.fills else [table.name for table in self.tables]

    def owns(self, table: str) -> bool:
        """Whether this is one of its tables with rows about captures."""
        fixed = [own.name for own in self.tables if own.is_about_captures]
        is_step = self.name.startswith(STEP_PREFIX) and table == self.name
        return table in fixed or is_step or bool(self.prefix and table.startswith(self.prefix))

    @property
    def main_table(self) -> str:
        return self.tables[0].name if self.tables else self.name

    @property
    def lineage(self) -> list[str]:
        """The stages through which a page comes to this one, in order, and this one."""
        return [*(self.follows.lineage if self.follows else ()), self.name]


STAGES = [
    CRAWL := Declaration("crawl", None, (FRONTIER,), is_on=lambda harvest: harvest.crawl),
    INGEST := Declaration(
        "ingest",
        CRAWL,
        (PAGES, INPUTS),
        fills=lambda harvest: [PAGES.name, *[INPUTS.name] * bool(harvest.archives)],
    ),
    CLASSIFY := Declaration(
        "classify",
        INGEST,
        (CLASSIFICATIONS, LINKS),
        (HTML, PDF, TEXT),
        fills=lambda harvest: [CLASSIFICATIONS.name, *[LINKS.name] * bool(harvest.crawl or harvest.links)],
    ),
    STRIP := Declaration("strip", CLASSIFY, (ARTICLES, BLOCKS), (HTML,), gate="host"),
    EXTRACT := Declaration(
        "extract",
        CLASSIFY,
        (ATTRIBUTES,),
        (HTML, PDF, TEXT),
        is_on=lambda harvest: harvest.extract,
        fills=lambda harvest: [ATTRIBUTES.name, *dict.fromkeys(e.records_table for e in harvest.extract)],
        prefix=RECORDS_PREFIX,
        gate="wrapper",
    ),
    FACTS := Declaration(
        "facts",
        CLASSIFY,
        (FACT_VALUES, *TABLE_OF_TYPE.values(), STRUCTURED_DATA),
        (HTML,),
        is_on=lambda harvest: harvest.facts,
        gate="host",
    ),
    Declaration("books", CLASSIFY, (BOOKS, BOOK_CONTENTS), (PDF,)),
    Declaration("senses", STRIP, (SENSES,), STRIP.reads, is_on=lambda harvest: harvest.senses),
    Declaration(
        "duplicates",
        STRIP,
        (DUPLICATES, ORIGINAL_BANDS),
        STRIP.reads,
        is_on=lambda harvest: harvest.duplicates,
    ),
]

_OF_GC = (PAST_CHANGES, PAST_ARTICLE_CHANGES, TRIMMED)
TABLES = {
    table.name: table
    for table in (*(t for stage in STAGES for t in stage.tables), CHECKS, REJECTIONS, RUNS, *_OF_GC)
}
"""Every table whose columns are fixed."""


def step_declaration(table: str, reads: str | None) -> Declaration:
    """A user's step is a stage with the name of its table."""
    follows = STRIP if reads == ARTICLES.name else CLASSIFY
    return Declaration(table, follows, (), follows.reads, lambda _: True, lambda _: [table])


def stages_of(harvest: "Harvest") -> dict[str, Declaration]:
    """The stages that a harvest's settings call for, by name, each after the one that it follows."""
    ours = [stage for stage in STAGES if stage.is_on is None or stage.is_on(harvest)]
    steps = [step_declaration(STEP_PREFIX + step.table, step.reads) for step in harvest.steps]
    return {stage.name: stage for stage in ours + steps}


def owner_of(table: str, stages: Iterable[Declaration]) -> Declaration | None:
    """The stage that fills a table; None unless the table's rows are about captures."""
    return next((stage for stage in stages if stage.owns(table)), None)
