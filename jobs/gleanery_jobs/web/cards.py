"""The parts from which the report is made."""

import re
from collections.abc import Iterable, Sequence

from gleanery_jobs.web.html import Content, Html, tag


def card(title: str, note: str | None, content: Html, kind: str = "") -> Html:
    heading = tag("div.heading", tag("h2", title), tag("span.quiet", note) if note else None)
    return tag(f"section.card.{kind}", heading, tag("div.scrolls", content), aria_label=title)


def grid(header: Sequence[str], rows: Iterable[Content]) -> Html:
    """A `#` before a column's name aligns it with numbers."""
    heads = (
        tag("th.number" if name[:1] == "#" else "th", name.removeprefix("#"), scope="col") for name in header
    )
    return tag("table", tag("thead", tag("tr", heads)), tag("tbody", (tag("tr", row) for row in rows)))


def numbers(*counts: int) -> list[Html]:
    return [tag("td.number" if count else "td.number.quiet", f"{count:,}") for count in counts]


def prose(text: str) -> Content:
    """A message, in which backquotes set off code."""
    parts = re.split(r"`([^`\n]+)`", text)
    return [tag("code", part) if at % 2 else part for at, part in enumerate(parts)]
