import pytest
from play import EVENTS, drawn, play


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "events"), [(1, [*EVENTS, "trouble"]), (2, drawn(2, 12))])
def test_latest_and_changes_follow_the_shops(tmp_path, seed, events):
    counts = play(tmp_path, seed, events)
    assert counts["ordinary"] and not counts["ordinary and held"]
