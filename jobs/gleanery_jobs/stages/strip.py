"""Strip: the main content of each relevant HTML page, and the role of each of its blocks."""

from importlib.metadata import version

from gleanery.boilerplate import Stripper
from gleanery_jobs.stages.duplicates import mark_duplicates
from gleanery_jobs.stages.gate.hosts import HostGate
from gleanery_jobs.stages.page_stage import PageFunction
from gleanery_jobs.stages.selection import Selection
from gleanery_jobs.stages.stage import Output
from gleanery_schemas.table import Table
from gleanery_schemas.tables.strip import ARTICLES, BLOCKS


class Strip(HostGate):
    name = "strip"

    def check(self) -> None:
        self._stripper()

    def tables(self) -> list[Table]:
        return [ARTICLES, BLOCKS]

    def settings(self) -> object:
        name = self._stripper().name
        return [name, version(name)] if name == "trafilatura" else name

    def selection(self) -> Selection:
        return Selection(relevant_only=True)

    def page_function(self) -> PageFunction:
        return self._stripper().rows

    def produce(self, scratch: str) -> Output:
        output = super().produce(scratch)
        articles = mark_duplicates(self.run.engine, output[ARTICLES.name], f"{scratch}/duplicates")
        return output | {ARTICLES.name: articles}

    def _stripper(self) -> Stripper:
        return Stripper.named(self.run.harvest.strip.method, self.run.harvest.strip.model)
