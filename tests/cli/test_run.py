import os
import pty
import subprocess
import sys

import pytest

from support import COMMAND, free_port, gleanery, sql, warcs


def test_help_imports_nothing_heavy():
    said = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "--help"], capture_output=True, text=True
    )
    assert "backfill" in said.stdout
    imported = {line.rpartition("|")[2].strip() for line in said.stderr.splitlines()}
    assert not imported & {"pyarrow", "numpy", "pydantic", "duckdb", "boto3", "rich", "aiohttp", "selectolax"}


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("run", 2, "Name a harvest file"),
        ("run gone.yaml", 2, "Cannot read gone.yaml"),
        ("run --input gone --lake lake", 2, "gone does not exist"),
        ("run --input *.wacz --lake lake", 2, "No file matches"),
        ("run --input a.warc.gz --lake lake --stages strp", 2, "no stage 'strp'"),
        ("run --input a.warc.gz --lake lake --date 31.1.2025", 2, "2025-01-31"),
        ("run --input a.warc.gz --lake gs://lake", 2, "s3://"),
        ("run --input a.warc.gz --lake a.warc.gz/lake", 1, "Cannot write to the lake"),
        ("run --input a.warc.gz --lake s3://tests/lake", 1, "Cannot reach s3://tests/lake"),
        ("backfill rail.yaml --from 2025-01-02 --to 2025-01-01", 2, "on or after"),
        ("backfill rail.yaml --from 2025-01-01 --to 2025-01-02", 2, "No day from"),
        ("sql lake select", 2, "There is no lake"),
    ],
)
def test_a_mistake_gives_one_message_before_any_work(tmp_path, words, status, said):
    warcs.articles(tmp_path / "a.warc.gz", "a")
    (tmp_path / "rail.yaml").write_text("name: rail\narchives: '{date}.warc'")
    nobody = {"AWS_ENDPOINT_URL": f"http://127.0.0.1:{free_port()}", "AWS_MAX_ATTEMPTS": "1"}
    done = gleanery(*words.split(), status=status, cwd=tmp_path, env=nobody)
    assert said in done.stderr
    assert "Traceback" not in done.stderr
    assert not (tmp_path / "lake").exists()


def test_a_terminal_gets_bars_and_a_summary_whose_query_works(tmp_path):
    warcs.articles(tmp_path / "mes pages/été.warc.gz", "alder")
    warcs.write(tmp_path / "mes pages/notes.png", b"\x89PNG\r\n\x1a\n")
    ours, theirs = pty.openpty()
    words = [*COMMAND, "run", "--input", "mes pages", "--lake", "le lac été 100%"]
    with subprocess.Popen(
        words,
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=theirs,
        text=True,
        env=os.environ | {"TERM": "xterm"},
    ) as run:
        os.close(theirs)
        shown = b""
        with pytest.raises(OSError):
            while True:
                shown += os.read(ours, 4096)
        summary = run.stdout.read()
    assert "━".encode() in shown
    assert ["articles", "1"] in [line.split() for line in summary.splitlines()]
    assert ["ingest", "unsupported_type", "1"] in [line.split() for line in summary.splitlines()]
    query = summary.partition("Try: gleanery")[2]
    assert "alder" in subprocess.check_output(" ".join(COMMAND) + query, shell=True, cwd=tmp_path, text=True)


def test_backfill_takes_both_ends_and_names_days_without_an_archive(tmp_path):
    (harvest := tmp_path / "rail.yaml").write_text("name: rail\narchives: '{date}.warc.gz'")
    for day in (1, 2, 4, 5):
        warcs.articles(tmp_path / f"2025-01-0{day}.warc.gz", "a")
    said = gleanery(
        "backfill", harvest, "--from", "2025-01-02", "--to", "2025-01-04", "--stages", "ingest"
    ).stderr
    assert "no archive for 2025-01-03" in said
    assert sql(tmp_path / "lake", "select day(harvest_date) from pages order by 1") == [(2,), (4,)]
