"""What workers do to get from some pages to those that link to them. Rows travel in files."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gleanery.crawl.scope import Scope
from gleanery.lake.parquet import DataFile, Writer, conform, opened, read_groups, read_table, write_table
from gleanery.page import HTML, PDF, TEXT
from gleanery_jobs.stages.selection import Selection
from gleanery_schemas.tables.classify import LINKS
from gleanery_schemas.tables.crawl import FRONTIER
from gleanery_schemas.tables.ingest import PAGES

VIA = "back-link"
DEPTH = 1
"""Like a page in a sitemap, one that links to the topic counts as one step from the seeds."""

KEYS = pa.schema([LINKS.file_schema.field("url_key")])
_LINK = ("target", "target_key", "anchor")
FACTS = pa.schema(
    [
        *PAGES.file_schema,
        *map(LINKS.file_schema.field, _LINK),
        *map(FRONTIER.file_schema.field, ("state", "via", "relevant")),
    ]
)
"""Holds a link, a capture, a row of the frontier or a classification, so that all can be grouped by URL."""

Finder = Callable[[list[DataFile]], Iterator[pa.Table]]


class Sources(NamedTuple):
    """Pages that link to the topic, and that the harvest has not met."""

    held: DataFile
    missing: DataFile
    seen: DataFile
    outside: int
    """How many of them lie outside the scope."""


def write_found(find: Finder, unit: tuple[list[DataFile], str]) -> DataFile:
    with Writer(unit[1], FACTS) as writer:
        for rows in find(unit[0]):
            writer.add_table(rows)
    return writer.file


def relevant(files: list[DataFile]) -> Iterator[pa.Table]:
    return (group.filter(group["relevant"]) for group in read_groups(files, ["url_key", "relevant"]))


def leading_to(pages: list[DataFile], links: list[DataFile]) -> Iterator[pa.Table]:
    return map(_first_of_each, _matching("target_key", pages, links))


def about(pages: list[DataFile], files: list[DataFile]) -> Iterator[pa.Table]:
    return _matching("url_key", pages, files)


def sort_out(scope: Scope, facts: pa.Table, name: str) -> Sources:
    was_tried = pc.invert(pc.is_in(facts["state"], pa.array(["queued", "excluded", None])))
    is_known = pc.or_(
        pc.or_(was_tried, facts["relevant"].is_valid()), pc.is_in(facts["via"], pa.array([VIA, "seed"]))
    )
    links = facts.filter(facts["target_key"].is_valid())
    links = _first_of_each(links.filter(pc.invert(_among(links, facts.filter(is_known)))))
    seen = links.select(["url_key"]).append_column("relevant", pa.repeat(False, len(links)))
    urls = zip(links["url"].to_pylist(), links["url_key"].to_pylist(), strict=True)
    refusals = [scope.refusal(url, key, VIA, DEPTH) for url, key in urls]
    links = links.filter(pa.array([refusal is None for refusal in refusals], pa.bool_()))
    captures = facts.filter(Selection((HTML, PDF, TEXT)).mask(facts))
    held = _first_of_each(captures.filter(_among(captures, links)).sort_by([("fetched_at", "descending")]))
    origins = links.take(pc.index_in(held["url_key"], links["url_key"].combine_chunks()))
    for column in _LINK:
        held = held.set_column(FACTS.get_field_index(column), column, origins[column])
    return Sources(
        write_table(f"{name}-held", held.sort_by([("archive", "ascending"), ("offset", "ascending")]), FACTS),
        write_table(f"{name}-missing", links.filter(pc.invert(_among(links, held)))),
        write_table(f"{name}-seen", seen),
        sum(refusal is not None and refusal.reason == "out_of_scope" for refusal in refusals),
    )


def _matching(column: str, pages: list[DataFile], files: list[DataFile]) -> Iterator[pa.Table]:
    """The other columns are read only of the row groups that have a match."""
    keys = read_table(pages, KEYS)["url_key"].unique()
    for file in files:
        with opened(file) as parquet:
            wanted = pc.is_in(parquet.read([column], use_threads=False)[column].combine_chunks(), keys)
            for group in range(parquet.num_row_groups):
                count = parquet.metadata.row_group(group).num_rows
                mask, wanted = wanted[:count], wanted[count:]
                if mask.true_count:
                    yield conform(
                        parquet.read_row_group(group, FACTS.names, use_threads=False).filter(mask), FACTS
                    )


def _among(rows: pa.Table, others: pa.Table) -> pa.ChunkedArray:
    return pc.is_in(rows["url_key"], others["url_key"].combine_chunks())


def _first_of_each(rows: pa.Table) -> pa.Table:
    codes = rows["url_key"].combine_chunks().dictionary_encode().indices.to_numpy()
    return rows.take(np.unique(codes, return_index=True)[1])
