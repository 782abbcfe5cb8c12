"""Classify: each page's language and relevance, and its links. It explains every page that is not read."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from gleanery.lake.parquet import Row
from gleanery.page import HTML, PDF, TEXT, Page
from gleanery.page.language import language_of
from gleanery_jobs.stages.harvest_topic import archive_examples, kept_topic, take_up_searches, topic_version
from gleanery_jobs.stages.page_stage import PageFunction, PageStage
from gleanery_jobs.stages.selection import Selection
from gleanery_jobs.stages.stage import Outcome
from gleanery_schemas.table import Table
from gleanery_schemas.tables.classify import CLASSIFICATIONS, LINKS

if TYPE_CHECKING:
    from gleanery.page.blocks import Document
    from gleanery.topic import TopicModel


class Classify(PageStage):
    name = "classify"

    def check(self) -> None:
        topic_version(self.run)

    def tables(self) -> list[Table]:
        return [CLASSIFICATIONS, LINKS] if self._keeps_links else [CLASSIFICATIONS]

    def settings(self) -> object:
        return [topic_version(self.run), self._keeps_links]

    def selection(self) -> Selection:
        return Selection((HTML, PDF, TEXT), explains_the_rest=True)

    def page_function(self) -> PageFunction:
        return _Judge(kept_topic(self.run), self._keeps_links)

    def execute(self) -> Outcome:
        if not self.run.harvest.crawl:
            take_up_searches(self.run)
        archive_examples(self.run)
        return super().execute()

    @property
    def _keeps_links(self) -> bool:
        return bool(self.run.harvest.crawl or self.run.harvest.links)


@dataclass(frozen=True)
class _Judge:
    topic: "TopicModel | None"
    keeps_links: bool

    def __call__(self, page: Page) -> dict[str, list[Row]]:
        row: dict[str, object] = {
            "language": language_of(page),
            "relevant": True,
            "labels": [],
            "produced_by": "no-topic",
        }
        document = None
        if self.topic:
            from gleanery.page.blocks import read_document
            from gleanery.topic import Sample

            document = read_document(page) if page.media_type == HTML else None
            row |= self.topic.judge(Sample.of(page, document))._asdict()
            row |= {"threshold": self.topic.threshold, "produced_by": self.topic.name}
        links = link_rows(page, document) if self.keeps_links and page.media_type == HTML else []
        return {CLASSIFICATIONS.name: [row], LINKS.name: links}


def link_rows(page: Page, document: "Document | None" = None) -> list[Row]:
    """A link that the page repeats with the same text is one row."""
    from gleanery.page.links import page_links
    from gleanery.page.urls import key_of_resolved

    links = dict.fromkeys((link.url, link.anchor) for link in page_links(page, document).links)
    return [{"target": url, "target_key": key_of_resolved(url), "anchor": anchor} for url, anchor in links]
