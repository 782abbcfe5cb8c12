"""Copy the rows that some pages have in some tables. Only ids are shuffled; each file is read where it is."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from gleanery.errors import CRASHES
from gleanery.lake.parquet import DataFile, Writer, count_rows, read_groups, write_table
from gleanery_jobs.engines import Engine, fit_for
from gleanery_jobs.engines.regroup import Group, Side, among, regroup
from gleanery_jobs.framework.row_work import INPUT_FAULTS
from gleanery_jobs.framework.stage import Output
from gleanery_schemas.tables.ingest import PAGES
from gleanery_schemas.tables.runs import REJECTIONS

PAIRS = PAGES.file_schema.append(pa.field("source_id", pa.string()))
"""A row of `pages`, and the `page_id` of the rows that it is to get."""

_PLACES = pa.schema({"page_id": pa.string(), "file": pa.int32(), "is_sound": pa.bool_()})
_MOVES = pa.schema([*map(PAIRS.field, ("source_id", "page_id", "fetched_at")), _PLACES.field("file")])
# These tell of a run, and not of the page.
_ACCIDENTS = (*CRASHES, *INPUT_FAULTS, "held")


class Copied(NamedTuple):
    output: Output
    missed: list[DataFile]
    """The rows of `pages` that got nothing: their source has no rows, crashed, or was held back."""


class _Source(NamedTuple):
    table: str
    file: DataFile
    schema: pa.Schema


def copy_rows(
    engine: Engine,
    pairs: list[DataFile],
    tables: Output,
    schemas: Mapping[str, pa.Schema],
    scratch: str,
    emptied: Collection[str] = (),
) -> Copied:
    """Gives each page the rows of its source, under its own id, with null in each `table.column` emptied."""
    sources = [_Source(table, file, schemas[table]) for table, files in tables.items() for file in files]
    work = count_rows(source.file for source in sources)
    places = fit_for(work, engine).map(partial(_places, f"{scratch}/places"), list(enumerate(sources)))
    sides = [Side(pairs, PAIRS, "source_id"), Side(places, _PLACES, "page_id")]
    found = regroup(engine, sides, _moves, f"{scratch}/moves")
    side, copy = Side([moves for moves, _ in found], _MOVES, "file"), partial(_copy, sources, emptied)
    groups = regroup(engine, [side], copy, f"{scratch}/copied", groups=len(sources), work=work)
    output: Output = {table: [] for table in tables}
    for number, file in sorted(item for files in groups for item in files.items()):
        output[sources[number].table].append(file)
    return Copied(output, [missed for _, missed in found if missed.rows])


def _places(folder: str, unit: tuple[int, _Source]) -> DataFile:
    number, source = unit
    is_rejections = source.table == REJECTIONS.name
    rows = pa.concat_tables(read_groups([source.file], ["page_id", *["reason"] * is_rejections]))
    ids = rows["page_id"].drop_null().unique()
    unsound = rows.filter(pc.is_in(rows["reason"], pa.array(_ACCIDENTS))) if is_rejections else rows[:0]
    is_sound = pc.invert(pc.is_in(ids, unsound["page_id"].combine_chunks()))
    return write_table(
        f"{folder}/{number}", pa.table([ids, pa.repeat(number, len(ids)), is_sound], _PLACES.names), _PLACES
    )


def _moves(group: Group) -> tuple[DataFile, DataFile]:
    pairs, places = group.sides
    places = places.filter(pc.invert(among(places, places.filter(pc.invert(places["is_sound"])), "page_id")))
    moves = pairs.select(["source_id", "page_id", "fetched_at"]).join(
        places, "source_id", "page_id", "inner", use_threads=False
    )
    missed = pairs.filter(pc.invert(among(pairs, places, "source_id", "page_id")))
    return group.write(moves, _MOVES), group.write(missed, PAGES.file_schema, "missed")


def _copy(sources: list[_Source], emptied: Collection[str], group: Group) -> dict[int, DataFile]:
    copied = {}
    for number in group.rows["file"].unique().to_pylist():
        moves, source = group.rows.filter(pc.equal(group.rows["file"], number)), sources[number]
        with Writer(f"{group.location}-{number}.parquet", source.schema) as writer:
            for rows in read_groups([source.file]):
                writer.add_table(_moved(rows, moves, source.table, emptied))
        copied[number] = writer.file
    return copied


def _moved(rows: pa.Table, moves: pa.Table, table: str, emptied: Collection[str]) -> pa.Table:
    numbered = pa.table({"source_id": rows["page_id"], "row": pa.array(range(len(rows)), pa.int64())})
    wanted = numbered.join(moves, "source_id", join_type="inner", use_threads=False)
    wanted = wanted.sort_by([("row", "ascending"), ("page_id", "ascending")])
    kept = [name for name in rows.column_names if f"{table}.{name}" not in emptied]
    own = ["page_id", *["fetched_at"] * (table == REJECTIONS.name and "fetched_at" in kept)]
    rows = rows.select([name for name in kept if name not in own]).take(wanted["row"])
    return pa.table([*rows.columns, *wanted.select(own).columns], [*rows.column_names, *own])
