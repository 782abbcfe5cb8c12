"""Facts: the items that each HTML page declares, and its products, recipes, job postings and events."""

from gleanery.facts.products.model import packaged_weights
from gleanery_jobs.framework.page_stage import PageFunction, PageStage
from gleanery_jobs.framework.stage import Output, Tally, digest
from gleanery_jobs.gate import Gate
from gleanery_jobs.gate.facts import judge_facts
from gleanery_jobs.stages.facts.rows import fact_rows


class Facts(PageStage):
    version = 1

    def settings(self) -> object:
        return digest(packaged_weights())

    def page_function(self) -> PageFunction:
        return fact_rows

    def review(self, output: Output, tally: Tally) -> Output:
        gate, made_by = Gate(self), f"facts@{digest([self.version, self.settings()])[:8]}"
        return gate.admit(output, judge_facts(self.run, output, made_by, gate.scratch), tally)
