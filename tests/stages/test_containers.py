"""The same pages give the same rows in whatever they come, and a partial capture replaces no whole one."""

import base64
import gzip
import hashlib
import io
import json
import struct
import tarfile
import zipfile

import brotli
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import zstandard

from gleanery.archive import containers
from gleanery.archive.files import read_captures
from support import sql, warcs
from support.days import run_day

PAGES = {f"http://rail.example/{name}": warcs.article(f"{name} über") for name in "abc"}
RECORDS = [warcs.response(url, html, gzip=False) for url, html in PAGES.items()]
WARC = b"".join(map(gzip.compress, RECORDS))
ROWS = [{"url": url, "html": html, "fetched_at": warcs.WHEN} for url, html in PAGES.items()]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)
LATER = "2025-01-02T10:00:00Z"


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(out := io.BytesIO(), "w", method) as package:
        for name, data in members.items():
            package.writestr(name, data)
    return out.getvalue()


def tarred(members, mode="w:gz"):
    with tarfile.open(fileobj=(out := io.BytesIO()), mode=mode) as package:
        for name, data in members.items():
            (member := tarfile.TarInfo(name)).size = len(data)
            package.addfile(member, io.BytesIO(data))
    return out.getvalue()


def with_dictionary(records):
    dictionary = zstandard.train_dictionary(1000, [r + b"%d" % n for r in records for n in range(20)])
    packed = zstandard.compress(dictionary.as_bytes())
    frames = map(zstandard.ZstdCompressor(dict_data=dictionary).compress, records)
    return [struct.pack("<II", 0x184D2A5D, len(packed)) + packed, *frames]


def parquet(rows):
    pq.write_table(pa.Table.from_pylist(rows), out := io.BytesIO())
    return out.getvalue()


def record(kind, url, block, when=LATER, **fields):
    head = {"Type": kind, "Target-URI": url, "Date": when} | {
        k.replace("_", "-"): v for k, v in fields.items()
    }
    lines = "".join(f"WARC-{name}: {value}\r\n" for name, value in head.items())
    start = f"WARC/1.1\r\n{lines}Content-Type: application/http\r\nContent-Length: {len(block)}\r\n\r\n"
    return gzip.compress(start.encode() + block + b"\r\n\r\n")


def answer(body, *headers):
    return "\r\n".join(("HTTP/1.1 200 OK", "Content-Type: text/html", *headers, "", "")).encode() + body


FILES = {
    "stored.zip": zipped({"in/a.warc.gz": WARC, "__MACOSX/._a": b"x"}, zipfile.ZIP_STORED),
    "deflated.ZIP": zipped({"../a.warc": b"".join(RECORDS)}),
    "lines.zip": zipped({"a.jsonl": LINES}),
    "a.tar": tarred({"/etc/a.warc.gz": WARC}, "w"),
    "a.tgz": tarred({"a.parquet": parquet(ROWS)}),
    "a.tar.xz": tarred({"a.warc.gz": WARC}, "w:xz"),
    "plain.warc.zst": b"".join(map(zstandard.compress, RECORDS)),
    "taught.warc.zst": b"".join(with_dictionary(RECORDS)),
    "a.parquet": parquet([{k.upper(): v for k, v in row.items()} for row in ROWS]),
    "a.jsonl.gz": gzip.compress(LINES.encode()),
    "windows.ndjson": LINES.replace("\n", "\r\n").encode("utf-16"),
}


def articles(folder, name, data):
    warcs.write(folder / name, data)
    run_day(folder, stages="ingest classify strip", archives=name)
    assert sql(folder / "lake", "select detail from rejections") == []
    return sql(
        folder / "lake",
        "select a.*, language from articles a join classifications using (page_id) order by 1",
    )


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    rows = articles(tmp_path_factory.mktemp("warc"), "a.warc.gz", WARC)
    assert len(rows) == len(PAGES)
    return rows


@pytest.mark.parametrize("name", FILES)
def test_each_container_gives_the_rows_of_a_warc(tmp_path, expected, name):
    assert articles(tmp_path, name, FILES[name]) == expected
    assert {path.name for path in tmp_path.iterdir()} == {name, "lake"}


def found_in(path, data):
    return [getattr(found, "reason", None) for found in read_captures(str(warcs.write(path, data)))]


def test_a_container_that_unpacks_to_too_much_keeps_what_came_before(tmp_path, monkeypatch):
    monkeypatch.setattr(containers, "LEAST_ROOM", 1 << 20)
    members = {"a.warc.gz": WARC, "zeros.html": bytes(8 << 20), "b.warc.gz": WARC}
    for name, data in (("a.zip", zipped(members)), ("a.tgz", tarred(members))):
        assert found_in(tmp_path / name, data) == [None, None, None, "too_large"]


