"""Duplicates: the articles that repeat an earlier one, of this day or of any before it."""

import shlex
from datetime import date

from gleanery.lake import DataFile
from gleanery.lake.delta import day_of
from gleanery.lake.runs import newest_events
from gleanery.lake.summary import signature
from gleanery_jobs.framework.stage import Output, Stage, Tally
from gleanery_jobs.stages.duplicates.search import find_duplicates
from gleanery_schemas.tables.duplicates import DUPLICATES, ORIGINAL_BANDS
from gleanery_schemas.tables.strip import ARTICLES


class Duplicates(Stage):
    may_lose_rows = True

    def settings(self) -> object:
        run = self.run
        return signature(run.lake, run.harvest.name, ORIGINAL_BANDS.name, str(run.day - date.resolution))

    def produce(self, scratch: str, tally: Tally) -> Output:
        self._warn_of_other_days(tally)
        earlier = [file for file in self._files(ORIGINAL_BANDS.name) if day_of(file) < str(self.run.day)]
        return find_duplicates(self.run, earlier, scratch)

    def _warn_of_other_days(self, tally: Tally) -> None:
        run, searched = self.run, self._days(ORIGINAL_BANDS.name) | self._days(DUPLICATES.name)
        missed = [
            day
            for day in sorted(self._days(ARTICLES.name) - searched)
            if day < run.day and self.name not in newest_events(run.lake, run.harvest.name, day)
        ]
        later = sorted(day for day in searched if day > (run.last_day or run.day))
        if missed:
            said = f"{len(missed):,} earlier days were never searched, so copies of their articles are missed"
            tally.warn(f"{said}. {self._remedy(missed[0], max([run.day, *later]))}")
        elif later and run.day == (run.last_day or run.day):
            said = f"`duplicates` of {len(later):,} later days do not know of this day's articles"
            tally.warn(f"{said}. {self._remedy(later[0], later[-1])}")

    def _remedy(self, first: date, last: date) -> str:
        words = ["gleanery", "backfill", self.run.file or "HARVEST", "--from", str(first), "--to", str(last)]
        return f"Run: {shlex.join(words)}"

    def _days(self, table: str) -> set[date]:
        return {date.fromisoformat(day_of(file)) for file in self._files(table)}

    def _files(self, table: str) -> list[DataFile]:
        return self.run.lake.files(table, {"harvest": self.run.harvest.name})
