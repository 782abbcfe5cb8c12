"""DuckDB over a lake. It reads the files that the Delta logs list, and downloads no extension."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from operator import and_
from typing import Self

import duckdb
import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.fs

from gleanery import storage
from gleanery.errors import GleaneryError, UsageError
from gleanery.lake import DataFile, Lake, partition_of, reloading
from gleanery.lake.catalog import stages_in, table_of
from gleanery.lake.views import views
from gleanery_schemas.stages import TABLES

_BATCH_ROWS = 2048
_WORD = re.compile(r"\w+")
_ABOUT_ALL = {"show", "information_schema", "duckdb_tables", "duckdb_views", "duckdb_columns", "pragma"}
_WRONG_QUERY = (duckdb.ParserException, duckdb.BinderException, duckdb.CatalogException)


class Database:
    """Every table and view, by name. A table that nothing has filled yet is there, and empty."""

    def __init__(self, lake: Lake) -> None:
        self._lake = lake
        self._spill = tempfile.TemporaryDirectory(prefix="gleanery-sql-")
        self._duckdb = duckdb.connect(
            config={
                "autoinstall_known_extensions": False,
                "autoload_known_extensions": False,
                "python_enable_replacements": False,
                "temp_directory": self._spill.name,
            }
        )
        self._duckdb.execute("SET TimeZone = 'UTC'")
        self._tables = list(dict.fromkeys([*TABLES, *lake.table_names()]))
        self.stages = stages_in(lake)
        self._views = {
            view.name: view for view in views(self._tables, self.stages) if view.name not in self._tables
        }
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

    def stream(self, sql: str) -> tuple[pa.Schema, Iterator[pa.RecordBatch]]:
        """For results of any size."""

        def start() -> tuple[pa.RecordBatchReader, pa.RecordBatch | None]:
            with self._explained():
                reader = self._reader(sql, ())
                return reader, next(iter(reader), None)

        def batches() -> Iterator[pa.RecordBatch]:
            if first is not None:
                with self._explained():
                    yield first
                    yield from reader

        reader, first = reloading(start)
        return reader.schema, batches()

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
        for name in (*self._tables, *self._views):
            if name not in self._registered and (name in words or words & _ABOUT_ALL):
                self._registered.add(name)
                if view := self._views.get(name):
                    self._register(view.query)
                    self._duckdb.execute(f"CREATE OR REPLACE TEMP VIEW {name} AS {view.query}")
                else:
                    self._duckdb.register(name, dataset(self._lake, name))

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
            if re.search("No such file|Path does not exist|NO_SUCH_KEY", str(error)) and ".parquet" in str(
                error
            ):
                self._registered.clear()
                raise FileNotFoundError(
                    f"A day was replaced during the query; run it again. {error}"
                ) from None
            raise GleaneryError(str(error)) from None


def dataset(lake: Lake, name: str) -> ds.Dataset:
    """A filter on a partition column opens only the files of those partitions."""
    table, files = table_of(lake, name), lake.files(name)

    def partition(file: DataFile) -> ds.Expression:
        values = partition_of(file)
        return reduce(
            and_, (ds.field(c.name) == pa.scalar(values[c.name]).cast(c.type) for c in table.partitions)
        )

    return ds.FileSystemDataset.from_paths(
        [file.location.removeprefix("s3://") for file in files],
        table.schema,
        ds.ParquetFileFormat(),
        _file_system(lake.location),
        [partition(file) for file in files],
    )


def _file_system(location: str) -> pyarrow.fs.FileSystem:
    if not storage.is_s3(location):
        return pyarrow.fs.LocalFileSystem()
    from gleanery.storage.buckets import settings_of
    from gleanery.storage.s3_clients import access, split

    found = access(settings_of(split(location)["Bucket"]))
    return pyarrow.fs.S3FileSystem(
        anonymous=not found.key,
        access_key=found.key,
        secret_key=found.secret,
        session_token=found.token,
        region=found.region,
        endpoint_override=found.endpoint,
        retry_strategy=pyarrow.fs.AwsStandardS3RetryStrategy(6),
    )
