import pytest

from gleanery_jobs.engines import InDriver
from support.days import shared_engine
from support.groups import check_regroup


@pytest.mark.parametrize("groups", [1, 2, 7, ["c", "f"]])
@pytest.mark.parametrize("engine", [shared_engine, InDriver])
def test_each_key_is_in_one_group_with_its_rows_in_order(tmp_path, engine, groups, monkeypatch):
    check_regroup(engine(), groups, tmp_path, monkeypatch)
