"""A stage whose inputs are the day's rows of `articles`."""

from collections import defaultdict
from functools import cached_property, partial
from typing import cast

import pyarrow as pa

from gleanery.lake.parquet import DataFile, Row, Slice, count_rows, read_table, slices, write_table
from gleanery_jobs.engines import fit_for
from gleanery_jobs.engines.regroup import Group, Side, among, regroup
from gleanery_jobs.framework.copying import copy_rows
from gleanery_jobs.framework.row_stage import Plan, RowStage
from gleanery_jobs.framework.row_work import Inputs
from gleanery_jobs.framework.selection import LEAST_WORK, MOST_WORK, Selection, within
from gleanery_jobs.framework.stage import digest, make_stage
from gleanery_jobs.framework.units import units_wanted
from gleanery_schemas.stages import STRIP
from gleanery_schemas.table import PAGE_KEY_NAMES
from gleanery_schemas.tables.ingest import PAGES
from gleanery_schemas.tables.strip import ARTICLES, BLOCKS

_BLOCKS_SLICE = 20_000
_PLACES = pa.schema({"page_id": pa.string(), "slice": pa.int64()})


class ArticleStage(RowStage):
    columns: tuple[str, ...] | None = None
    """Those that its function needs. With None it is given them all, and the article's `blocks`."""
    not_carried = ("rejections.fetched_at",)  # An article has no time to give its rejection.

    def selection(self) -> Selection:
        return self._strip.selection()

    @cached_property
    def method(self) -> object:
        return [super().method, self._strip.method]

    def pages(self, scratch: str) -> list[DataFile]:
        return within(self.run, self.run.files(PAGES.name), self.run.files(ARTICLES.name), f"{scratch}/pages")

    def plan(self, pages: list[DataFile], is_whole: bool, scratch: str) -> Plan:
        articles = self.run.files(ARTICLES.name) if is_whole else self._articles_of(pages, scratch)
        size = count_rows(articles) // units_wanted(self.run, scratch)
        parts = slices(articles, min(max(size, LEAST_WORK), MOST_WORK))
        blocks = {} if self.columns or not parts else self._blocks_of(parts, scratch)
        units = [(part, blocks.get(number, [])) for number, part in enumerate(parts)]
        return Plan(units, partial(_articles, self.columns), count_rows(articles))

    @cached_property
    def _strip(self) -> RowStage:
        return cast(RowStage, make_stage(STRIP, self.run))

    def _articles_of(self, pages: list[DataFile], scratch: str) -> list[DataFile]:
        if not count_rows(pages):
            return []
        pairs = self.run.each_file(partial(_own_source, f"{scratch}/pairs"), pages)
        tables, schemas = (
            {ARTICLES.name: self.run.files(ARTICLES.name)},
            {ARTICLES.name: ARTICLES.file_schema},
        )
        return copy_rows(self.run.engine, pairs, tables, schemas, f"{scratch}/articles").output[ARTICLES.name]

    def _blocks_of(self, articles: list[Slice], scratch: str) -> dict[int, list[Slice]]:
        """For each slice of articles, the slices of `blocks` that hold theirs. Only ids are shuffled."""
        files = self.run.files(BLOCKS.name)
        parts, engine = (
            [*articles, *slices(files, _BLOCKS_SLICE)],
            fit_for(count_rows(files), self.run.engine),
        )
        places = engine.map(partial(_places, f"{scratch}/places"), list(enumerate(parts)))
        sides = [Side(own, _PLACES, "page_id") for own in (places[: len(articles)], places[len(articles) :])]
        found = defaultdict[int, list[Slice]](list)
        for article, block in sorted(set().union(*regroup(self.run.engine, sides, _pairs, scratch))):
            found[article].append(parts[block])
        return found


def _own_source(folder: str, file: DataFile) -> DataFile:
    pages = read_table([file], PAGES.file_schema)
    return write_table(f"{folder}/{digest(file)}", pages.append_column("source_id", pages["page_id"]))


def _places(folder: str, numbered: tuple[int, Slice]) -> DataFile:
    number, part = numbered
    ids = pa.concat_tables(part.read(["page_id"]))["page_id"].unique()
    return write_table(f"{folder}/{number}", pa.table([ids, pa.repeat(number, len(ids))], schema=_PLACES))


def _pairs(group: Group) -> set[tuple[int, int]]:
    both = group.rows.join(group.sides[1], "page_id", join_type="inner", right_suffix="2", use_threads=False)
    return set(zip(both["slice"].to_pylist(), both["slice2"].to_pylist(), strict=True))


def _articles(columns: tuple[str, ...] | None, unit: tuple[Slice, list[Slice]]) -> Inputs:
    articles, of_blocks = unit
    for rows in articles.read([*PAGE_KEY_NAMES, *columns] if columns else None):
        own = defaultdict[str, list[Row]](list)
        for blocks in (table for part in of_blocks for table in part.read()):
            for block in blocks.filter(among(blocks, rows, "page_id")).to_pylist():
                own[block["page_id"]].append(block)
        for article in rows.to_pylist():
            yield article, article | {"blocks": own[article["page_id"]]}
