"""What the person on call needs first: the state, its cause, what became of the data, and what to do."""

import shlex
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gleanery.explain.queries import shortened
from gleanery.explain.run import RunReport
from gleanery.lake.parquet import Row
from gleanery_jobs.gate.held import Held
from gleanery_jobs.gate.rulings import Remedy
from gleanery_jobs.web.cards import card, grid, prose
from gleanery_jobs.web.html import Content, Html, tag

HOLDS = 10

# From the gravest down.
_STATES = {"failed": ("Failed", "bad"), "held": ("Held back", "bad"), "started": ("Unfinished", "warn")}


class Hold(NamedTuple):
    stage: str
    held: Held
    values: list[Row]
    """Some of its values, beside the published ones."""


def state_of(report: RunReport) -> tuple[str, str]:
    """The day in a few words, and the tone in which to show them."""
    states = {event["state"] for event in report.events.values()}
    for state, said in _STATES.items():
        if state in states:
            return said
    if any(row["verdict"] == "warned" for row in report.drift):
        return "Published with drift", "warn"
    return ("Done, with warnings", "warn") if report.warnings else ("Done", "good")


def first_screen(report: RunReport, holds: Sequence[Hold], lake: str) -> Html:
    notices = [*_faults(report, lake), *_holds(report, holds, lake), *_warnings(report)]
    return tag(
        "div.first" if notices else "div", tag("div.notices", notices) if notices else None, _counts(report)
    )


def _faults(report: RunReport, lake: str) -> Iterator[Html]:
    for stage, event in report.events.items():
        if event["state"] in ("failed", "started"):
            word, tone = _STATES[event["state"]]
            cause = event["detail"] or "It is still running, or was stopped."
            fate = "The `_latest` views keep their earlier rows for this stage and for those that follow it."
            words = [
                "gleanery",
                "run",
                event["harvest_file"] or "HARVEST",
                "--lake",
                lake,
                "--date",
                str(report.day.date),
            ]
            remedy = Remedy("Once the cause is mended, run the day again", shlex.join(words))
            yield _notice(
                tone, f"{word}: {stage}", tag("p", prose(cause)), tag("p", prose(fate)), _commands([remedy])
            )


def _holds(report: RunReport, holds: Sequence[Hold], lake: str) -> Iterator[Html]:
    """A site's loss is one notice, though its host and its wrapper are both held for it."""
    losses = [hold for hold in holds[:HOLDS] if hold.held.ruling.is_loss]
    for own in filter(None, [losses, *([hold] for hold in holds[:HOLDS] if hold not in losses)]):
        rulings, first = [hold.held.ruling for hold in own], own[0]
        if first.held.ruling.is_loss:
            event = "lost most of its pages"
            fate = "The `_latest` views keep their last good rows, and `changes` shows nothing for them."
        else:
            event, waiting = (
                "drifted",
                sum(file.rows for files in first.held.files.values() for file in files),
            )
            fate = f"Its {waiting:,} new rows wait, and the `_latest` views keep the last good ones."
        approve = [
            "gleanery",
            "approve",
            lake,
            "--harvest",
            report.day.harvest,
            "--date",
            str(report.day.date),
        ]
        # Release 0.1 stored no remedies.
        remedies = first.held.remedies or [Remedy("See what waits", shlex.join([*approve, "--dry-run"]))]
        yield _notice(
            "bad",
            f"Held back: {', '.join(dict.fromkeys(hold.stage for hold in own))}",
            [
                tag("p", tag("b", f"{r.subject} {event}. "), prose("\n".join(r.findings)), dir="auto")
                for r in rulings
            ],
            tag("p", prose(f"{fate} All else was published.")),
            _commands(remedies),
            _values(first.values),
        )
    if more := holds[HOLDS:]:
        yield _notice(
            "bad", f"And {len(more):,} more", tag("p", ", ".join(h.held.ruling.subject for h in more))
        )


def _warnings(report: RunReport) -> Iterator[Html]:
    if warnings := report.warnings:
        yield _notice("warn", "Warnings", [tag("p", prose(warning), dir="auto") for warning in warnings])


def _counts(report: RunReport) -> Html:
    def cells(name: str, tonight: int | None, before: int | None) -> Content:
        has_fallen = 2 * (tonight or 0) < (before or 0) and name != "fetches without a page"
        shown = ["–" if count is None else f"{count:,}" for count in (tonight, before)]
        last = tag("td.number.quiet", shown[1]) if report.last_night else None
        return tag("td.name", name), tag("td.number.alarm" if has_fallen else "td.number", shown[0]), last

    header = ["", *(f"#{day}" for day in (report.day.date, report.last_night) if day)]
    rows = (cells(name, *counts) for name, counts in report.counts.items() if any(counts))
    return card("Counts", "beside the night before" if report.last_night else None, grid(header, rows))


def _values(values: list[Row]) -> Content:
    def cell(value: str | None) -> Html:
        return tag("td.name", shortened(value, 200), dir="auto") if value else tag("td.quiet", "nothing")

    rows = (
        [tag("td.name.quiet", v["url"]), tag("td", v["field"]), cell(v["published"]), cell(v["held"])]
        for v in values
    )
    return grid(("Page", "Field", "Published", "Held back"), rows) if values else None


def _commands(remedies: Sequence[Remedy]) -> Html:
    return tag(
        "ol.commands", (tag("li", f"{purpose}: ", tag("code", command)) for purpose, command in remedies)
    )


def _notice(tone: str, title: str, *content: Content) -> Html:
    return tag(f"div.notice.{tone}", tag("strong", title), *content)
