"""A folder or an S3 prefix of Delta tables, whose partitions are replaced whole."""

import logging
import os
import uuid
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

import pyarrow as pa

from gleanery import storage
from gleanery.errors import GleaneryError, UsageError
from gleanery.lake.delta import DeltaLog, Partition, partition_of
from gleanery.lake.lease import Lease, leased
from gleanery.lake.parquet import DataFile, Row, read_table, to_arrow, write_table
from gleanery_schemas.table import Table

__all__ = ["DataFile", "Lake", "partition_of"]

Result = TypeVar("Result")

_COPIERS = 8
_RELOADS = 20
_log = logging.getLogger("gleanery")


class Lake:
    """Lives on the driver. Workers are given locations and `DataFile`s."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.location = storage.locate(path)
        if storage.is_web(self.location):
            raise UsageError(f"A lake cannot be at {self.location}. Give a folder or an s3:// prefix.")
        self.home = self.location
        """Where new files go: elsewhere for a draft."""
        self._logs: dict[str, DeltaLog] = {}
        self._leases: list[Lease] = []

    @classmethod
    def existing(cls, path: str | os.PathLike[str]) -> "Lake":
        lake = cls(path)
        if not {"runs", "pages"} & set(storage.list_folders(lake.location)):
            raise UsageError(
                f"There is no lake at {lake.location}. Check the path, or fill one with `gleanery run`."
            )
        return lake

    def check_reachable(self) -> None:
        storage.list_folders(self.location)

    def check_writable(self) -> None:
        probe = f"{self.location}/_leases/probe-{uuid.uuid4().hex}"
        try:
            storage.write_bytes(probe, b"")
            storage.delete([probe])
        except OSError as error:
            raise GleaneryError(
                f"Cannot write to the lake {self.location}: {error.strerror}. Mend that, or use another."
            ) from error

    def log(self, table: str) -> DeltaLog:
        return self._logs.setdefault(table, DeltaLog(f"{self.location}/{table}"))

    def table_names(self) -> list[str]:
        folders = storage.list_folders(self.location)
        return [name for name in folders if "_delta_log" in storage.list_folders(f"{self.location}/{name}")]

    def files(self, table: str, partition: Partition | None = None) -> list[DataFile]:
        """The files with rows, in order."""
        return [file for file in self.log(table).files(partition) if file.rows]

    def read(
        self, table: Table, partition: Partition | None = None, columns: Collection[str] = ()
    ) -> pa.Table:
        """Rows in the driver's memory, with their partition columns; for what is known to be small."""
        schema = pa.schema(field for field in table.file_schema if not columns or field.name in columns)
        whole = pa.schema([*schema, *(column.field() for column in table.partitions)])

        def with_partition(file: DataFile) -> pa.Table:
            rows, values = read_table([file], schema), partition_of(file)
            for column in table.partitions:
                value = pa.scalar(values[column.name]).cast(column.type)
                rows = rows.append_column(column.field(), pa.repeat(value, len(rows)))
            return rows

        def read_all() -> pa.Table:
            return pa.concat_tables(
                [whole.empty_table(), *map(with_partition, self.files(table.name, partition))]
            )

        return reloading(read_all)

    def replace(
        self, table: Table, partition: Partition, staged: Sequence[DataFile], keep: Collection[DataFile] = ()
    ) -> None:
        """Makes the partition exactly `staged` and those of its files in `keep`. The caller holds its lease.

        The staged files are copied, so that a stage stopped here can be resumed from them.
        """
        log, folder = self.log(table.name), self._folder(table, partition)
        log.prepare(table)
        name = f"{folder}/{uuid.uuid4().hex[:12]}"
        staged = [file for file in staged if file.rows]
        placed = [file._replace(location=f"{name}-{n:05}.parquet") for n, file in enumerate(staged)]
        with ThreadPoolExecutor(_COPIERS) as threads:
            list(
                threads.map(
                    storage.copy, [file.location for file in staged], [file.location for file in placed]
                )
            )
        if not placed and not keep and log.files() == log.files(partition):
            # Plain readers need a file from which to learn the columns.
            placed = [self._place(table, f"{name}-empty.parquet", [])]
        self.check_leases()
        log.commit(partition, placed, lambda file: file not in keep)
        self.sweep(table, partition)

    def append(self, table: Table, partition: Partition, rows: Sequence[Row], writer: str) -> None:
        """For a partition that several writers share; each names its files, and sweeps only those."""
        log = self.log(table.name)
        log.prepare(table)
        file = self._place(
            table, f"{self._folder(table, partition)}/{writer}-{uuid.uuid4().hex[:12]}.parquet", rows
        )
        self.check_leases()
        log.commit(partition, [file], lambda _: False)

    def sweep(self, table: Table, partition: Partition, writer: str = "") -> None:
        """Deletes the partition's files that the log does not list. The caller holds its lease."""
        folder = self._folder(table, partition)
        found = [file.location for file in storage.list_files(folder)]
        listed = {file.location for file in self.log(table.name).files(partition)} if found else set()
        if orphans := [
            place for place in found if place not in listed and place.startswith(f"{folder}/{writer}")
        ]:
            self.check_leases()
            storage.delete(orphans)

    @contextmanager
    def lease(self, *names: object) -> Iterator[None]:
        """Waits for the lease. Commits and sweeps inside fail if it was lost."""
        name = ".".join(map(str, names))
        with leased(
            f"{self.home}/_leases/{name}", lambda: _log.info("waiting for another run of %s", name)
        ) as lease:
            self._leases.append(lease)
            try:
                yield
            finally:
                self._leases.remove(lease)

    def staging(self, *names: object) -> str:
        """A folder for work in progress, which no reader looks at."""
        return "/".join([self.home, "_staging", *map(str, names)])

    def kept(self, path: str) -> str:
        """The location of a file that is made once and then kept."""
        is_there = self.home == self.location or storage.stat(f"{self.location}/{path}")
        return f"{self.location if is_there else self.home}/{path}"

    def check_leases(self) -> None:
        for lease in self._leases:
            lease.check()

    def _place(self, table: Table, location: str, rows: Sequence[Row]) -> DataFile:
        draft = write_table(
            self.staging("_drafts", f"{uuid.uuid4().hex}.parquet"), to_arrow(rows, table.file_schema)
        )
        storage.copy(draft.location, location)
        storage.delete([draft.location])
        return draft._replace(location=location)

    def _folder(self, table: Table, partition: Partition) -> str:
        folders = (f"{column.name}={partition[column.name]}" for column in table.partitions)
        return "/".join([self.location, table.name, *folders])


def reloading(read: Callable[[], Result]) -> Result:
    """A reader that meets a deleted file starts again, since its partition was just replaced."""
    for _ in range(_RELOADS):
        try:
            return read()
        except FileNotFoundError:
            continue
    return read()
