"""DuckDB over a lake. It reads the files that the Delta logs list, and downloads no extension."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Self

import duckdb
import pyarrow as pa

from gleanery import storage
from gleanery.errors import GleaneryError, UsageError
from gleanery.lake import DataFile, Lake, reloading
from gleanery.lake.catalog import stages_in, table_of
from gleanery.lake.datasets import Placed, dataset, dataset_of, in_place
from gleanery.lake.dialects import quoted_text
from gleanery.lake.parquet import Writer
from gleanery.lake.summary import FOLDER, Summary
from gleanery.lake.views import View, views
from gleanery_schemas.stages import TABLES
from gleanery_schemas.tables.changes import TRIMMED

_BATCH_ROWS = 2048
_WORD = re.compile(r"\w+")
_ABOUT_ALL = {"show", "information_schema", "duckdb_tables", "duckdb_views", "duckdb_columns", "pragma"}
_FILE_GONE = re.compile(r"(?s)(?=.*\.parquet)(?=.*(?:No such file|No such object|Path does not exist))")
_WRONG_QUERY = (duckdb.ParserException, duckdb.BinderException, duckdb.CatalogException)


class Database:
    """Every table and view, by name. A table that nothing has filled yet is there, and empty."""

    def __init__(self, lake: Lake, is_frugal: bool = False) -> None:
        """A frugal one, for use inside a run, has one thread, and spills to disk beyond 1 GB."""
        self._lake = lake
        self._spill = tempfile.TemporaryDirectory(prefix="gleanery-sql-")
        self._duckdb = duckdb.connect(
            config={
                "autoinstall_known_extensions": False,
                "autoload_known_extensions": False,
                "python_enable_replacements": False,
                "temp_directory": self._spill.name,
                **({"threads": 1, "memory_limit": "1GB"} if is_frugal else {}),
            }
        )
        self._duckdb.execute("SET TimeZone = 'UTC'")
        stored, self.stages = lake.table_names(), stages_in(lake)
        self._tables = list(dict.fromkeys([*TABLES, *stored]))
        # Most lakes were never trimmed, and their views can be simpler.
        used = [name for name in self._tables if name in stored or name != TRIMMED.name]
        self.views = {view.name: view for view in views(used, self.stages) if view.name not in self._tables}
        self._registered: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self._duckdb.close()
        self._spill.cleanup()

    def query(self, sql: str, parameters: Sequence[object] = ()) -> pa.Table:
        """Values from users or pages go in `parameters`, one for each `?`."""

        def read() -> pa.Table:
            with self._explained():
                return self._reader(sql, parameters).read_all()

        return reloading(read)

    def stream(self, sql: str, most: int | None = None) -> pa.RecordBatchReader:
        """For results of any size. They wait in a temporary file, so that the query can start again."""
        path = f"{self._spill.name}/result"

        def spool() -> None:
            with self._explained():
                reader, rows = self._reader(sql, ()), 0
                with pa.ipc.new_stream(
                    path, reader.schema, options=pa.ipc.IpcWriteOptions(compression="lz4")
                ) as file:
                    for batch in reader:
                        file.write_batch(batch)
                        if most is not None and (rows := rows + len(batch)) >= most:
                            break

        reloading(spool)
        return pa.ipc.open_stream(pa.OSFile(path))

    def write(self, sql: str, parameters: Sequence[object], location: str, schema: pa.Schema) -> DataFile:
        """Writes the result's columns of `schema` as a Parquet file."""
        with self._explained(), Writer(location, schema) as writer:
            for batch in self._reader(sql, parameters):
                writer.add_table(pa.table(batch))
        return writer.file

    def attach(self, name: str, schema: pa.Schema, files: list[Placed]) -> None:
        """Gives a name to some files. That of a table then means just those."""
        self._registered.add(name)
        self._duckdb.register(name, dataset_of(schema, files))

    def _reader(self, sql: str, parameters: Sequence[object]) -> pa.RecordBatchReader:
        self._register(sql)
        if not _WORD.search(sql):
            raise UsageError("The query is empty. Try: show tables")
        result = self._duckdb.sql(sql, params=list(parameters) or None)
        # A statement such as COPY has no result.
        return pa.table({}).to_reader() if result is None else result.to_arrow_reader(_BATCH_ROWS)

    def _register(self, sql: str) -> None:
        """Only what the query names, since each table costs a reading of its log."""
        words = set(_WORD.findall(sql.lower()))
        for name in (*self._tables, *self.views):
            if name not in self._registered and (name in words or words & _ABOUT_ALL):
                self._registered.add(name)
                if view := self.views.get(name):
                    self._duckdb.execute(f"CREATE OR REPLACE TEMP VIEW {name} AS {self._shortened(view)}")
                else:
                    self._duckdb.register(name, dataset(self._lake, name))

    def _shortened(self, view: View) -> str:
        """The view's query, with each harvest's summary in place of the days that it stands for."""
        lake, harvests = self._lake, storage.list_folders(f"{self._lake.location}/{FOLDER}")
        needed = (*view.tables, view.name) if view.past else view.tables
        summaries = [own for name in harvests if (own := Summary.read(lake, name)).stands_for(lake, needed)]

        def attach(table: str, schema: pa.Schema, files: list[DataFile]) -> str:
            kept = [(file, {"harvest": own.harvest}) for own in summaries for file in own.files(lake, table)]
            self.attach(name := f"_{view.name}_{table}", schema, in_place(files) + kept)
            return name

        names = {}
        for table in view.tables:
            folders = tuple(f"{lake.location}/{table}/harvest={own.harvest}/" for own in summaries)
            files = [file for file in lake.files(table) if not file.location.startswith(folders)]
            files += [file for own in summaries for file in own.other_files(lake, table)]
            names[table] = attach(table, table_of(lake, table).schema, files)
        if view.past and TRIMMED.name in view.query:
            self._register(f"{TRIMMED.name} {view.past.name}")
        shadows = ", ".join(f"{table} AS NOT MATERIALIZED (FROM {name})" for table, name in names.items())
        query = f"WITH {shadows} FROM ({view.query})"
        if not (view.past and summaries):
            return query
        text = partial(quoted_text, dialect="duckdb")
        is_new = " AND ".join(
            f"(harvest <> {text(s.harvest)} OR harvest_date > {text(s.last_day)})" for s in summaries
        )
        stored = attach(view.name, view.past.schema, [])
        return f"FROM ({query}) WHERE {is_new} UNION ALL BY NAME FROM {stored}"

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except _WRONG_QUERY as error:
            if missing := re.search(r"Table with name (\S+) does not exist", str(error)):
                raise UsageError(
                    f"There is no table {missing[1]}. There are {', '.join(sorted(self._tables))}, and the "
                    "views that `gleanery schema` lists."
                ) from None
            raise UsageError(f"{error}\n`gleanery schema` lists the tables and their columns.") from None
        except (duckdb.Error, OSError, pa.ArrowException) as error:
            if _FILE_GONE.match(str(error)):
                self._registered.clear()
                raise FileNotFoundError(
                    f"A day was replaced during the query; run it again. {error}"
                ) from None
            raise GleaneryError(str(error).partition(". Detail: Python exception")[0]) from None
