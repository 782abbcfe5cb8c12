import random

import pytest

from gleanery import open_lake, storage
from gleanery.errors import GleaneryError, UsageError
from gleanery.lake import Lake
from gleanery.storage.download import Changed
from gleanery.storage.find import NothingMatched, find_files
from support import gleanery, warcs
from support.files import publishing

DATA = random.Random(1).randbytes(300_000)


@pytest.fixture
def site():
    with publishing({"/a": DATA, "/empty": b""}) as site:
        yield site


def test_a_part_costs_one_request(site):
    assert storage.read_bytes(f"{site.address}/a", 5, 10) == DATA[5:15]
    assert site.requests == [("GET", "/a", "bytes=5-14")]
    assert storage.read_bytes(f"{site.address}/a", len(DATA) - 2, 10) == DATA[-2:]
    assert storage.read_bytes(f"{site.address}/a", len(DATA), 10) == b""
    assert storage.read_bytes(f"{site.address}/empty") == b""


def test_a_url_is_one_file(site):
    site.files["/a?v=*"] = b"query"
    assert [file.size for name in ("a?v=*", "empty") for file in find_files(f"{site.address}/{name}")] == [
        5,
        0,
    ]
    with pytest.raises(NothingMatched, match="does not exist"):
        find_files(f"{site.address}/*")
    with storage.open_input(f"{site.address}/a") as stream:
        stream.seek(-4, 2)
        assert stream.read() == DATA[-4:]


@pytest.mark.parametrize("fault", ["drop", "cut", "less", (503, {}), (429, {}), (502, {})])
def test_passing_faults_are_retried(site, pauses, fault):
    site.faults += [fault] * 4
    assert storage.read_bytes(f"{site.address}/a", 7) == DATA[7:]


def test_a_busy_server_is_waited_for_as_long_as_it_asks(site, pauses):
    site.faults += [(503, {"Retry-After": "17"}), (429, {"Retry-After": "soon"}), *[(503, {})] * 9]
    assert storage.read_bytes(f"{site.address}/a") == DATA
    assert pauses[0] == 17
    assert sum(pauses) > 120
    site.faults += [(503, {})] * 12
    with pytest.raises(GleaneryError, match="answered 503"):
        storage.read_bytes(f"{site.address}/a")


def test_a_redirect_keeps_the_range(site):
    site.faults.append((302, {"Location": "/a"}))
    assert storage.read_bytes(f"{site.address}/moved", 5, 10) == DATA[5:15]


def test_a_server_that_ignores_range_is_noticed(site):
    site.faults += ["whole"] * 2
    assert storage.read_bytes(f"{site.address}/a", 0, 10) == DATA[:10]
    with pytest.raises(GleaneryError, match="ignores `Range`"):
        storage.read_bytes(f"{site.address}/a", 5, 10)


@pytest.mark.parametrize("other", [DATA[::-1], b"shorter"], ids=["same size", "shorter"])
def test_a_download_does_not_resume_on_another_file(site, pauses, other):
    site.faults += [None, "cut"]
    with storage.open_input(f"{site.address}/a") as stream:
        assert stream.read(10) == DATA[:10]
        site.files["/a"] = other
        with pytest.raises(Changed, match="changed while it was read"):
            stream.read()


def test_the_web_is_only_read(site):
    with pytest.raises(UsageError, match="A lake cannot be at"):
        Lake(f"{site.address}/lake")
    with pytest.raises(UsageError, match="can only be read"):
        storage.write_bytes(f"{site.address}/a", b"")
    with pytest.raises(UsageError, match="password") as refused:
        storage.locate(site.address.replace("//", "//me:hidden@"))
    assert "hidden" not in str(refused.value)
    assert site.requests == []


def test_an_archive_on_the_web_is_harvested(site, tmp_path):
    site.files["/a.warc.gz"] = warcs.articles(tmp_path / "a", "alder", "birch").read_bytes()
    gleanery("run", "--input", f"{site.address}/a.warc.gz", "--lake", tmp_path / "lake", "--workers", "1")
    lake = open_lake(tmp_path / "lake")
    rows = lake.sql("select page_id from articles where has_content").to_pylist()
    assert len(rows) > 1
    assert lake.page(rows[-1]["page_id"]).body.startswith(b"<")
