"""A lake as it would be after a run, without changing it."""

import uuid
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from gleanery import storage
from gleanery.lake import DataFile, Lake, partition_of
from gleanery.lake.delta import Partition
from gleanery.lake.parquet import Row
from gleanery_schemas.table import Table


class Draft(Lake):
    """Reads see the real lake, with what was written here laid over it."""

    def __init__(self, real: Lake) -> None:
        super().__init__(real.location)
        self.home = real.staging(f"_draft-{uuid.uuid4().hex[:12]}")
        self.replaced: dict[str, Table] = {}
        """The tables of which a partition was replaced."""
        self._real, self._own = real, Lake(self.home)
        self._hidden: set[tuple[str, ...]] = set()

    def files(self, table: str, partition: Partition | None = None) -> list[DataFile]:
        real = self._real.files(table, partition)
        shown = [file for file in real if (table, *reversed(partition_of(file).values())) not in self._hidden]
        both = shown + self._own.files(table, partition)
        return sorted(both, key=lambda file: file.location.rpartition("/harvest=")[2])

    def replace(
        self, table: Table, partition: Partition, staged: Sequence[DataFile], keep: Collection[DataFile] = ()
    ) -> None:
        self._own.replace(table, partition, [*keep, *staged])
        self.replaced[table.name] = table
        self._hidden.add((table.name, *(str(partition[column.name]) for column in table.partitions)))

    def append(self, table: Table, partition: Partition, rows: Sequence[Row], writer: str) -> None:
        self._own.append(table, partition, rows, writer)

    def sweep(self, table: Table, partition: Partition, writer: str = "") -> None:
        """The whole draft is deleted in the end."""


@contextmanager
def drafting(real: Lake) -> Iterator[Draft]:
    draft = Draft(real)
    try:
        yield draft
    finally:
        storage.delete_folder(draft.home)
