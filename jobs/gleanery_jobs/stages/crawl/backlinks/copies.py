"""Pages that other harvests hold: they are judged where they lie, and copied if they are on the topic."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from gleanery import storage
from gleanery.archive.write import Response, WarcWriter, payload_digest
from gleanery.crawl import schedule
from gleanery.crawl.frontier import VISITS
from gleanery.errors import Rejected
from gleanery.lake.parquet import DataFile, Row, Slice, to_arrow, write_table
from gleanery.lake.stored import Stored, StoredPages
from gleanery.page import Page
from gleanery.page.urls import host_of
from gleanery_jobs.engines.child import Limits
from gleanery_jobs.engines.sandbox import isolated
from gleanery_jobs.framework.run import Run
from gleanery_jobs.stages.crawl.backlinks.joins import DEPTH, IN_LINKS, VIA

if TYPE_CHECKING:
    from gleanery.topic import TopicModel

Answer = TypeVar("Answer")

BATCH_PAGES = 500
_LOST = ("input_missing", "input_changed")


@dataclass(frozen=True)
class LakePages:
    """Reads pages of the lake on a worker, each within the harvest's limits."""

    lake: str
    limits: Limits

    @classmethod
    def of(cls, run: Run) -> "LakePages":
        return cls(run.lake.location, run.limits)

    def read(
        self, pages: Iterable[Row], function: Callable[[Stored], Answer]
    ) -> Iterator[tuple[Row, Answer | Rejected]]:
        with StoredPages(self.lake) as archives:
            for page in pages:
                try:
                    yield page, isolated(function, archives.fetch(page), self.limits)
                except Rejected as rejected:
                    yield page, rejected


class Batch(NamedTuple):
    pages: Slice
    archive: str
    """Relative to the lake."""
    scratch: str


class Taken(NamedTuple):
    relevant: DataFile
    """As the frontier is to know them, so that they are revisited in time and not fetched today."""
    lost: DataFile
    """Their archive is gone or has changed, so they must be fetched after all."""


@dataclass(frozen=True)
class Taker:
    pages: LakePages
    topic: bytes | None
    day: date

    def __call__(self, batch: Batch) -> Taken:
        relevant, lost, warc = list[Row](), list[Row](), None
        with ExitStack() as stack:
            for row, answer in self.pages.read(batch.pages.rows(), _IfRelevant(self.topic)):
                if isinstance(answer, Rejected):
                    lost += [row] * (answer.reason in _LOST and is_on_the_web(row))
                elif answer:
                    if warc is None:
                        path = stack.enter_context(storage.writing(f"{self.pages.lake}/{batch.archive}"))
                        warc = WarcWriter(stack.enter_context(path.open("wb")), {"software": "gleanery"})
                    relevant.append(self._copy(row, *answer, warc) | {"archive": batch.archive})
        return Taken(
            write_table(f"{batch.scratch}-relevant", to_arrow(relevant, VISITS)),
            write_table(f"{batch.scratch}-lost", to_arrow(lost, IN_LINKS)),
        )

    def _copy(self, link: Row, page: Page, score: float | None, warc: WarcWriter) -> dict[str, object]:
        # A loose file has no capture time, and a WARC record needs one.
        at, digest = page.fetched_at or datetime.combine(self.day, time(), UTC), payload_digest(page.body)
        warc.response(Response(page.url, at, 200, "OK", tuple(page.headers.items()), page.body), digest)
        return {
            **{name: link[name] for name in ("url", "url_key", "anchor")},
            "via": VIA,
            "found_on": link["target"],
            "found_date": self.day,
            "depth": DEPTH,
            "host": host_of(link["url_key"]),
            "listing": False,
            "failures": 0,
            "state": "fetched",
            "relevant": True,
            "score": score,
            "captured_at": at,
            "warc_digest": digest,
            "fetch_date": self.day,
            "revisit_days": schedule.FIRST_DAYS,
            "next_visit": schedule.later(self.day, schedule.FIRST_DAYS),
        }


def is_on_the_web(page: Row) -> bool:
    return bool(page["url"].lower().startswith(("http://", "https://")))


@dataclass(frozen=True)
class _IfRelevant:
    topic: bytes | None

    def __call__(self, stored: Stored) -> tuple[Page, float | None] | None:
        page = stored.page()
        score, relevant = self._model.judge(page)[:2] if self._model else (None, True)
        return (page, score) if relevant else None

    @cached_property
    def _model(self) -> "TopicModel | None":
        from gleanery.topic import TopicModel

        return TopicModel.from_bytes(self.topic) if self.topic else None
