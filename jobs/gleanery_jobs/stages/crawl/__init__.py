"""Crawl: spend the day's budget on the best of the frontier, and leave WARC files for ingest."""

import logging
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

from gleanery import storage
from gleanery.crawl.checkpoint import Checkpoint, Spent
from gleanery.crawl.render.chromium import NO_SANDBOX, find_chromium
from gleanery.errors import GleaneryError, UsageError
from gleanery.gate.losses import FEW_LOST
from gleanery.lake import DataFile
from gleanery_jobs.framework.crawl_files import archive_rounds, checkpoint_location, state_folder
from gleanery_jobs.framework.stage import Outcome, Stage, Tally, digest
from gleanery_jobs.framework.topic import harvest_topic, topic_version
from gleanery_jobs.gate.files import hosts_with_held_losses
from gleanery_schemas.harvest.crawl import CrawlSettings
from gleanery_schemas.table import Table
from gleanery_schemas.tables.crawl import FRONTIER

if TYPE_CHECKING:
    from gleanery_jobs.stages.crawl.rounds import Rounds

_log = logging.getLogger("gleanery")
# While these are unset, a day that release 0.1 crawled keeps its fingerprint.
_SINCE_0_1 = {"login", "render", "scroll"}
_TOLD = {
    "script_shell": "had next to nothing without scripts",
    "partly_rendered": "did not get all that was asked for in the browser",
    "render_failed": "failed in the browser",
}


