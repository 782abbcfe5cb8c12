"""Relearned wrappers, under `LAKE/_repairs/<harvest>/<wrapper>/`. The user's own file is never written."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from gleanery import storage
from gleanery.errors import GleaneryError, Rejected
from gleanery.gate.observe import Known
from gleanery.lake.stored import Stored, StoredPages
from gleanery.pds.wrapper import Wrapper
from gleanery_jobs.engines.sandbox import isolated
from gleanery_jobs.framework.run import Run
from gleanery_jobs.framework.stage import digest
from gleanery_jobs.gate.held import folder_name
from gleanery_jobs.gate.wrappers import PageSample

if TYPE_CHECKING:
    from gleanery.gate.relearn import Proposal

_PAGES = 60
_MOST_BYTES = 64 << 20
# Learning may take as long as this many pages.
_PATIENCE = 5


class Repairs:
    """Those of one version of the user's file: a change to that file sets them aside."""

    def __init__(self, run: Run, name: str, original: Wrapper) -> None:
        self._run, self._name = run, name
        self._folder = f"_repairs/{run.harvest.name}/{folder_name(name)}"
        self._in_use = f"{self._folder}/in-use/{original.digest}"
        self.saved: str | None = None
        """The location of tonight's proposal, once there is one."""

    def before_today(self) -> Wrapper | None:
        days = [day for day in self._days() if day < self._run.day]
        return self._load(max(days)) if days else None

    def of_today(self) -> Wrapper | None:
        return self._load(self._run.day) if self._run.day in self._days() else None

    def keep(self, wrapper: Wrapper) -> None:
        self._run.lake.check_leases()
        wrapper.save(f"{self._run.lake.home}/{self._in_use}/{self._run.day}.json")

    def save(self, proposal: "Proposal") -> str:
        """Gives the wrapper's location. It has the name of the user's file, so that it can take its place."""
        folder = f"{self._run.lake.home}/{self._folder}/{self._run.day}"
        proposal.wrapper.save(f"{folder}/{self._name}.json")
        storage.write_bytes(f"{folder}/sample.txt", proposal.sample.encode(errors="replace"))
        self.saved = f"{folder}/{self._name}.json"
        return self.saved

    def _days(self) -> list[date]:
        days = []
        if self._run.harvest.on_drift == "repair":
            for file in storage.list_files(f"{self._run.lake.location}/{self._in_use}"):
                with suppress(ValueError):
                    days.append(date.fromisoformat(file.location.rpartition("/")[2].removesuffix(".json")))
        return days

    def _load(self, day: date) -> Wrapper:
        return Wrapper.load(f"{self._run.lake.location}/{self._in_use}/{day}.json")


def relearned(unit: tuple[PageSample, Wrapper, Sequence[str]]) -> "Proposal | str":
    """A proposal, or the reason why there is none. A learner that fails or hangs costs only the proposal."""
    sample, wrapper, fields = unit
    pages, size = list[tuple[Stored, Known]](), 0
    with StoredPages(sample.lake) as archives:
        for page, known in sorted(sample.pages, key=lambda page: (not page[1], digest(page[0]["url_key"])))[
            :_PAGES
        ]:
            if (size := size + page["size"]) > _MOST_BYTES and pages:
                break
            with suppress(Rejected):
                pages.append((archives.fetch(page), known))
    limits = sample.limits._replace(seconds=_PATIENCE * sample.limits.seconds)
    try:
        return isolated(partial(_propose, wrapper, fields), pages, limits)
    except GleaneryError as error:
        return str(error).partition("\n")[0]


def _propose(wrapper: Wrapper, fields: Sequence[str], pages: list[tuple[Stored, Known]]) -> "Proposal":
    from gleanery.gate.relearn import propose

    return propose(wrapper, fields, [(stored.page(), known) for stored, known in pages])
