"""Take values out of a Delta log. Ours only counts rows, but `OPTIMIZE` notes the columns' extremes."""

import io
import json
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from gleanery import storage

_ACTIONS = ("add", "remove")
_VALUES = ("minValues", "maxValues")


def drop_values(table: str) -> None:
    """Rewrites commits and checkpoints in place, since a writer may still need each version."""
    for file in storage.list_files(f"{table}/_delta_log"):
        if file.location.endswith(".json"):
            actions = [json.loads(line) for line in storage.read_bytes(file.location).splitlines() if line]
            if (bare := list(map(_bare, actions))) != actions:
                storage.write_bytes(file.location, "\n".join(map(json.dumps, bare)).encode())
        elif file.location.endswith(".parquet"):
            rows = pq.ParquetFile(io.BytesIO(storage.read_bytes(file.location))).read(use_threads=False)
            if (bare := list(map(_bare, actions := rows.to_pylist()))) != actions:
                with storage.writing(file.location) as path:
                    pq.write_table(pa.Table.from_pylist(bare, rows.schema), path)


def _bare(action: dict[str, Any]) -> dict[str, Any]:
    return action | {kind: _bare_file(action[kind]) for kind in _ACTIONS if action.get(kind)}


def _bare_file(file: dict[str, Any]) -> dict[str, Any]:
    stats = json.loads(file.get("stats") or "{}")
    if any(map(stats.get, _VALUES)):
        file = file | {"stats": json.dumps({name: own for name, own in stats.items() if name not in _VALUES})}
    return file | {"stats_parsed": None} if file.get("stats_parsed") else file
