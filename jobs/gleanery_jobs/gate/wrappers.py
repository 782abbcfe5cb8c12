"""The gate of the extract stage: each field of each wrapper."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import NamedTuple

from gleanery.errors import Rejected
from gleanery.gate.drift import FEW_PAGES, NIGHTS, baseline, field_drift
from gleanery.gate.observe import Known, Look, as_taught, look_at, sum_up
from gleanery.gate.summary import Summary
from gleanery.lake.parquet import Row
from gleanery.lake.stored import Stored, StoredPages
from gleanery.pds.entry import WrapperEntry
from gleanery.pds.wrapper import Wrapper
from gleanery_jobs.engines.child import Limits
from gleanery_jobs.engines.sandbox import isolated
from gleanery_jobs.framework.run import Run
from gleanery_jobs.framework.selection import Selection
from gleanery_jobs.framework.stage import digest
from gleanery_jobs.gate.files import checks_by_day, checks_of
from gleanery_jobs.gate.known import known_values
from gleanery_jobs.gate.samples import sample_pages
from gleanery_schemas.stages import EXTRACT

# Small nights may fill this many places, so that a few of them do not push the full ones out.
_MOST_NIGHTS = 30


@dataclass(frozen=True)
class PageSample:
    """Some of tonight's pages, each with the values that its URL had before. A worker reads their bytes."""

    lake: str
    limits: Limits
    pages: list[tuple[Row, Known]]

    def summed_up(self, wrapper: Wrapper) -> dict[str, Summary]:
        looks, look = [], partial(_look, wrapper)
        with StoredPages(self.lake) as archives:
            for page, known in self.pages:
                # The stage has given such a page a reason of its own.
                with suppress(Rejected):
                    looks.append(isolated(look, (archives.fetch(page), known), self.limits))
        summaries, captures = (
            sum_up(wrapper, looks),
            digest(sorted(page["page_id"] for page, _ in self.pages)),
        )
        for summary in summaries.values():
            summary.sample = captures
        return summaries


class History(NamedTuple):
    nights: dict[date, dict[str, Summary]]
    """The recent published ones, the newest first."""
    today: list[Row]
    """The checks that an earlier run of this day left."""
    last: list[Row]
    """The newest checks: today's, or else the last night's."""


class Case:
    """One wrapper on one night."""

    def __init__(self, run: Run, entry: WrapperEntry, history: History) -> None:
        self.entry, self.history = entry, history
        pages = sample_pages(run, Selection(entry.wrapper.media_types, entry.urls.match))
        days = list(history.nights)[:NIGHTS]
        known = known_values(run, entry.name, [page["url_key"] for page in pages], days)
        self.sample = PageSample(
            run.lake.location, run.limits, [(page, known.get(page["url_key"], {})) for page in pages]
        )

    def nights(self, field: str) -> list[Summary]:
        nights = [night[field] for night in self.history.nights.values() if field in night]
        return baseline(nights, as_taught(self.entry.wrapper.fields[field]))

    def findings(self, tonight: dict[str, Summary]) -> dict[str, list[str]]:
        """For the fields that drifted."""
        return {
            name: found for name, own in tonight.items() if (found := field_drift(own, self.nights(name)))
        }

    def is_answer(self, field: str, tonight: Summary) -> bool:
        """Whether the field was taught anew after a hold, and does what it was taught."""
        held = [
            Summary.from_row(c).rule
            for c in self.history.last
            if (c["field"], c["verdict"]) == (field, "held")
        ]
        taught = as_taught(self.entry.wrapper.fields[field])
        is_new = bool(held) and held[0] != tonight.rule
        return (
            is_new
            and bool(tonight.counts["filled"])
            and not field_drift(tonight.without("compared"), [taught])
        )


def histories(run: Run, names: Sequence[str]) -> dict[str, History]:
    found = {name: History({}, [], []) for name in names}
    for day, files in checks_by_day(run, EXTRACT.name).items():
        if not (wanted := [name for name in names if not _is_enough(found[name])]):
            break
        for name, checks in checks_of(run, wanted, files).items():
            nights, today, last = found[name]
            if day == run.day:
                today += checks
            if checks[0]["pages"]:
                last += [] if last else checks
                if day < run.day and checks[0]["verdict"] != "held":
                    nights[day] = {check["field"]: Summary.from_row(check) for check in checks}
    return found


def _is_enough(history: History) -> bool:
    sizes = [max(field.counts["pages"] for field in night.values()) for night in history.nights.values()]
    return len(sizes) >= _MOST_NIGHTS or sum(size >= FEW_PAGES for size in sizes) >= NIGHTS


def _look(wrapper: Wrapper, given: tuple[Stored, Known]) -> Look:
    return look_at(wrapper, given[0].page(), given[1])
