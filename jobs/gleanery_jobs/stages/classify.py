"""Classify: each page's language and relevance, and its links. It explains every page that is not read."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from gleanery.page import HTML, Page
from gleanery.page.detectors import detect
from gleanery.page.language import language_of
from gleanery_jobs.framework.page_stage import PageFunction, PageStage
from gleanery_jobs.framework.row_work import RowsByTable
from gleanery_jobs.framework.selection import Selection
from gleanery_jobs.framework.stage import Outcome
from gleanery_jobs.framework.topic import archive_examples, kept_topic, take_up_searches, topic_version
from gleanery_schemas.captures import MARKDOWN
from gleanery_schemas.tables.classify import CLASSIFICATIONS, LINKS

if TYPE_CHECKING:
    from gleanery.topic import TopicModel


class Classify(PageStage):
    version = 2

    def check(self) -> None:
        topic_version(self.run)

    def settings(self) -> object:
        return [topic_version(self.run), self._keeps_links, detect.__name__, *self._more_types]

    def selection(self) -> Selection:
        return Selection((*self.declaration.reads, *self._more_types), explains_the_rest=True)

    def page_function(self) -> PageFunction:
        return _Judge(kept_topic(self.run), self._keeps_links)

    def execute(self) -> Outcome:
        if not self.run.harvest.crawl:
            take_up_searches(self.run)
        archive_examples(self.run)
        return super().execute()

    @property
    def _more_types(self) -> tuple[str, ...]:
        return MARKDOWN if self.run.harvest.strip.documents else ()

    @property
    def _keeps_links(self) -> bool:
        return LINKS in self.tables()


@dataclass(frozen=True)
class _Judge:
    topic: "TopicModel | None"
    keeps_links: bool

    def __call__(self, page: Page) -> RowsByTable:
        row: dict[str, object] = {
            "language": language_of(page),
            "relevant": True,
            "labels": [],
            "produced_by": "no-topic",
        }
        document = None
        if self.topic:
            from gleanery.page.blocks import cut
            from gleanery.page.parse import shared_tree
            from gleanery.topic import Sample

            document = cut(shared_tree(page)) if page.media_type == HTML else None
            row |= self.topic.judge(Sample.of(page, document))._asdict()
            row |= {"threshold": self.topic.threshold, "produced_by": self.topic.name}
        if not (self.keeps_links and page.media_type == HTML):
            return {CLASSIFICATIONS.name: [row]}
        from gleanery.page.link_rows import link_rows

        return {CLASSIFICATIONS.name: [row], LINKS.name: link_rows(page, document)}
