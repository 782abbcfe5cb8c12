"""Assembles values into records, by the elements that hold them or else by their order."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gleanery.page.markup import Markup
from gleanery.pds.text import Value
from gleanery_schemas.wrapper import Layout, WrapperField

Record = dict[str, list[Value]]


class Found(NamedTuple):
    start: int
    rank: int
    field: str
    value: Value


def assemble(
    values: Mapping[str, Sequence[Value]],
    fields: Mapping[str, WrapperField],
    layout: Layout,
    markup: Markup | None,
) -> list[Record]:
    """Groups values into records. Only a heading with nothing under it is left out."""
    of_page = {name: list(found) for name, found in values.items() if found and fields[name].role == "page"}
    order = [*layout.order, *(name for name in fields if name not in layout.order)]
    items = in_order({name: values[name] for name in order if fields[name].role == "item"})
    if not items:
        has_items = any(field.role == "item" for field in fields.values())
        return [of_page] if of_page and not has_items else []
    repeating = {name for name, field in fields.items() if field.repeats}
    boxes = containers(markup, values[layout.key], items) if markup and layout.key else None
    groups = by_container(items, boxes, repeating) if boxes else by_order(items, repeating)
    headings = {name: values[name] for name, field in fields.items() if field.role == "heading"}
    starts = {name: [value.start for value in found] for name, found in headings.items()}
    records = []
    for group in groups:
        record = dict(of_page)
        for name, found in headings.items():
            if place := bisect_right(starts[name], group[0].start):
                record[name] = [found[place - 1]]
        for item in group:
            record.setdefault(item.field, []).append(item.value)
        records.append(record)
    return records


def in_order(values: Mapping[str, Sequence[Value]]) -> list[Found]:
    ranked = enumerate(values.items())
    return sorted(
        [Found(value.start, rank, name, value) for rank, (name, found) in ranked for value in found]
    )


def by_order(items: Sequence[Found], repeating: set[str]) -> list[list[Found]]:
    """A record ends where a field comes that should have come earlier."""
    groups: list[list[Found]] = []
    rank = 1 << 30
    for item in items:
        if item.rank < rank or (item.rank == rank and item.field not in repeating):
            groups.append([])
        groups[-1].append(item)
        rank = item.rank
    return groups


def by_container(items: Sequence[Found], boxes: Sequence[int], repeating: set[str]) -> list[list[Found]]:
    """Groups items by their containers, and those that lie in none by their order."""
    inside: dict[int, list[Found]] = {}
    for item, box in zip(items, boxes, strict=True):
        inside.setdefault(box, []).append(item)
    outside = by_order(inside.pop(0, []), repeating)
    return sorted([*inside.values(), *outside], key=lambda group: group[0].start)


def containers(markup: Markup, keys: Sequence[Value], items: Sequence[Found]) -> list[int] | None:
    """For each item, the element of its record, or 0.

    A record's element is the largest that holds one key alone. Its siblings are records that lack the key.
    """
    nodes = [element_of(markup, key) for key in keys]
    if len(nodes) < 2 or len(set(nodes)) < len(nodes):
        return None
    parents, ends = markup.parents, markup.ends
    boxes = []
    for before, node, after in zip([0, *nodes], nodes, [*nodes[1:], len(parents)], strict=False):
        for _ in range(24):
            parent = parents[node]
            if parent <= before or ends[parent] > after:
                break
            node = parent
        boxes.append(node)
    lists = {parents[box] for box in boxes}
    own, found = set(boxes), []
    for item in items:
        node = element_of(markup, item.value)
        for _ in range(24):
            if not node or node in own or (parents[node] in lists and ends[node] > node):
                break
            node = parents[node]
        found.append(node if node in own or parents[node] in lists else 0)
    return found


def element_of(markup: Markup, value: Value) -> int:
    return value.node if value.node >= 0 else bisect_right(markup.starts, value.start) - 1
