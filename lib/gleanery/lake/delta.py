"""The Delta log of one table: which files count, and commits that change them."""

import json
import os
import random
import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

import pyarrow as pa
import pyarrow.compute as pc
from deltalake import CommitProperties, DeltaTable, Schema
from deltalake.exceptions import CommitFailedError, DeltaError, TableNotFoundError
from deltalake.transaction import AddAction, RemoveAction

from gleanery import storage
from gleanery.errors import GleaneryError, UsageError
from gleanery.lake.dialects import sql_type
from gleanery.lake.parquet import DataFile
from gleanery_schemas.table import Column, Table

Partition = Mapping[str, object]
"""Values of partition columns. It may name only some, and those that a table lacks are ignored."""

Result = TypeVar("Result")

FORMAT = 1
_FORMAT_KEY, _READS_KEY = "gleanery.format", "gleanery.step.reads"
_ATTEMPTS = 60
_PROPERTIES = {
    # A reader opens every commit since the last checkpoint.
    "delta.checkpointInterval": "10",
    # Files are deleted as soon as they are replaced, so checkpoints need not list them.
    "delta.deletedFileRetentionDuration": "interval 0 seconds",
    # `trim` does this by number, which also bounds the log of a busy table.
    "delta.enableExpiredLogCleanup": "false",
}
_KEPT_COMMITS = 100
_NUMBERED = re.compile(r"/_delta_log/(\d{20})\.[^/]*$")
_ALLOW_LISTING = (
    "allow reading and writing it, and s3:ListBucket on the whole bucket, "
    "without which S3 answers 403 for a missing key"
)
_COLOUR = re.compile(r"\x1b\[\d+m")


class _Listing:
    """The files of one version of a table. A night asks for the same partitions hundreds of times."""

    def __init__(self, location: str, table: DeltaTable) -> None:
        self.version, self._location = table.version(), location
        self._actions, self._names = pa.table(table.get_add_actions()), table.metadata().partition_columns
        self._found: dict[tuple[str, ...], list[DataFile]] = {}

    def files(self, partition: Partition) -> list[DataFile]:
        folders = tuple(f"{name}={partition[name]}/" for name in self._names if name in partition)
        if folders not in self._found:
            self._found[folders] = self._within(folders) if len(self._actions) else []
        return self._found[folders].copy()

    def _within(self, folders: tuple[str, ...]) -> list[DataFile]:
        actions = self._actions
        for folder in folders:
            actions = actions.filter(pc.match_substring(actions["path"], folder))
        columns = (actions[name].to_pylist() for name in ("path", "size_bytes", "num_records"))
        return sorted(
            DataFile(f"{self._location}/{path}", size, rows)
            for path, size, rows in zip(*columns, strict=True)
        )


