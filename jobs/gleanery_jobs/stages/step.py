"""A user's step, as a stage. The user's code runs only in the sandbox, also when its columns are read."""

from contextlib import closing
from dataclasses import fields
from functools import cached_property, partial
from typing import Any

from gleanery.errors import UsageError
from gleanery.lake.parquet import Row
from gleanery.lake.stored import Stored
from gleanery.steps import Step
from gleanery.steps.watched import WatchedPage
from gleanery_jobs.engines.child import Child, ChildLost
from gleanery_jobs.framework.article_stage import ArticleStage
from gleanery_jobs.framework.page_stage import PageStage, opened
from gleanery_jobs.framework.row_stage import RowFunction, RowStage
from gleanery_jobs.framework.row_work import LOOKED_AT, RowsByTable
from gleanery_jobs.framework.run import Run
from gleanery_schemas.stages import STRIP, Declaration
from gleanery_schemas.table import Table
from gleanery_schemas.tables.steps import STEP_PREFIX

_IMPORT_SECONDS = 120
_tables: dict[tuple[str, str, str], Table] = {}


class _StepStage(RowStage):
    # The user needs the rejections to mend the step.
    publishes_crashes = True

    def check(self) -> None:
        table, stored = self.tables()[0], self.run.lake.log(self.name).table()
        if stored and stored.step_reads != table.step_reads:
            raise UsageError(f"{self.name} was made from {stored.step_reads}. Give the step another `table`.")
        self.run.lake.log(self.name).check(table, f"the step {self.step.code.location}")

    def tables(self) -> list[Table]:
        """The days of a backfill share one import."""
        if (key := (self.name, self.step.reads, self.step.made_by)) not in _tables:
            with closing(Child()) as child:
                try:
                    _tables[key] = child.call(
                        Step.table, self.step, self.run.limits._replace(seconds=_IMPORT_SECONDS)
                    )
                except ChildLost as lost:
                    raise UsageError(
                        f"The step {self.step.code.location} cannot be imported: {lost.args[1]}. "
                        "Let the file only define things, and do its work inside the function."
                    ) from None
        return [_tables[key]]

    def settings(self) -> object:
        return [self.step.made_by, self.step.reads]

    @cached_property
    def step(self) -> Step:
        return Step.of(next(s for s in self.run.harvest.steps if STEP_PREFIX + s.table == self.name))


class _OnPages(_StepStage, PageStage):
    def function(self) -> RowFunction:
        return partial(_on_page, self.step)


class _OnArticles(_StepStage, ArticleStage):
    def function(self) -> RowFunction:
        return partial(_on_article, self.step)


def step_stage(run: Run, declaration: Declaration) -> RowStage:
    return (_OnArticles if declaration.follows is STRIP else _OnPages)(run, declaration)


def _on_page(step: Step, stored: Stored) -> RowsByTable:
    rows = step(page := WatchedPage.of(*opened(stored)))
    return rows | {LOOKED_AT: [{"field": name} for name in sorted(page.looked_at)]}


def _on_article(step: Step, row: Row) -> RowsByTable:
    from gleanery.boilerplate.article import Article, ArticleBlock

    # Rows of release 0.1 have no sections, anchors or selectors.
    blocks = sorted(
        ArticleBlock(*(block[name] for name in ArticleBlock._fields)).placed(
            tuple(block.get("section") or ()), block.get("anchor")
        )
        for block in row["blocks"]
    )
    values: dict[str, Any] = {field.name: row.get(field.name) for field in fields(Article)}
    values |= {"blocks": tuple(blocks), "selectors": tuple(values["selectors"] or ())}
    return step(Article(**values))