class Crawl(Stage):
    def check(self) -> None:
        from gleanery.crawl.secrets import Secrets
        from gleanery_jobs.stages.crawl.backlinks import check_backlinks

        if not self.run.backfill:
            Secrets(self._settings)
            if self._settings.renders:
                find_chromium(f"`render: {self._settings.render}`")
            check_backlinks(self._settings)
            topic_version(self.run)

    def tables(self) -> list[Table]:
        return [FRONTIER]

    def execute(self) -> Outcome:
        run = self.run
        if run.backfill:
            return Outcome(self.name, "skipped", {}, "a backfill never fetches")
        with run.lake.lease(run.harvest.name, self.name):
            self.journal.sweep()
            run.lake.sweep(FRONTIER, run.partition)
            checkpoint = Checkpoint.read(checkpoint_location(run)) or self._first_checkpoint()
            self._sweep(checkpoint)
            newest, settings = self.journal.newest(), self._settings_digest()
            finished = newest is not None and newest.state == "done"
            if newest and finished and not run.force and newest.fingerprint in (None, settings):
                _log.info("the crawl of %s is done; --force fetches again, with a new budget", run.day)
                return Outcome(self.name, "skipped", newest.row_counts, newest.detail)
            # A day in the future was a slip, and must not stop the real nights.
            if str(run.day) < checkpoint.day <= str(datetime.now(UTC).date() + timedelta(1)):
                detail = f"the crawl has reached {checkpoint.day}, and an earlier day never fetches"
                _log.warning("%s. To fetch, run that day or a later one", detail)
                return Outcome(self.name, "skipped", {}, detail)
            with self.recorded(settings) as tally:
                interrupted = checkpoint.shards is not None
                if checkpoint.day != str(run.day) or (finished and run.force):
                    checkpoint = replace(checkpoint, day=str(run.day), spent=Spent(checkpoint.next_order))
                elif newest and newest.fingerprint != settings:
                    checkpoint.spent.retry_order = checkpoint.next_order
                self._crawl(checkpoint, interrupted, tally)
        return Outcome(self.name, tally.state, tally.row_counts, tally.detail)

    def _settings_digest(self) -> str:
        """Of what a user may correct to get more pages. Secrets stay out of it."""
        settings = self._settings
        chosen = settings.model_dump(exclude={"headers", "cookies", "proxy", "contact", *_SINCE_0_1})
        chosen |= settings.model_dump(
            include=_SINCE_0_1, exclude={"login": {"fields"}}, exclude_defaults=True
        )
        named = [
            {host: sorted(own) for host, own in given.items()}
            for given in (settings.headers, settings.cookies)
        ]
        return digest([chosen, named, self.run.limits])

    def _crawl(self, checkpoint: Checkpoint, interrupted: bool, tally: Tally) -> None:
        from gleanery_jobs.stages.crawl.backlinks import with_backlinks
        from gleanery_jobs.stages.crawl.rounds import Rounds

        run, settings, spent = self.run, self._settings, checkpoint.spent
        topic = harvest_topic(run)
        rounds = Rounds(
            run, settings, topic, checkpoint, self._frontier(checkpoint), hosts_with_held_losses(run)
        )
        first_round, was_spent = checkpoint.round, rounds.limit_reached
        if interrupted or (run.harvest.topic and run.harvest.topic.example_urls):
            rounds.hold_back()
        run.progress(self.name, spent.pages, settings.max_pages)
        for _visits in with_backlinks(run, settings, rounds, topic):
            run.progress(self.name, spent.pages, settings.max_pages)
        tally.row_counts[FRONTIER.name] = rounds.shards.rows
        self._warn_of_budget(rounds, was_spent, tally)
        self._warn_of_scripts(rounds, tally)
        run.lake.replace(FRONTIER, run.partition, rounds.shards.files)
        # Where a site turns away many pages that we had, the gate has the word.
        nothing_answered = spent.seed_failure and not (spent.seeds_answered or spent.pages)
        has_failed = nothing_answered and spent.known_refused < FEW_LOST
        checkpoint.shards = None
        if nothing_answered:
            checkpoint.spent = Spent(checkpoint.next_order)
        checkpoint.write(checkpoint_location(run))
        self._sweep(checkpoint)
        if has_failed:
            archives = archive_rounds(run, str(run.day))
            storage.delete(location for location, number in archives.items() if number > first_round)
            raise GleaneryError(
                f"No seed answered with a page: {spent.seed_failure}. Mend that and run again."
            )
        if spent.seed_failure and not spent.seeds_answered:
            tally.warn(f"no seed answered with a page: {spent.seed_failure}")
        run.progress(self.name, spent.pages, spent.pages)

    def _warn_of_budget(self, rounds: "Rounds", was_spent: str | None, tally: Tally) -> None:
        from gleanery.crawl.due import Turn

        if was_spent:
            tally.warn(f"the day's `{was_spent}` is spent, so nothing was fetched. Raise it, or pass --force")
        elif (limit := rounds.limit_reached) and self._settings.revisit == "always":
            due = rounds.shortlist().due
            if left := due[Turn.URGENT]:
                said = f"left {left:,} URLs unvisited; raise `{limit}`. They go first next time"
                tally.warn(f"`revisit: always` {said}")
            if due[Turn.NEW] and not rounds.new_pages:
                said = f"so {due[Turn.NEW]:,} new URLs will never be fetched. Raise `{limit}`"
                tally.warn(f"`revisit: always` spends the whole budget on known pages, {said}")

    def _warn_of_scripts(self, rounds: "Rounds", tally: Tally) -> None:
        if rounds.lacks_sandbox:
            tally.warn(NO_SANDBOX)
        for reason, said in _TOLD.items():
            if count := rounds.reasons[reason]:
                pages, first = f"{count:,} page{'s' * (count > 1)}", rounds.examples[reason]
                tally.warn(f"{pages} {said} (`{reason}`), such as {first['url_key']}: {first['detail']}")

    def _frontier(self, checkpoint: Checkpoint) -> list[DataFile]:
        lake = self.run.lake
        if checkpoint.shards is None:
            return lake.files(FRONTIER.name, {"harvest": self.run.harvest.name})
        return [DataFile(f"{lake.location}/{path}", size, rows) for path, size, rows in checkpoint.shards]

    def _first_checkpoint(self) -> Checkpoint:
        """Counts on from what the lake holds, in case the checkpoint was deleted."""
        from gleanery.crawl.columns import numbers
        from gleanery.lake.parquet import read_groups

        groups = read_groups(self._frontier(Checkpoint()), ["fetch_order"])
        order = max((int(numbers(group["fetch_order"]).max()) for group in groups), default=0)
        last_round = max(archive_rounds(self.run, str(self.run.day)).values(), default=0)
        return Checkpoint(round=last_round, next_order=order + 1)

    def _sweep(self, checkpoint: Checkpoint) -> None:
        """Deletes what no committed round needs."""
        if checkpoint.day:
            archives = archive_rounds(self.run, checkpoint.day)
            storage.delete(location for location, number in archives.items() if number > checkpoint.round)
        folder, kept = state_folder(self.run), {file.location for file in self._frontier(checkpoint)}
        storage.delete(f.location for f in storage.list_files(f"{folder}/shards") if f.location not in kept)
        # A kill leaves the draft of a checkpoint in a folder of its own.
        for name in storage.list_folders(folder):
            if name == "scratch" or name.startswith(storage.DRAFT):
                storage.delete_folder(f"{folder}/{name}")

    @property
    def _settings(self) -> CrawlSettings:
        if self.run.harvest.crawl is None:
            raise UsageError("This harvest has no `crawl` section. Add one with `seeds`.")
        return self.run.harvest.crawl
