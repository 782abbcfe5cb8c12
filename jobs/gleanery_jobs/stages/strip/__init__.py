"""Strip: the main content of each relevant page, and the role of each of its blocks."""

from functools import partial
from importlib.metadata import version

from gleanery.boilerplate import Stripper
from gleanery.boilerplate.selectors import Selectors, Site
from gleanery.lake.parquet import DataFile, count_rows, read_groups
from gleanery.page.urls import url_pattern
from gleanery_jobs.framework.page_stage import PageFunction, PageStage
from gleanery_jobs.framework.selection import Selection
from gleanery_jobs.framework.stage import Output, Tally
from gleanery_jobs.gate import Gate
from gleanery_jobs.gate.hosts import judge_hosts
from gleanery_jobs.stages.strip.duplicates import mark_duplicates
from gleanery_schemas.captures import DOCUMENTS, HTML
from gleanery_schemas.tables.strip import ARTICLES


class Strip(PageStage):
    version = 3
    not_carried = ("articles.duplicate_of",)  # It depends on the day's other pages.
    changes_the_tree = True

    def check(self) -> None:
        self._stripper()

    def settings(self) -> object:
        name = self._stripper().name
        chosen = self.run.harvest.strip.model_dump(exclude={"method", "model"})
        return [name, name == "trafilatura" and version(name), chosen]

    def selection(self) -> Selection:
        return Selection(
            (HTML, *DOCUMENTS) if self.run.harvest.strip.documents else (HTML,),
            relevant_only=bool(self.run.harvest.topic),
        )

    def page_function(self) -> PageFunction:
        return self._stripper().rows

    def produce(self, scratch: str, tally: Tally) -> Output:
        output = super().produce(scratch, tally)
        self._warn_of_idle_selectors(output[ARTICLES.name], tally)
        articles = mark_duplicates(self.run.engine, output[ARTICLES.name], f"{scratch}/duplicates")
        return output | {ARTICLES.name: articles}

    def review(self, output: Output, tally: Tally) -> Output:
        gate = Gate(self)
        return gate.admit(output, judge_hosts(self.run, output[ARTICLES.name], gate.scratch), tally)

    def _stripper(self) -> Stripper:
        own = self.run.harvest.strip
        return Stripper.named(own.method, own.model, self._sites(), own.images)

    def _sites(self) -> list[Site]:
        sites = self.run.harvest.strip.sites
        return [Site(tuple(site.urls), Selectors(tuple(site.keep), tuple(site.drop))) for site in sites]

    def _warn_of_idle_selectors(self, articles: list[DataFile], tally: Tally) -> None:
        if not (sites := self._sites()) or not count_rows(articles):
            return
        seen = set().union(*self.run.each_file(partial(_matched, sites), articles))
        for number, (urls, selectors) in enumerate(sites):
            cause = "Compare it with their markup" if (number, "") in seen else "No page has such a URL"
            for name, own in selectors._asdict().items():
                for selector in (selector for selector in own if (number, selector) not in seen):
                    place = f"strip.sites[{number}].{name}"
                    tally.warn(f"{place}: {selector!r} matched no page of {', '.join(urls)}. {cause}.")


def _matched(sites: list[Site], articles: DataFile) -> set[tuple[int, str]]:
    """Gives each site's number with the selectors that matched on its pages, and with "" if it has pages."""
    patterns = [url_pattern(site.urls) for site in sites]
    rows = (row for group in read_groups([articles], ["url", "selectors"]) for row in group.to_pylist())
    return {
        (number, selector)
        for row in rows
        for number, pattern in enumerate(patterns)
        if pattern.match(row["url"])
        for selector in ("", *row["selectors"])
    }
