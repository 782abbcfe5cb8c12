"""Assembles values from JSON into records: one for each member of an array, in any order of keys."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence

from gleanery.pds.json_path import Path, list_of, parse_path
from gleanery.pds.records import Record
from gleanery.pds.source import Source
from gleanery.pds.text import Value
from gleanery_schemas.wrapper import JsonPlace, WrapperField


def assemble_json(
    values: Mapping[str, Sequence[Value]],
    fields: Mapping[str, WrapperField],
    items: JsonPlace,
    source: Source,
) -> list[Record]:
    """A value belongs to the records that lie in the same member of the innermost array that they share."""
    path = parse_path(items.path)
    starts = [start for start, _ in _spans(source, items.script, path)]
    records: list[Record] = [{} for _ in starts]
    for name, field in fields.items():
        paths = [
            parse_path(e.path) for e in field.extractors if e.kind == "json" and e.script == items.script
        ]
        shared = shared_list(path, paths[0]) if paths else ()
        boxes = _spans(source, items.script, shared) if shared else [(0, len(source.text))]
        openings = [start for start, _ in boxes]
        inside: dict[int, list[Value]] = {}
        for value in values[name]:
            if (box := bisect_right(openings, value.start) - 1) >= 0 and value.start < boxes[box][1]:
                inside.setdefault(box, []).append(value)
        for start, record in zip(starts, records, strict=True):
            if own := inside.get(bisect_right(openings, start) - 1):
                record[name] = own
    return [record for record in records if any(fields[name].role == "item" for name in record)]


def shared_list(one: Path, other: Path) -> Path:
    """Gives the path to the innermost list that two paths both run through."""
    same = next(
        (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other))
    )
    return one[:same] if same == len(one) else list_of(one[:same])


def _spans(source: Source, script: str | None, path: Path) -> list[tuple[int, int]]:
    return sorted(tree.span(node) for tree in source.json_trees(script) for node in tree.select(path))
