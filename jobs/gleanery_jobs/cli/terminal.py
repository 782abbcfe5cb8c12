"""Output in which text from pages stays text."""

import csv
import json
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from itertools import chain
from typing import TextIO

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_RAW_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+-]?\d+(?:[.,]\d+)*")


def printable(text: str) -> str:
    """Without the characters that steer a terminal."""
    return _CONTROLS.sub("\ufffd", text.replace("\r\n", "\n"))


def warn(message: str) -> None:
    print(f"warning: {printable(message)}", file=sys.stderr)


def as_json(value: object) -> str:
    line = json.dumps(value, ensure_ascii=False, default=_jsonable)
    if line.isprintable():
        return line
    return _RAW_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", line)


def print_jsonl(row: Mapping[str, object]) -> None:
    sys.stdout.buffer.write(as_json(row).encode() + b"\n")


def print_csv(header: Sequence[str], rows: Iterable[Sequence[object]], file: TextIO | None = None) -> None:
    """CSV that a spreadsheet opens without running a formula."""
    writer = csv.writer(file or sys.stdout, lineterminator="\n")
    writer.writerow(map(_csv_cell, header))
    writer.writerows(map(_csv_cell, row) for row in rows)


def print_exact_csv(header: Sequence[str], rows: Iterable[Sequence[object]], file: TextIO) -> None:
    """CSV for programs. Text is unchanged and always quoted, so that an empty one differs from null."""
    for row in chain([header], rows):
        line = ",".join(map(_exact_cell, row))
        print(printable(line) if file.isatty() else line, file=file)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    rows = list(rows)
    for at, name in enumerate(header):
        is_number = any(type(row[at]) in (int, float, Decimal) for row in rows)
        table.add_column(Text(printable(name)), overflow="fold", justify="right" if is_number else "left")
    for row in rows:
        table.add_row(*(Text(_as_text(value)) for value in row))
    Console(width=None if sys.stdout.isatty() else 200).print(table)


def _jsonable(value: object) -> str | float:
    if isinstance(value, Decimal):
        return float(value)
    if isinstance(value, bytes):
        return value.hex()
    return value.isoformat() if isinstance(value, date) else str(value)


def _as_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, Decimal):
        return f"{value:f}".rstrip("0").rstrip(".") if "." in f"{value:f}" else f"{value:f}"
    return as_json(value) if isinstance(value, list | dict | bool) else printable(str(value))


def _exact_cell(value: object) -> str:
    text = value if isinstance(value, str) else _as_text(value)
    return '"' + text.replace('"', '""') + '"' if isinstance(value, str | list | dict | bytes) else text


def _csv_cell(value: object) -> str:
    text = _as_text(value)
    return (
        f"'{text}"
        if isinstance(value, str) and _FORMULA.match(text) and not _NUMBER.fullmatch(text)
        else text
    )
