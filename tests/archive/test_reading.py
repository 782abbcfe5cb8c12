import gzip
import io
import random
import zipfile
import zlib

import brotli
import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st

import gleanery
from gleanery.archive import read_files
from gleanery.archive.captures import Capture, stored_page
from gleanery.archive.files import read_captures
from gleanery.archive.pieces import Damage
from gleanery.archive.records import read_records
from gleanery.errors import UsageError
from gleanery.page import Page
from support import warcs

NAMES = [f"page-{n}" for n in range(8)]
BODIES = {f"http://rail.example/{name}": warcs.article(name).encode() for name in NAMES}
HTML = ("Content-Type", "text/html")


def records(gzip):
    return [warcs.response(url, body, gzip=gzip) for url, body in BODIES.items()]


def arc_records():
    yield b"filedesc://x.arc 0.0.0.0 20250101100000 text/plain 8\n1 0 rail\n"
    for url, body in BODIES.items():
        block = b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n" + body
        yield f"{url} 192.0.2.1 20250101100000 text/html {len(block)}\n".encode() + block + b"\n"


def wacz(compression):
    with zipfile.ZipFile(out := io.BytesIO(), "w", compression) as package:
        package.writestr("datapackage.json", "{}")
        package.writestr("archive/data.warc.gz", b"".join(records(True)))
    return out.getvalue()


FORMS = {
    "plain.warc": b"".join(records(False)),
    "by-record.warc.gz": b"".join(records(True)),
    "whole.warc.gz": gzip.compress(b"".join(records(False))),
    "MISNAMED.dat": b"".join(records(True)),
    "plain.arc": b"".join(arc_records()),
    "by-record.arc.gz": b"".join(map(gzip.compress, arc_records())),
    "whole.arc.gz": gzip.compress(b"".join(arc_records())),
    "stored.wacz": wacz(zipfile.ZIP_STORED),
    "deflated.wacz": wacz(zipfile.ZIP_DEFLATED),
}


def read(path):
    found = list(read_files([str(path)]))
    pages = {page.url: page.body for page in found if isinstance(page, Page)}
    return pages, [passed.reason for passed in found if not isinstance(passed, Page)]


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_pages(tmp_path, name):
    path = warcs.write(tmp_path / name, FORMS[name])
    assert read(path) == (BODIES, [])
    for found in read_captures(str(path)):
        assert f"{found.page.fetched_at:%F %T %Z}" == "2025-01-01 10:00:00 UTC"
        if span := found.record.span:
            assert stored_page(FORMS[name][span.offset : span.offset + span.length]) == found.page
        else:
            assert name.startswith(("whole", "deflated"))


@pytest.mark.parametrize("name", FORMS)
def test_ingest_points_at_bytes_that_can_be_read_again(tmp_path, name):
    from gleanery.lake.stored import StoredPages
    from gleanery_schemas.tables.ingest import PAGES
    from support.days import make_run, run_day

    run_day(tmp_path, inputs=[warcs.write(tmp_path / name, FORMS[name])])
    lake = make_run(tmp_path).lake
    with StoredPages(lake.location) as archives:
        assert {row["url"]: archives.fetch(row).page().body for row in lake.read(PAGES).to_pylist()} == BODIES


def chunked(body):
    parts = [body[at : at + 100] for at in range(0, len(body), 100)]
    return b"".join(b"%x\r\n%s\r\n" % (len(part), part) for part in [*parts, b""])


@pytest.mark.parametrize(
    ("header", "encode"),
    [
        (("Transfer-Encoding", "chunked"), chunked),
        (("Transfer-Encoding", "chunked"), bytes),
        (("Content-Encoding", "gzip"), gzip.compress),
        (("Content-Encoding", "GZIP"), bytes),
        (("Content-Encoding", "deflate"), zlib.compress),
        (("Content-Encoding", "deflate"), lambda body: zlib.compress(body, wbits=-15)),
        (("Content-Encoding", "br"), brotli.compress),
        (("Content-Encoding", "br"), bytes),
        (("Content-Encoding", "zstd"), zstandard.compress),
        (("Content-Encoding", "gzip, br"), lambda body: brotli.compress(gzip.compress(body))),
    ],
)
def test_bodies_are_decoded_even_where_the_header_is_stale(tmp_path, header, encode):
    url, body = next(iter(BODIES.items()))
    path = warcs.write(tmp_path / "a.warc.gz", warcs.response(url, encode(body), headers=[HTML, header]))
    assert read(path) == ({url: body}, [])


