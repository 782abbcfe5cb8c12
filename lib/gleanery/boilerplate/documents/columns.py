"""Puts the lines of a PDF's page in reading order: down each column, and the columns from left to right."""

from collections import Counter
from statistics import median

from gleanery.page.mend import Line

_FEWEST_LINES = 3
_SHORTEST_LINE = 18
"""In characters. Columns with shorter lines are those of a table, which is read row by row."""
_MOST_COLUMNS = 6


def rows_of(lines: list[Line]) -> list[list[Line]]:
    """Groups the lines that stand at one height, from the top of the page."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if rows and line.baseline - rows[-1][0].baseline < 0.45 * max(line.size, rows[-1][0].size):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.left) for row in rows]


def columns_of(lines: list[Line], depth: int = 1) -> list[list[list[Line]]]:
    """Gives the page's columns in order, each as its rows. What spans the columns is a column of its own."""
    rows = rows_of(lines)
    if depth == _MOST_COLUMNS or (gutter := _gutter(lines)) is None:
        return [rows] if rows else []
    bands: list[tuple[bool, list[Line]]] = []
    for row in rows:
        spans = any(line.left < gutter < line.right for line in row)
        if not bands or bands[-1][0] != spans:
            bands.append((spans, []))
        bands[-1][1].extend(row)
    columns: list[list[list[Line]]] = []
    is_open = False
    for spans, band in bands:
        sides = [line for line in band if line.left < gutter], [line for line in band if line.left >= gutter]
        if not spans and all(map(_is_prose, sides)):
            columns += [column for side in sides for column in columns_of(side, depth + 1)]
            is_open = False
        elif is_open:
            columns[-1] += rows_of(band)
        else:
            columns.append(rows_of(band))
            is_open = True
    return columns


def _gutter(lines: list[Line]) -> float | None:
    """Gives the place just before a left edge that many lines share, and that has prose to its left."""
    edges = Counter(round(line.left) for line in lines if len(line.text) >= _SHORTEST_LINE)
    for edge, count in edges.most_common(2 * _MOST_COLUMNS):
        own = [line.baseline for line in lines if round(line.left) == edge]
        top, bottom = min(own) - 5, max(own) + 5
        beside = [line for line in lines if top <= line.baseline <= bottom and line.left < edge - 3]
        left = [line for line in beside if line.right <= edge - 3]
        if (
            count >= _FEWEST_LINES - 1
            and len(left) >= max(_FEWEST_LINES - 1, 0.4 * len(beside))
            and _is_prose(left)
        ):
            # The edge may be that of indented lines.
            reach = max(line.right for line in left if line.right <= edge - 3)
            starts = [
                line.left
                for line in lines
                if top <= line.baseline <= bottom and reach < line.left <= edge + 1
            ]
            return min(starts, default=edge) - 2
    return None


def _is_prose(lines: list[Line]) -> bool:
    long = [line for line in lines if len(line.text) >= _SHORTEST_LINE]
    if len(long) < 2 or 2 * sum(len(line.text) for line in long) < 1.4 * sum(
        len(line.text) for line in lines
    ):
        return False
    widths = [line.right - line.left for line in long]
    return median(widths) > 0.6 * max(widths)
