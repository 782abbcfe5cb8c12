import random
from collections import defaultdict

import pyarrow as pa
import pytest

from gleanery.lake.parquet import write_table
from gleanery_jobs.engines.regroup import regroup
from support.days import shared_engine
from support.faults import rows_of


@pytest.mark.parametrize("groups", [1, 2, 7])
def test_each_key_is_in_one_group_with_its_rows_in_order(tmp_path, groups):
    chance = random.Random(groups)
    rows = [{"key": chance.choice([None, *"abcdéfgh"]), "number": n} for n in range(300)]
    table = pa.Table.from_pylist(rows)
    files = [write_table(f"{tmp_path}/{at}.parquet", table[at : at + 100]) for at in (0, 100, 200)]
    found = regroup(shared_engine(), files, table.schema, "key", rows_of, str(tmp_path), groups)
    by_key = defaultdict(list)
    for number, group in enumerate(found):
        for row in group:
            by_key[row["key"]].append((number, row))
    for key, placed in by_key.items():
        assert len({number for number, _ in placed}) == 1
        assert [row for _, row in placed] == [row for row in rows if row["key"] == key]
    assert sum(map(len, found)) == len(rows)
