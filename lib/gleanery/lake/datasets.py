"""A table's files as a dataset that DuckDB can query."""

from collections.abc import Iterable, Mapping
from functools import reduce
from operator import and_

import pyarrow as pa
import pyarrow.dataset as ds

from gleanery.lake import DataFile, Lake, partition_of
from gleanery.lake.arrow_files import file_system
from gleanery.lake.catalog import table_of

Placed = tuple[DataFile, Mapping[str, object]]
"""A file, and the values of the columns that it does not hold itself."""


def dataset(lake: Lake, name: str) -> ds.Dataset:
    """A filter on a partition column opens only the files of those partitions."""
    return dataset_of(table_of(lake, name).schema, in_place(lake.files(name)))


def in_place(files: Iterable[DataFile]) -> list[Placed]:
    return [(file, partition_of(file)) for file in files]


def dataset_of(schema: pa.Schema, files: list[Placed]) -> ds.Dataset:
    def partition(values: Mapping[str, object]) -> ds.Expression:
        known = (
            ds.field(f.name) == pa.scalar(values[f.name]).cast(f.type) for f in schema if f.name in values
        )
        return reduce(and_, known, ds.scalar(True))

    return ds.FileSystemDataset.from_paths(
        [file.location.removeprefix("s3://") for file, _ in files],
        schema,
        ds.ParquetFileFormat(),
        file_system([file for file, _ in files]),
        [partition(values) for _, values in files],
    )
