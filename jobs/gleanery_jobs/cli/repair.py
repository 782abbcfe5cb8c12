"""`gleanery repair`: relearn a wrapper on a redesigned site."""

from typing import Annotated

import typer

from gleanery.errors import UsageError


def repair(
    wrapper: Annotated[str, typer.Argument(metavar="WRAPPER.json", help="The wrapper of the old layout.")],
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Pages in the new layout.")],
    output: Annotated[str, typer.Option("--output", "-o", help="Where to write the new wrapper.")],
    urls: Annotated[
        list[str] | None, typer.Option(metavar="PATTERN", help="Only pages whose URL matches, as */item/*.")
    ] = None,
) -> None:
    """Relearn a wrapper on redesigned pages, from what it remembers."""
    from gleanery import storage
    from gleanery.pds import Wrapper
    from gleanery.pds.learning.repair import repair_and_check
    from gleanery_jobs.cli.checkup import report

    if storage.locate(wrapper) == storage.locate(output):
        raise UsageError(f"{wrapper} is still needed for the old pages. Name another file with -o.")
    checkup = repair_and_check(Wrapper.load(wrapper), paths, urls=urls or [])
    checkup.wrapper.save(output)
    report(checkup, output)
