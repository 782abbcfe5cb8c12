"""What `regroup` promises on every engine."""

import random

import pyarrow as pa

from gleanery.lake.parquet import write_table
from gleanery_jobs.engines import regroup
from support.faults import rows_of


def check_regroup(engine, groups, folder, monkeypatch):
    monkeypatch.setattr(regroup, "GROUP_ROWS", 100)
    chance, keys = random.Random(1), [*"abcdéfgh", *[None] * isinstance(groups, int)]
    given = [[{"key": chance.choice(keys), name: n} for n in range(300)] for name in ("left", "right")]
    sides = [
        regroup.Side(
            [write_table(f"{folder}/{n}-{at}", rows[at : at + 100]) for at in (0, 100, 200)],
            rows.schema,
            "key",
        )
        for n, rows in enumerate(map(pa.Table.from_pylist, given))
    ]
    found = regroup.regroup(engine, sides, rows_of, str(folder), groups=groups, work=10**9)
    assert len(found) == (groups if isinstance(groups, int) else 3)
    assert sum(len(side) for group in found for side in group) == 600
    for key in "abcdéfgh":
        own = [[[row for row in side if row["key"] == key] for side in group] for group in found]
        assert [group for group in own if any(group)] == [
            [[row for row in side if row["key"] == key] for side in given]
        ]
    if not isinstance(groups, int):
        assert [{row["key"] for row in group[0]} for group in found] == [set("ab"), set("cd"), set("fghé")]
