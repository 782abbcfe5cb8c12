"""What the person on call can do about a hold, as whole commands."""

import shlex

from gleanery import storage
from gleanery_jobs.framework.run import Run
from gleanery_jobs.gate.rulings import Remedy, Ruling


def remedies(run: Run, ruling: Ruling) -> list[Remedy]:
    """The safe ones come first, and `approve` last."""
    lake, which = run.lake.location, ["--harvest", run.harvest.name, "--date", str(run.day)]
    approve = ["gleanery", "approve", lake, *which]
    wrapper = next((entry.wrapper for entry in run.harvest.extract if entry.name == ruling.subject), None)
    found = []
    if ruling.example:
        found.append(
            Remedy("See what the site sent", shlex.join(["gleanery", "why", lake, ruling.example, *which]))
        )
    if not ruling.is_loss:
        found.append(Remedy("See the rows that wait", shlex.join([*approve, "--dry-run"])))
    if ruling.proposal and wrapper:
        copy = ["aws", "s3", "cp"] if storage.is_s3(ruling.proposal) or storage.is_s3(wrapper) else ["cp"]
        purpose = "If the sample.txt beside the relearned wrapper is right, take that wrapper"
        found.append(Remedy(purpose, shlex.join([*copy, ruling.proposal, wrapper])))
    fetches = bool(run.harvest.crawl) and (ruling.is_loss or not wrapper)
    if again := run.command(*["--force"] * fetches):
        cause = "the site or the harvest file" if ruling.is_loss or not wrapper else "the wrapper"
        found.append(Remedy(f"Once {cause} is mended, run the day again", again))
    purpose = (
        "Only if the pages are gone for good, accept that"
        if ruling.is_loss
        else "Only if the rows are right, publish them"
    )
    return [*found, Remedy(purpose, shlex.join(approve))]
