"""The store misbehaves."""

import itertools
import random

import pytest

from gleanery import storage
from support import contents, gleanery, warcs
from support.flaky import flaky


@pytest.fixture
def run(tmp_path, s3):
    storage.write_bytes(f"{s3}/in/a.warc.gz", warcs.articles(tmp_path / "a", "alder", "birch").read_bytes())

    def run(lake, address, *words, status=0, **env):
        stages = ("--stages", "ingest,classify", "--date", "2025-01-01")
        env |= {"AWS_ENDPOINT_URL": address}
        return gleanery("run", "--input", f"{s3}/in", "--lake", lake, *stages, *words, env=env, status=status)

    return run


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["503", "drop", "lose", "cut"])
def test_passing_faults_are_retried(run, s3, s3_address, tmp_path, fault):
    chance, met = random.Random(1), []

    def sometimes(method, path):
        if chance.random() < 0.06:
            met.append(path)
            return fault
        return None

    run(tmp_path / "clean", s3_address)
    with flaky(s3_address, sometimes) as address:
        run(f"{s3}/lake", address)
    assert len(met) > 5
    assert contents(f"{s3}/lake") == contents(tmp_path / "clean")


@pytest.mark.slow
@pytest.mark.parametrize("requests", [0, 70])
def test_an_outage_fails_clearly_and_keeps_earlier_rows(run, s3, s3_address, requests):
    run(f"{s3}/lake", s3_address)
    before, count = contents(f"{s3}/lake"), itertools.count()
    with flaky(s3_address, lambda method, path: "503" if next(count) >= requests else None) as address:
        said = run(f"{s3}/lake", address, "--force", status=1, AWS_MAX_ATTEMPTS="2").stderr
    assert "run again" in said
    assert "Traceback" not in said
    assert contents(f"{s3}/lake") == before
    run(f"{s3}/lake", s3_address)
    assert contents(f"{s3}/lake") == before
