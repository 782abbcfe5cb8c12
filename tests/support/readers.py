"""A lake on disk, as programs see it that have no gleanery code."""

from pathlib import Path

import duckdb
import pyarrow.dataset as ds
from deltalake import DeltaTable


def tables_in(lake):
    return sorted(log.parents[1].name for log in Path(lake).glob("*/_delta_log/00000000000000000000.json"))


def by_delta(lake, table):
    return _comparable(DeltaTable(Path(lake, table)).to_pyarrow_dataset().to_table())


def by_duckdb(lake, table):
    with duckdb.connect() as database:
        database.execute("SET TimeZone = 'UTC'")
        files = f"{lake}/{table}/harvest=*/**/*.parquet"
        return _comparable(
            database.sql("from read_parquet(?, union_by_name = true)", params=[files]).to_arrow_table()
        )


def by_pyarrow(lake, table):
    return _comparable(ds.dataset(Path(lake, table), partitioning="hive").to_table())


def _comparable(table):
    return sorted(({name: str(row[name]) for name in sorted(row)} for row in table.to_pylist()), key=repr)