class DeltaLog:
    def __init__(self, location: str) -> None:
        self.location = location
        self.name = location.rpartition("/")[2]
        self._table: DeltaTable | None = None
        self._options: dict[str, str] = {}
        self._listing: _Listing | None = None

    def files(self, partition: Partition | None = None) -> list[DataFile]:
        """As of now, in order of name; none if the table does not exist."""
        return self._retry(lambda: self._files(table, partition or {}) if (table := self._load()) else [])

    def table(self) -> Table | None:
        """The table as it is stored."""
        table = self._retry(self._load)
        if table is None:
            return None
        columns = {
            field.name: Column(field.name, field.type, (field.metadata or {}).get(b"comment", b"").decode())
            for field in pa.schema(table.schema().to_arrow())
        }
        partitions = tuple(columns.pop(name) for name in table.metadata().partition_columns)
        said, reads = table.metadata().description or "", table.metadata().configuration.get(_READS_KEY)
        return Table(self.name, said, tuple(columns.values()), partitions, reads)

    def check(self, declared: Table, maker: str = "the harvest") -> list[pa.Field]:
        """The columns that the stored table lacks. Raises if it has one with another type."""
        stored = self.table()
        if stored is None:
            return list(declared.schema)
        wanted = pa.schema(Schema.from_arrow(declared.schema).to_arrow())
        have = {field.name.lower(): field for field in stored.schema}
        for field in wanted:
            old = have.get(field.name.lower(), field)
            if (old.name, old.type) != (field.name, field.type):
                raise UsageError(
                    f"{self.name}.{old.name} is {sql_type(old.type)} in the lake, and {maker} makes "
                    f"{field.name} {sql_type(field.type)}. Earlier days keep their type, so keep it too, or "
                    "give the field or the table another name."
                )
        return [field for field in declared.schema if field.name.lower() not in have]

    def prepare(self, declared: Table) -> None:
        """Creates the table, or adds the columns that it lacks."""
        self._retry(partial(self._prepare, declared))

    def commit(
        self, partition: Partition, added: Sequence[DataFile], goes: Callable[[DataFile], bool]
    ) -> None:
        """In one step, adds files that are in place and removes the partition's for which `goes` holds."""
        self._retry(partial(self._commit, partition, added, goes))

    def trim(self) -> list[storage.File]:
        """Deletes the commits that a checkpoint at least 100 commits back stands for, and gives them."""
        if not (table := self._retry(self._load)):
            return []
        if _PROPERTIES.items() - table.metadata().configuration.items():
            self._retry(self._adopt_properties)
        listed = storage.list_files(f"{self.location}/_delta_log")
        numbered = [(int(found[1]), file) for file in listed if (found := _NUMBERED.search(file.location))]
        old_enough = (
            n
            for n, file in numbered
            if n <= table.version() - _KEPT_COMMITS and ".checkpoint." in file.location
        )
        first = max(old_enough, default=0)
        old = [file for number, file in numbered if number < first]
        storage.delete(file.location for file in old)
        return old

    def _adopt_properties(self) -> None:
        """For a table that release 0.1 made."""
        if table := self._load():
            table.alter.set_table_properties(
                _PROPERTIES, False, commit_properties=CommitProperties(max_commit_retries=0)
            )
            table.create_checkpoint()

    def _prepare(self, declared: Table) -> None:
        missing = self.check(declared)
        if self._table is None:
            try:
                DeltaTable.create(
                    self._uri(),
                    declared.schema,
                    partition_by=[column.name for column in declared.partitions],
                    name=declared.name,
                    description=declared.description,
                    configuration={_FORMAT_KEY: str(FORMAT), **_PROPERTIES}
                    | ({_READS_KEY: reads} if (reads := declared.step_reads) else {}),
                    raise_if_key_not_exists=False,
                    storage_options=self._options,
                    commit_properties=CommitProperties(max_commit_retries=0),
                )
            except DeltaError as error:
                if self._load() is None:
                    raise
                raise CommitFailedError("another writer made the table") from error
        elif missing:
            fields = Schema.from_arrow(pa.schema(missing)).fields
            self._table.alter.add_columns(fields, commit_properties=CommitProperties(max_commit_retries=0))

    def _commit(
        self, partition: Partition, added: Sequence[DataFile], goes: Callable[[DataFile], bool]
    ) -> None:
        table = self._load()
        if table is None:
            raise TableNotFoundError("the table was deleted")
        # An attempt whose answer was lost may have succeeded, so each attempt starts from what is there.
        present, ours, now = set(self._files(table, partition)), set(added), int(time.time() * 1000)
        actions: list[AddAction | RemoveAction] = [
            RemoveAction(self._path(file), True, now, file.size, partition_of(file))
            for file in present - ours
            if goes(file)
        ]
        actions += [
            AddAction(
                self._path(file),
                file.size,
                partition_of(file),
                now,
                True,
                json.dumps({"numRecords": file.rows}),
            )
            for file in added
            if file not in present
        ]
        if actions:
            table.create_write_transaction(
                actions,
                "append",
                table.schema(),
                table.metadata().partition_columns,
                # Its own retries would judge conflicts between partitions wrongly.
                commit_properties=CommitProperties(max_commit_retries=0),
            )

    def _retry(self, action: Callable[[], Result]) -> Result:
        with self._explained(), self._connected():
            for attempt in range(1, _ATTEMPTS):
                try:
                    return action()
                except CommitFailedError:
                    pass
                except (DeltaError, OSError) as error:
                    # delta-rs retries a request, but not an answer that breaks off.
                    if "response body error" not in str(error):
                        raise
                time.sleep(random.uniform(0, min(0.02 * attempt, 1)))
            return action()

    def _load(self) -> DeltaTable | None:
        if self._table:
            self._table.update_incremental()
            return self._table
        if not storage.is_s3(self.location) and not os.path.isdir(f"{self.location}/_delta_log"):
            return None
        try:
            table = DeltaTable(self._uri(), storage_options=self._options)
        except TableNotFoundError:
            return None
        version = table.metadata().configuration.get(_FORMAT_KEY, str(FORMAT))
        if not version.isdigit() or int(version) > FORMAT:
            raise GleaneryError(
                f"The table {self.location} has format {version}, and this gleanery reads up to {FORMAT}. "
                "Upgrade gleanery."
            )
        self._table = table
        return table

    def _uri(self) -> str:
        return storage.as_url(self.location)

    def _files(self, table: DeltaTable, partition: Partition) -> list[DataFile]:
        if self._listing is None or self._listing.version != table.version():
            self._listing = _Listing(self.location, table)
        return self._listing.files(partition)

    def _path(self, file: DataFile) -> str:
        return file.location.removeprefix(f"{self.location}/")

    @contextmanager
    def _connected(self) -> Iterator[None]:
        """delta-rs keeps the keys that it is given, so the table is opened again when they are renewed."""
        if not storage.is_s3(self.location):
            yield
            return
        from gleanery.storage.s3_clients import delta_options, only_options

        if (options := delta_options(self.location)) != self._options:
            self._table, self._options = None, options
        with only_options(options):
            yield

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (DeltaError, OSError) as error:
            cause = " ".join(_COLOUR.sub("", str(error)).split())
            remedy = _ALLOW_LISTING if "403 Forbidden" in cause else "check the storage and its free space"
            raise GleaneryError(
                f"Cannot use the table {self.location}: {cause}. What it held before is whole; "
                f"{remedy}, and run again."
            ) from error


def partition_of(file: DataFile) -> dict[str, Any]:
    """The `name=value` folders directly above a file."""
    values = {}
    for folder in reversed(file.location.split("/")[:-1]):
        name, is_partition, value = folder.partition("=")
        if not is_partition:
            break
        values[name] = value
    return values


def day_of(file: DataFile) -> str:
    """The `harvest_date` of a table's file, in ISO form."""
    return file.location.rpartition("/harvest_date=")[2][:10]
