"""Where a crawl keeps its files, and which of its archives are committed."""

import re

from gleanery import storage
from gleanery.crawl.checkpoint import Checkpoint
from gleanery_jobs.framework.run import Run

_ARCHIVE = re.compile(r"/round-(\d+)-\w+\.warc\.gz$")


def crawled_archives(run: Run) -> list[str]:
    """The committed WARC files of the run's harvest and day, in the order of their rounds."""
    checkpoint = Checkpoint.read(checkpoint_location(run))
    rounds = archive_rounds(run, str(run.day))
    if checkpoint and checkpoint.day == str(run.day):
        return [location for location, number in rounds.items() if number <= checkpoint.round]
    return list(rounds)


def archive_rounds(run: Run, day: str) -> dict[str, int]:
    """The round of each of a day's archives, committed or not."""
    locations = sorted(file.location for file in storage.list_files(_archives(run, day)))
    return {location: int(found[1]) for location in locations if (found := _ARCHIVE.search(location))}


def archive_location(run: Run, round_number: int, part: object) -> str:
    return f"{_archives(run, str(run.day))}/round-{round_number:07}-{part}.warc.gz"


def state_folder(run: Run) -> str:
    return f"{run.lake.location}/_crawl/{run.harvest.name}"


def checkpoint_location(run: Run) -> str:
    return f"{state_folder(run)}/checkpoint.json"


def _archives(run: Run, day: str) -> str:
    return f"{run.lake.location}/archive/{run.harvest.name}/{day}"
