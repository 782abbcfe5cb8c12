"""A table's files as a dataset that DuckDB can query."""

from collections.abc import Iterable, Mapping
from functools import reduce
from operator import and_

import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.fs

from gleanery import storage
from gleanery.lake import DataFile, Lake, partition_of
from gleanery.lake.catalog import table_of

Placed = tuple[DataFile, Mapping[str, object]]
"""A file, and the values of the columns that it does not hold itself."""


def dataset(lake: Lake, name: str) -> ds.Dataset:
    """A filter on a partition column opens only the files of those partitions."""
    return dataset_of(lake, table_of(lake, name).schema, in_place(lake.files(name)))


def in_place(files: Iterable[DataFile]) -> list[Placed]:
    return [(file, partition_of(file)) for file in files]


def dataset_of(lake: Lake, schema: pa.Schema, files: list[Placed]) -> ds.Dataset:
    def partition(values: Mapping[str, object]) -> ds.Expression:
        known = (
            ds.field(f.name) == pa.scalar(values[f.name]).cast(f.type) for f in schema if f.name in values
        )
        return reduce(and_, known, ds.scalar(True))

    return ds.FileSystemDataset.from_paths(
        [file.location.removeprefix("s3://") for file, _ in files],
        schema,
        ds.ParquetFileFormat(),
        _file_system(lake.location),
        [partition(values) for _, values in files],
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
