import shutil

import pytest

from support.shop import NORMAL, REDESIGN, SALE, Watch, items


@pytest.fixture(scope="session")
def two_nights(tmp_path_factory):
    watch = Watch(tmp_path_factory.mktemp("nights"))
    assert [watch.night(1, items(NORMAL)), watch.night(2, items(SALE))] == ["done", "done"]
    return watch.lake


@pytest.fixture
def watch(two_nights, tmp_path):
    """After a normal night and a sale."""
    shutil.copytree(two_nights, tmp_path / "lake")
    return Watch(tmp_path)


@pytest.fixture
def held(watch):
    """After the redesign of the third night."""
    assert watch.night(3, items(REDESIGN)) == "held"
    return watch
