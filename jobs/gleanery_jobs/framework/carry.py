"""Give unchanged pages the rows that an earlier day made of them, without opening them."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from gleanery.lake.parquet import DataFile, count_rows, read_groups
from gleanery.lake.runs import Event, days_run, newest_events
from gleanery_jobs.engines.regroup import Group, Side, regroup
from gleanery_jobs.framework.copying import PAIRS, copy_rows
from gleanery_jobs.framework.selection import Selection
from gleanery_jobs.framework.stage import Output, Stage, digest
from gleanery_schemas.stages import INGEST
from gleanery_schemas.tables.ingest import PAGES

# Any page is looked for on the last few days, and a revisit, which is known to have an equal, on more.
_RECENT_DAYS, _MOST_DAYS = 3, 30
# Opening one page costs as much as looking through this many rows.
_ROWS_A_PAGE = 200
_RECORD = ("archive", "offset", "length", "warc_record_id")


@dataclass
class Carried:
    left: list[DataFile]
    """The rows of `pages` that are still to be done, in no order."""
    output: Output = field(default_factory=dict)
    pages: int = 0
    looked_at: set[str] = field(default_factory=set)
    sources: list[object] = field(default_factory=list)
    """What tells the earlier days that gave rows, as they were then."""


class _Day(NamedTuple):
    event: Event
    pages: list[DataFile]
    tables: Output


@dataclass(frozen=True)
class Carrier:
    stage: Stage
    selection: Selection
    basis: Callable[[Event], str]
    """Gives what the stage's rows depend on, for a day with this event of ingest."""
    schemas: Mapping[str, pa.Schema]
    emptied: Collection[str]

    def carry(self, pages: list[DataFile], scratch: str) -> Carried:
        run, carried = self.stage.run, Carried(pages)
        wanted = None
        for age, day in enumerate(self._earlier_days()):
            if wanted is None or age == _RECENT_DAYS:
                count = partial(_count, self.selection, age >= _RECENT_DAYS)
                wanted = sum(run.each_file(count, carried.left))
            if not wanted:
                break
            earlier = self._day(day)
            if earlier and count_rows(earlier.pages) <= wanted * _ROWS_A_PAGE + 10_000:
                # Another run may be replacing that day.
                with suppress(FileNotFoundError):
                    wanted = None if self._take(earlier, carried, f"{scratch}/{day}") else wanted
        return carried

    def recent_days(self) -> set[date]:
        """Those of the last few days that it can take rows from."""
        return set(filter(self._day, self._earlier_days()[:_RECENT_DAYS]))

    def _earlier_days(self) -> list[date]:
        run = self.stage.run
        days = [] if run.force else days_run(run.lake, run.harvest.name)
        return [day for day in reversed(days) if day < run.day][:_MOST_DAYS]

    def _day(self, day: date) -> _Day | None:
        """None unless the same settings made its rows, and all of those are still there."""
        lake, name = self.stage.run.lake, self.stage.run.harvest.name
        events, partition = newest_events(lake, name, day), self.stage.partition | {"harvest_date": day}
        event, ingest = events.get(self.stage.name), events.get(INGEST.name)
        if not (event and ingest and event.is_published and event.basis == self.basis(ingest)):
            return None
        tables = {table: lake.files(table, partition) for table in self.schemas}
        is_whole = all(count_rows(files) == event.row_counts.get(table, 0) for table, files in tables.items())
        earlier = _Day(event, lake.files(PAGES.name, partition), tables)
        return (
            earlier if is_whole and ingest.is_published and events == newest_events(lake, name, day) else None
        )

    def _take(self, earlier: _Day, carried: Carried, scratch: str) -> int:
        """Adds what this day can give, and counts the pages."""
        engine, looked_at = self.stage.run.engine, earlier.event.looked_at or []
        sides = [Side(files, PAGES.file_schema, "url") for files in (carried.left, earlier.pages)]
        matched = regroup(engine, sides, partial(_match, self.selection, looked_at), f"{scratch}/matched")
        if not count_rows(pairs := [own for own, _ in matched]):
            return 0
        copied = copy_rows(engine, pairs, earlier.tables, self.schemas, scratch, self.emptied)
        if taken := count_rows(pairs) - count_rows(copied.missed):
            carried.left = [others for _, others in matched if others.rows] + copied.missed
            for table, files in copied.output.items():
                carried.output.setdefault(table, []).extend(files)
            carried.pages += taken
            carried.looked_at.update(looked_at)
            carried.sources.append(digest([earlier.pages, earlier.tables]))
        return taken


def _count(selection: Selection, revisits_only: bool, file: DataFile) -> int:
    groups = read_groups([file], ["url", "status", "revisit", "media_type"])
    chosen = (pages.filter(pages["revisit"]) if revisits_only else pages for pages in groups)
    return sum(len(pages.filter(selection.mask(pages))) for pages in chosen)


def _match(selection: Selection, looked_at: list[str], group: Group) -> tuple[DataFile, DataFile]:
    """The pages that have an equal among the earlier ones, with its id, and the others."""
    pages, earlier = group.sides
    earlier = earlier.filter(selection.mask(earlier))
    places = pc.index_in(_content(pages, looked_at), _content(earlier, looked_at).combine_chunks())
    ids = pc.if_else(selection.mask(pages), earlier["page_id"].take(places), None)
    pairs = pages.append_column("source_id", ids).filter(ids.is_valid())
    return group.write(pairs, PAIRS), group.write(pages.filter(ids.is_null()), label="others")


def _content(pages: pa.Table, looked_at: list[str]) -> pa.ChunkedArray:
    """A text that is equal for two captures which the stage cannot tell apart."""

    def joined(*columns: pa.ChunkedArray) -> pa.ChunkedArray:
        texts = (column.cast(pa.string()) for column in columns)
        return pc.binary_join_element_wise(*texts, "\n", null_handling="replace")

    # The same record has the same headers. Release 0.1 kept no digest of them.
    record = joined(*pages.select(_RECORD).columns)
    headers = record if "headers" in looked_at else pc.coalesce(pages["header_digest"], record)
    others = [pages[name].cast(pa.int64()) for name in looked_at if name != "headers"]
    return joined(pages["digest"], headers, *others, pages["url_key"], pages["url"])
