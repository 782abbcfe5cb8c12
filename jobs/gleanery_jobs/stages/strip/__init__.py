"""Strip: the main content of each relevant HTML page, and the role of each of its blocks."""

from importlib.metadata import version

from gleanery.boilerplate import Stripper
from gleanery_jobs.framework.page_stage import PageFunction, PageStage
from gleanery_jobs.framework.selection import Selection
from gleanery_jobs.framework.stage import Output, Tally
from gleanery_jobs.gate import Gate
from gleanery_jobs.gate.hosts import judge_hosts
from gleanery_jobs.stages.strip.duplicates import mark_duplicates
from gleanery_schemas.tables.strip import ARTICLES


class Strip(PageStage):
    version = 2

    def check(self) -> None:
        self._stripper()

    def settings(self) -> object:
        name = self._stripper().name
        return [name, version(name)] if name == "trafilatura" else name

    def selection(self) -> Selection:
        return Selection(relevant_only=True)

    def page_function(self) -> PageFunction:
        return self._stripper().rows

    def produce(self, scratch: str, tally: Tally) -> Output:
        output = super().produce(scratch, tally)
        articles = mark_duplicates(self.run.engine, output[ARTICLES.name], f"{scratch}/duplicates")
        return output | {ARTICLES.name: articles}

    def review(self, output: Output, tally: Tally) -> Output:
        gate = Gate(self)
        return gate.admit(output, judge_hosts(self.run, output[ARTICLES.name], gate.scratch), tally)

    def _stripper(self) -> Stripper:
        return Stripper.named(self.run.harvest.strip.method, self.run.harvest.strip.model)