def test_a_bomb_is_refused(tmp_path):
    packer = zstandard.ZstdCompressor().compressobj()
    bomb = b"".join(packer.compress(bytes(1 << 20)) for _ in range(300)) + packer.flush()
    record = warcs.response("http://a.example/", bomb, headers=[("Content-Encoding", "zstd")])
    assert read(warcs.write(tmp_path / "a.warc.gz", record, *records(True))) == (BODIES, ["too_large"])


@pytest.mark.parametrize("gzipped", [False, True])
@pytest.mark.parametrize("seed", range(40))
def test_damage_costs_only_the_record_that_it_hits(tmp_path, gzipped, seed):
    chance, parts = random.Random(seed), records(gzipped)
    hit = chance.randrange(len(parts))
    cut = chance.randrange(12, len(parts[hit]) - 40)
    parts[hit] = chance.choice(
        [parts[hit][:cut], parts[hit][cut:], parts[hit][:cut] + parts[hit][cut + 25 :]]
    )
    pages, reasons = read(warcs.write(tmp_path / ("a.warc.gz" if gzipped else "a.warc"), *parts))
    whole = {url: body for n, (url, body) in enumerate(BODIES.items()) if n != hit}
    assert whole.items() <= pages.items()
    if pages != BODIES:
        assert reasons and len(pages) == len(whole)


@pytest.mark.parametrize("name", FORMS)
def test_a_download_that_broke_off_keeps_its_start(tmp_path, name):
    pages, reasons = read(warcs.write(tmp_path / name, FORMS[name][: len(FORMS[name]) * 4 // 5]))
    assert "damaged_archive" in reasons
    assert pages.items() < BODIES.items()
    assert pages or name == "deflated.wacz"


@given(st.lists(st.sampled_from([*records(False)[:2], b"WARC/1.0\r\n", b"\r\n"]) | st.binary(), max_size=8))
def test_any_bytes_give_records_or_damage(parts):
    found = list(read_records(io.BytesIO(b"".join(parts))))
    assert all(isinstance(item, Damage) or item.block in b"".join(parts) for item in found)


def test_a_folder_is_read_by_what_its_files_hold(tmp_path):
    folder = tmp_path / "Mes pages été [1]"
    warcs.write(folder / "a b.HTM", b"<p>plain")
    warcs.write(folder / "deep/no-ending", b"<!DOCTYPE html><p>sniffed")
    warcs.write(folder / "zipped.html.gz", gzip.compress(b"<html>zipped"))
    warcs.write(folder / "book.html", b"%PDF-1.7 misnamed")
    warcs.write(folder / ".hidden.html", b"<html>")
    warcs.write(folder / "photo.png", b"\x89PNG\r\n\x1a\n")
    assert [(page.url.rpartition("/")[2], page.media_type) for page in gleanery.read_pages(folder)] == [
        ("a%20b.HTM", "text/html"),
        ("book.html", "application/pdf"),
        ("no-ending", "text/html"),
        ("zipped.html.gz", "text/html"),
    ]


def test_a_revisit_gets_the_body_of_its_original_in_another_file(tmp_path):
    url = next(iter(BODIES))
    warcs.write(tmp_path / "1.warc.gz", warcs.revisit("http://b.example/", "2025-02-02T00:00:00Z", url))
    warcs.write(tmp_path / "2.warc.gz", *records(True))
    last = list(gleanery.read_pages(tmp_path / "*.warc.gz"))[-1]
    assert (last.url, last.body, last.fetched_at.month) == ("http://b.example/", BODIES[url], 2)
    assert all(isinstance(found, Capture) for found in read_captures(str(tmp_path / "1.warc.gz")))


@pytest.mark.parametrize(
    ("path", "said"), [("gone", "does not exist"), ("*.warc", "No file"), ("", "no file")]
)
def test_a_path_that_matches_nothing_raises_at_once(tmp_path, path, said):
    with pytest.raises(UsageError, match=said):
        gleanery.read_pages(tmp_path / path)
