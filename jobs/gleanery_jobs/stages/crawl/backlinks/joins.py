"""The joins that lead from some pages to those that link to them."""

from functools import partial
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from gleanery.crawl.scope import Scope
from gleanery.lake.parquet import DataFile, Writer, count_rows, opened, read_table
from gleanery_jobs import engines
from gleanery_jobs.engines import Engine, fit_for
from gleanery_jobs.engines.regroup import Group, Side, among, batched, first_of_each, regroup
from gleanery_jobs.framework.selection import Selection
from gleanery_jobs.framework.stage import digest
from gleanery_schemas.stages import CLASSIFY
from gleanery_schemas.tables.classify import LINKS
from gleanery_schemas.tables.crawl import FRONTIER

VIA = "back-link"
DEPTH = 1
"""Like a page in a sitemap, one that links to the topic counts as one step from the seeds."""

IN_LINKS = pa.schema(map(LINKS.file_schema.field, ("url", "url_key", "target", "target_key", "anchor")))
KNOWN = pa.schema(map(FRONTIER.file_schema.field, ("url_key", "state", "via", "relevant")))
"""What the frontier and `classifications` say of a URL."""

_KEYS = pa.schema([KNOWN.field("url_key")])
_UNIT_ROWS = 2_000_000


class Sources(NamedTuple):
    """Pages that link to the topic, and that the harvest has not met."""

    stored: DataFile
    """Those that another harvest has captured: rows of `pages`, with the link's `target` and `anchor`."""
    missing: DataFile
    seen: DataFile
    outside: int
    """How many of them lie outside the scope."""


def relevant(folder: str, file: DataFile) -> DataFile:
    rows = read_table([file], KNOWN)
    with Writer(f"{folder}/{digest(file)}", _KEYS) as writer:
        writer.add_table(rows.filter(rows["relevant"]))
    return writer.file


def matching(engine: Engine, side: Side, pages: list[DataFile], scratch: str) -> Side:
    """The side with only the rows whose key is the `url_key` of one of the pages."""
    if count_rows(pages) > engines.DRIVER_ROWS:
        found = regroup(engine, [side, Side(pages, _KEYS, "url_key")], partial(_matched, side.key), scratch)
    else:
        # A few keys travel to the rows, which is cheaper than a shuffle of every link.
        task = partial(
            _look_up, side._replace(files=()), read_table(pages, _KEYS)["url_key"].unique(), scratch
        )
        batches = batched(side.files, lambda file: file.rows, _UNIT_ROWS)
        found = fit_for(count_rows(side.files), engine).map(task, list(enumerate(batches)))
    return side._replace(files=[file for file in found if file.rows])


def sort_out(scope: Scope, group: Group) -> Sources:
    """The sides are links, rows of `pages`, and what is `KNOWN`."""
    links, captures, known = group.sides
    was_tried = pc.invert(pc.is_in(known["state"], pa.array(["queued", "excluded", None])))
    is_met = pc.or_(
        pc.or_(was_tried, known["relevant"].is_valid()), pc.is_in(known["via"], pa.array([VIA, "seed"]))
    )
    links = first_of_each(links.filter(pc.invert(among(links, known.filter(is_met), "url_key"))), "url_key")
    seen = links.select(["url_key"]).append_column("relevant", pa.repeat(False, len(links)))
    urls = zip(links["url"].to_pylist(), links["url_key"].to_pylist(), strict=True)
    refusals = [scope.refusal(url, key, VIA, DEPTH) for url, key in urls]
    links = links.filter(pa.array([refusal is None for refusal in refusals], pa.bool_()))

    wanted = pc.and_(Selection(CLASSIFY.reads).mask(captures), among(captures, links, "url_key"))
    stored = first_of_each(captures.filter(wanted).sort_by([("fetched_at", "descending")]), "url_key")
    origins = links.take(pc.index_in(stored["url_key"], links["url_key"].combine_chunks()))
    for column in ("target", "anchor"):
        stored = stored.append_column(column, origins[column])
    return Sources(
        group.write(stored.sort_by([("archive", "ascending"), ("offset", "ascending")]), label="stored"),
        group.write(links.filter(pc.invert(among(links, stored, "url_key"))), label="missing"),
        group.write(seen, label="seen"),
        sum(refusal is not None and refusal.reason == "out_of_scope" for refusal in refusals),
    )


def _matched(key: str, group: Group) -> DataFile:
    return group.write(group.rows.filter(among(group.rows, group.sides[1], key, "url_key")))


def _look_up(side: Side, keys: pa.Array, scratch: str, numbered: tuple[int, list[DataFile]]) -> DataFile:
    """The other columns are read only of the row groups that have a match."""
    with Writer(f"{scratch}/{numbered[0]}", side.schema) as writer:
        for file in numbered[1]:
            with opened(file) as parquet:
                wanted = pc.is_in(
                    parquet.read([side.key], use_threads=False)[side.key].combine_chunks(), keys
                )
                for group in range(parquet.num_row_groups):
                    count = parquet.metadata.row_group(group).num_rows
                    mask, wanted = wanted[:count], wanted[count:]
                    if mask.true_count:
                        rows = parquet.read_row_group(group, side.schema.names, use_threads=False)
                        writer.add_table(rows.filter(mask))
    return writer.file
