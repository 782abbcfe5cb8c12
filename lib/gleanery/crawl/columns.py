"""Between Arrow's columns and numpy's arrays."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Array = NDArray[Any]


def numbers(column: pa.ChunkedArray | pa.Array, null: object = 0) -> Array:
    filled = column.fill_null(pa.scalar(null).cast(column.type)) if column.null_count else column
    return np.asarray(filled.to_numpy(zero_copy_only=False))


def flags(column: pa.ChunkedArray | pa.Array) -> Array:
    return numbers(column, False)


def among(column: pa.ChunkedArray, values: Iterable[str]) -> Array:
    return flags(pc.is_in(column, pa.array(values, pa.string())))


def ragged(column: pa.ChunkedArray) -> tuple[Array, Array]:
    """The items of a column of lists, and the length of each list."""
    return numbers(pc.list_flatten(column)), numbers(pc.list_value_length(column))


def lists(items: Array, lengths: Array) -> pa.ListArray:
    return pa.ListArray.from_arrays(np.append(0, np.cumsum(lengths)).astype(np.int32), items)


def matrix(column: pa.ChunkedArray, width: int) -> Array:
    """A row for each list. One of another length, or none, gives zeros."""
    items, lengths = ragged(column)
    found = np.zeros((len(column), width), np.float32)
    fits = lengths == width
    found[fits] = items[np.repeat(fits, lengths)].reshape(-1, width)
    return found


def places_within(lengths: Array) -> Array:
    """0, 1, 2 and so on within each of consecutive groups."""
    return np.asarray(np.arange(lengths.sum()) - np.repeat(np.cumsum(lengths) - lengths, lengths))


def with_columns(table: pa.Table, **columns: object) -> pa.Table:
    for name, values in columns.items():
        field = table.schema.field(name)
        array = values if isinstance(values, pa.Array | pa.ChunkedArray) else pa.array(values, field.type)
        table = table.set_column(table.schema.get_field_index(name), field, array.cast(field.type))
    return table
