"""The report's charts, as SVG and plain boxes that its style sheet colours."""

from collections.abc import Sequence
from typing import NamedTuple

from gleanery_jobs.web.html import Html, tag

_WIDTH, _HEIGHT = 520, 236
_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 18, 10, 38


class Night(NamedTuple):
    share: float | None
    drifted: bool
    label: str


def bar(share: float, tone: str = "") -> Html:
    width = max(min(share, 1) * 100, 0.6) if share else 0
    return tag("span.track", tag(f"span.fill.{tone}", style=f"width:{width:.1f}%"), aria_hidden="true")


def nights(values: Sequence[Night]) -> Html:
    """A column for each night, as high as its share."""
    columns = (
        tag(
            "span.night.absent" if share is None else "span.night.drifted" if drifted else "span.night",
            style=None if share is None else f"--share:{share:.0%}",
            title=label,
        )
        for share, drifted, label in values
    )
    return tag("span.nights", columns, role="img", aria_label="; ".join(night.label for night in values[-3:]))


def harvest_curve(points: Sequence[tuple[int, int]]) -> Html:
    """The share of relevant pages among the first n, for pairs of n and that count."""
    last, relevant = points[-1]
    floor = _HEIGHT - _BOTTOM

    def x(pages: float) -> float:
        return _LEFT + (_WIDTH - _LEFT - _RIGHT) * pages / last

    def y(share: float) -> float:
        return floor - (floor - _TOP) * share

    shares = [(0, points[0][1] / points[0][0]), *((pages, good / pages) for pages, good in points)]
    line = " ".join(f"{x(pages):.1f},{y(share):.1f}" for pages, share in shares)
    grid = [
        (
            tag("line.grid", x1=_LEFT, x2=_WIDTH - _RIGHT, y1=y(share), y2=y(share)),
            tag("text", f"{share:.0%}", x=_LEFT - 8, y=y(share) + 4, text_anchor="end"),
        )
        for share in (0.0, 0.25, 0.5, 0.75, 1.0)
    ]
    ticks = [
        tag("text", _compact(pages), x=x(pages), y=floor + 17, text_anchor="middle")
        for pages in range(0, last + 1, _round_step(last))
    ]
    return tag(
        "svg.curve",
        grid,
        ticks,
        tag("text", "pages fetched", x=x(last / 2), y=_HEIGHT - 3, text_anchor="middle"),
        tag("polygon.area", points=f"{_LEFT},{floor} {line} {x(last):.1f},{floor}"),
        tag("polyline.line", points=line),
        tag("circle.end", cx=x(last), cy=y(relevant / last), r=4),
        viewBox=f"0 0 {_WIDTH} {_HEIGHT}",
        role="img",
        aria_label=f"The harvest rate ends at {relevant / last:.0%} after {last:,} pages.",
    )


def _round_step(last: int) -> int:
    steps = (lead * 10**power for power in range(len(str(last)) + 1) for lead in (1, 2, 5))
    return int(next(step for step in steps if step * 7 >= last))


def _compact(number: int) -> str:
    if number >= 10**6:
        return f"{number / 10**6:g}M"
    return f"{number / 1000:g}k" if number >= 1000 else str(number)