@pytest.mark.parametrize("name", FILES)
def test_a_container_that_is_cut_short_says_so(tmp_path, name):
    data = FILES[name].rstrip(b"\0")
    assert set(found_in(tmp_path / name, data[: len(data) * 3 // 4])) & {"damaged_archive", "bad_line"}


def test_a_bad_row_is_a_rejection_with_its_number(tmp_path):
    lines = ['{"url": "http://a.example/"}', "", "{", '{"url": "x", "html": "y"}', "[]", LINES]
    warcs.write(tmp_path / "a.jsonl", "\n".join(lines).encode())
    run_day(tmp_path, archives="a.jsonl")
    said = sql(tmp_path / "lake", "select reason, detail[:6] from rejections order by all")
    assert said == [("bad_line", f"line {number}") for number in (1, 3, 4, 5)]
    assert sql(tmp_path / "lake", "select count(*) from pages") == [(3,)]


def test_a_partial_capture_never_replaces_a_whole_one(tmp_path):
    names = ("truncated", "segment", "cut", "head", "post")
    url = {name: f"http://rail.example/{name}" for name in (*names, "new")}
    other = warcs.article("other").encode()
    warcs.articles(tmp_path / "2025-01-01.warc.gz", *names)
    warcs.write(
        tmp_path / "2025-01-02.warc.gz",
        record("response", url["truncated"], answer(other[:900]), Truncated="length"),
        record("response", url["new"], answer(other[:900]), Truncated="time"),
        record("response", url["segment"], answer(other[:900]), Segment_Number=1),
        record("response", url["cut"], answer(gzip.compress(other)[:-12], "Content-Encoding: gzip")),
        record("request", url["head"], b"HEAD /head HTTP/1.1\r\n\r\n"),
        record("response", url["head"], answer(b"")),
        record("response", url["post"], answer(other), Record_ID="<urn:1>"),
        record("request", url["post"], b"POST /post HTTP/1.1\r\n\r\n", Concurrent_To="<urn:1>"),
    )
    for day in (1, 2):
        run_day(tmp_path, day, "ingest classify strip", archives="{date}.warc.gz")
    lake = tmp_path / "lake"
    titles = dict(sql(lake, "select url, title from articles_latest"))
    assert titles == {url[name]: name for name in names} | {url["new"]: "other"}
    assert sql(lake, "select count(*), bool_and(truncated) from pages where day(harvest_date) = 2") == [
        (4, True)
    ]
    assert sql(lake, "select reason, count(*) from rejections group by all") == [("not_a_capture", 2)]


def test_brotli_that_is_cut_before_any_text_is_a_rejection(tmp_path):
    body = brotli.compress(warcs.article("a").encode())[:20]
    data = record("response", "http://rail.example/a", answer(body, "Content-Encoding: br"))
    assert found_in(tmp_path / "a.warc.gz", data) == ["bad_encoding"]


def test_a_revisit_finds_its_original_by_a_digest_in_either_notation_or_by_its_etag(tmp_path):
    bodies = {name: warcs.article(name).encode() for name in ("hex", "base32", "etag")}
    in_hex = {name: "sha1:" + hashlib.sha1(body).hexdigest() for name, body in bodies.items()}
    in_32 = {
        name: "sha1:" + base64.b32encode(hashlib.sha1(b).digest()).decode() for name, b in bodies.items()
    }
    site, unchanged = "http://rail.example", b'HTTP/1.1 304 Not Modified\r\nETag: W/"7"\r\n\r\n'
    warcs.write(
        tmp_path / "2025-01-01.warc.gz",
        record("response", f"{site}/1", answer(bodies["hex"]), warcs.WHEN, Payload_Digest=in_hex["hex"]),
        record("response", f"{site}/2", answer(bodies["base32"]), warcs.WHEN, Payload_Digest=in_32["base32"]),
        record("response", f"{site}/etag", answer(bodies["etag"], 'ETag: "7"'), warcs.WHEN),
    )
    warcs.write(
        tmp_path / "2025-01-02.warc.gz",
        record("revisit", f"{site}/hex", b"", Payload_Digest=in_32["hex"]),
        record("revisit", f"{site}/base32", b"", Payload_Digest=in_hex["base32"]),
        record("revisit", f"{site}/etag", unchanged),
    )
    for day in (1, 2):
        run_day(tmp_path, day, "ingest classify strip", archives="{date}.warc.gz")
    found = sql(tmp_path / "lake", "select url, title from articles where day(harvest_date) = 2")
    assert dict(found) == {f"{site}/{name}": name for name in bodies}
