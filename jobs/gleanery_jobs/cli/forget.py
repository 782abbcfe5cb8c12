"""`gleanery forget`: erase URLs from a lake for good."""

import re
import sys
import uuid
from collections.abc import Collection
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from gleanery.errors import UsageError
from gleanery_jobs.cli.options import LakeArgument
from gleanery_jobs.cli.terminal import print_table, printable, warn

if TYPE_CHECKING:
    from gleanery_jobs.forget.survey import Survey

_SHOWN_URLS = 10


def forget(
    lake: LakeArgument,
    pattern: Annotated[
        str, typer.Argument(metavar="PATTERN", help="A whole URL, in which * stands for any text.")
    ],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would be erased.")] = False,
    everything: Annotated[
        bool, typer.Option("--everything", help="Allow a pattern that matches every page.")
    ] = False,
) -> None:
    """Erase URLs from a lake, and never fetch or ingest them again."""
    from gleanery.lake import Lake
    from gleanery.lake.forgotten import Forgotten
    from gleanery_jobs.engines.local import LocalEngine
    from gleanery_jobs.forget import Erasure

    _check(pattern := pattern.strip())
    where = Lake.existing(lake)
    before = Forgotten.read(where.location)
    if others := [other for other in before.unfinished if other != pattern]:
        warn(f"the erasing of {', '.join(others)} was stopped, and is finished together with this one")
    with closing(LocalEngine()) as engine:
        erasure = Erasure(where, engine, [*others, pattern])
        found = erasure.survey()
        found.holders.update(before.holders)
        _show(found, pattern, pattern in before.patterns)
        for archive in erasure.archives.damaged:
            warn(f"{archive} is damaged. What cannot be read of it is not erased, and may hold these pages")
        if dry_run:
            return
        anything = [f"{scheme}://{uuid.uuid4()}/{uuid.uuid4()}" for scheme in ("http", "https")]
        is_everything = found.is_every_page or any(map(Forgotten([pattern]).has, anything))
        if is_everything and not everything and pattern not in before.patterns:
            raise UsageError(f"{pattern!r} matches every page. If you do mean that, add --everything.")
        if not yes:
            _ask()
        where.check_writable()
        erasure.carry_out(found.holders)
    print(printable(f"\n{pattern} is forgotten."))


def _check(pattern: str) -> None:
    if not pattern:
        raise UsageError("The pattern is empty. Name a URL; a variable may be unset.")
    if not re.match(r"\*|[a-z][a-z0-9]*(?:://|:?\*)", pattern, re.I):
        meant = f"file://{pattern}" if pattern.startswith("/") else f"*://{pattern}"
        raise UsageError(
            f"A pattern must match the whole URL, so {pattern!r} matches none. Did you mean {meant!r}?"
        )


def _show(found: "Survey", pattern: str, is_known: bool) -> None:
    if found.counts:
        print_table(("to be erased from", "count"), found.counts.items())
    elif not is_known:
        warn(f"no row or record matches {pattern!r}. It must match the whole URL; * stands for any text")
    _list("The captures are of these URLs:", found.urls, _SHOWN_URLS)
    if found.revisits:
        print(f"\nRevisits of other URLs that have the same body, which stays for them: {found.revisits:,}")
    said = "These files are yours, and are not touched. They still hold the pages:"
    _list(said, found.holders, len(found.holders))


def _list(heading: str, lines: Collection[str], most: int) -> None:
    if lines:
        more = [f"and {len(lines) - most:,} more"] if len(lines) > most else []
        print(printable("\n  ".join([f"\n{heading}", *sorted(lines)[:most], *more])))


def _ask() -> None:
    if not sys.stdin.isatty():
        raise UsageError("Nothing was erased, since there is no terminal on which to ask. Add --yes.")
    typer.confirm("\nErase them for good? This cannot be undone", abort=True, err=True)
