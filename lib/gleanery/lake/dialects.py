"""How SQL engines write types, names and texts."""

from typing import NamedTuple

import pyarrow as pa


class _Dialect(NamedTuple):
    quote: str
    text: str
    integer: str
    real: str
    timestamp: str
    array: str
    map: str
    struct: str
    member: str


_HIVE = _Dialect(
    "`", "string", "int", "float", "timestamp", "array<{}>", "map<{}, {}>", "struct<{}>", "{}: {}"
)
_DIALECTS = {
    "spark": _HIVE,
    "athena": _HIVE,
    "trino": _Dialect(
        '"', "varchar", "integer", "real", "timestamp", "array({})", "map({}, {})", "row({})", "{} {}"
    ),
    "duckdb": _Dialect(
        '"', "varchar", "integer", "real", "timestamptz", "{}[]", "map({}, {})", "struct({})", "{} {}"
    ),
}


def sql_type(kind: pa.DataType, dialect: str = "duckdb") -> str:
    words = _DIALECTS[dialect]
    if pa.types.is_map(kind):
        return words.map.format(sql_type(kind.key_type, dialect), sql_type(kind.item_type, dialect))
    if pa.types.is_list(kind):
        return words.array.format(sql_type(kind.value_type, dialect))
    if pa.types.is_struct(kind):
        members = (words.member.format(quoted_name(f.name, dialect), sql_type(f.type, dialect)) for f in kind)
        return words.struct.format(", ".join(members))
    if pa.types.is_decimal(kind):
        return f"decimal({kind.precision}, {kind.scale})"
    if pa.types.is_timestamp(kind):
        return words.timestamp
    names = {
        "string": words.text,
        "int32": words.integer,
        "float": words.real,
        "int64": "bigint",
        "int16": "smallint",
        "binary": "varbinary" if dialect == "trino" else "binary",
    }
    return (names | {"bool": "boolean", "date32[day]": "date"}).get(str(kind), str(kind))


def quoted_name(name: str, dialect: str) -> str:
    quote = _DIALECTS[dialect].quote
    return quote + name.replace(quote, 2 * quote) + quote


def quoted_text(text: str, dialect: str) -> str:
    if _DIALECTS[dialect] is _HIVE:
        # Their shells cut statements at any semicolon.
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace(";", "\\073") + "'"
    return "'" + text.replace("'", "''") + "'"
