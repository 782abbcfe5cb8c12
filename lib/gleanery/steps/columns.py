"""From a dataclass's annotations to a table's columns, and from its instances to rows.

Arrow would cut a text into a list of letters, or take a time with no zone for UTC. So each value is checked.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from datetime import date, datetime
from decimal import Decimal
from enum import Enum
from numbers import Integral, Real
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

import numpy as np
import pyarrow as pa

from gleanery_schemas.table import DECIMAL, TIMESTAMP, Column

_SUPPORTED = (
    "str, int, float, bool, Decimal, date, datetime, bytes, a Literal or Enum of texts, a dataclass, "
    "list[...] or dict[str, ...] of those, or any of them | None"
)
_MAX_DEPTH = 8


class WrongValue(Exception):
    """A value is not what its annotation says."""


class Converter(NamedTuple):
    type: pa.DataType
    convert: Callable[[Any], Any]


def columns_of(kind: type) -> list[Column]:
    return [
        Column(f.name, f.type, f"The field `{f.name}` of {kind.__name__}.") for f in converter_of(kind).type
    ]


def converter_of(kind: Any, depth: int = 0) -> Converter:
    """Raises TypeError for a type that no column can hold."""
    if depth > _MAX_DEPTH:
        raise TypeError(f"its types are nested over {_MAX_DEPTH} deep. Flatten them")
    origin, inner = get_origin(kind), [own for own in get_args(kind) if own is not NoneType]
    if origin in (Union, UnionType) and len(inner) == 1:
        present = converter_of(inner[0], depth)
        return Converter(present.type, lambda value: None if value is None else present.convert(value))
    if origin in (list, Sequence) or (origin is tuple and inner[1:] == [...]):
        item = converter_of(get_args(kind)[0], depth + 1)
        return _checked(pa.list_(item.type), (list, tuple), lambda values: list(map(item.convert, values)))
    if origin in (dict, Mapping) and inner[:1] == [str]:
        key, item = _SIMPLE[str], converter_of(get_args(kind)[1], depth + 1)
        arrow = pa.map_(key.type, item.type)
        return _checked(arrow, Mapping, lambda own: {key.convert(k): item.convert(v) for k, v in own.items()})
    if origin is Literal and all(isinstance(choice, str) for choice in inner):
        return _SIMPLE[str]
    if isinstance(kind, type) and issubclass(kind, Enum) and all(isinstance(own.value, str) for own in kind):
        return _checked(pa.string(), kind, lambda member: member.value)
    if isinstance(kind, type) and is_dataclass(kind) and fields(kind):
        return _record(kind, depth + 1)
    if kind in _SIMPLE:
        return _SIMPLE[kind]
    raise TypeError(f"no column can hold {getattr(kind, '__name__', None) or kind}. Use {_SUPPORTED}")


def _record(kind: Any, depth: int) -> Converter:
    hints = get_type_hints(kind)
    members = {field.name: converter_of(hints[field.name], depth) for field in fields(kind)}

    def convert(record: object) -> dict[str, object]:
        row = {}
        for name, member in members.items():
            try:
                row[name] = member.convert(getattr(record, name))
            except WrongValue as wrong:
                raise WrongValue(f"in the field {name}, {wrong}") from None
        return row

    return _checked(pa.struct({name: member.type for name, member in members.items()}), kind, convert)


def _checked(arrow: pa.DataType, kinds: Any, convert: Callable[[Any], Any], but: Any = ()) -> Converter:
    def check(value: object) -> object:
        if not isinstance(value, kinds) or isinstance(value, but):
            wanted = (kinds[0] if isinstance(kinds, tuple) else kinds).__name__
            raise WrongValue(f"there is {type(value).__name__} where {wanted} belongs")
        return convert(value)

    return Converter(arrow, check)


def _fitting(arrow: pa.DataType, value: object) -> object:
    try:
        pa.scalar(value, arrow)
    except (ValueError, OverflowError, TypeError):
        raise WrongValue(f"the number does not fit a column of {arrow}; round it, or use float") from None
    return value


def _zoned(time: datetime) -> datetime:
    if time.utcoffset() is None:
        raise WrongValue("a datetime has no time zone")
    return time


_SIMPLE = {
    str: _checked(pa.string(), str, str.__str__),
    bytes: _checked(pa.binary(), bytes, bytes),
    bool: _checked(pa.bool_(), (bool, np.bool_), bool),
    int: _checked(pa.int64(), (int, Integral), lambda number: _fitting(pa.int64(), int(number)), but=bool),
    float: _checked(pa.float64(), (float, Real), float, but=bool),
    Decimal: _checked(DECIMAL, (Decimal, int), lambda number: _fitting(DECIMAL, Decimal(number)), but=bool),
    date: _checked(pa.date32(), date, lambda day: day, but=datetime),
    datetime: _checked(TIMESTAMP, datetime, _zoned),
}
