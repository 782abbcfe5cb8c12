import gzip

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from gleanery.errors import UsageError
from gleanery.senses.link_table import check_link_table, read_link_table

LINKS = [("http://b.test/caf%C3%A9", "http://a.test/"), ("http://c.test/a,b", "http://a.test/x")]
CLEAN = 'source,target\nhttp://b.test/café,http://a.test/\n"http://c.test/a,b",http://a.test/x\n'
TABS = "http://b.test/café\thttp://a.test/\nhttp://c.test/a,b\thttp://a.test/x\n"
SAVED = {
    "clean": CLEAN.encode(),
    "bom and crlf": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "windows-1252": CLEAN.encode("cp1252"),
    "utf-16": f"From\tTo\n{TABS}".encode("utf-16"),
    "utf-16 unmarked": CLEAN.encode("utf-16-be"),
    "gzip": gzip.compress(CLEAN.encode()),
    "no header": TABS.encode(),
    "no header, spaces": TABS.replace("\t", " ").encode(),
    "semicolons": f"sep=;\nSource URL;Target URL\n{TABS};\n\n".replace("\t", ";").encode(),
    "title": f"Links to our site\n\nsource\ttarget\n{TABS}".encode(),
    "other order": b"Target URL|Anchor|Referring page URL\n"
    + "".join(f"{b}|x|{a}\n" for a, b in LINKS).encode(),
}


def read(path, data):
    path.write_bytes(data)
    return list(read_link_table(str(path)))


@pytest.mark.parametrize("name", SAVED)
def test_a_table_as_people_save_it(tmp_path, name):
    assert read(tmp_path / "links.csv", SAVED[name]) == LINKS


def test_the_first_letter_beyond_ascii_may_come_late_and_in_either_encoding(tmp_path):
    plain = b"source,target\n" + b"http://c.test/,http://a.test/\n" * 5000
    row = "http://b.test/café,http://a.test/\n"
    assert read(tmp_path / "links.csv", plain + row.encode("cp1252") + row.encode())[-2:] == LINKS[:1] * 2


@pytest.mark.parametrize("separator", ",\t;| ")
def test_separators_inside_the_urls_of_a_first_line_do_not_count(tmp_path, separator):
    source = "http://c.test/?q=" + "x".join(mark for mark in ",;|'" if mark != separator)
    ((found, target),) = read(tmp_path / "links.csv", f"{source}{separator}http://a.test/".encode())
    assert (found, target) == (source.replace("'", "%27"), "http://a.test/")


@pytest.mark.parametrize("names", [("source", "target"), ("url", "target"), ("SRC", "DST")])
def test_parquet(tmp_path, names):
    sources, targets = zip(*LINKS, (None, "http://a.test/"), strict=True)
    pq.write_table(pa.table([targets, sources], names[::-1]), path := tmp_path / "links")
    assert list(read_link_table(str(path))) == [*LINKS, None]


def test_rows_without_two_web_urls_are_marked_and_passwords_dropped(tmp_path):
    rows = b"source,target\nshort\nfile:///etc/x,http://a.test/\nhttp://me:pw@b.test/,http://a.test/\n"
    assert read(tmp_path / "links.csv", rows) == [None, None, ("http://b.test/", "http://a.test/")]


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"source,target\nb.test,a.test\n", "Write them whole"),
        (b"PAR1 and no more", "cannot be read as CSV or Parquet"),
        (gzip.compress(CLEAN.encode())[:-12], "cannot be read as CSV or Parquet"),
        (b"x" * (2 << 20), "Write one link a line"),
        (b'"a",' + b'"' * 5000 + b"x", "needs the columns"),
    ],
    ids=["no scheme", "cut parquet", "cut gzip", "endless line", "many quotes"],
)
def test_bad_tables(tmp_path, data, said):
    (path := tmp_path / "links.csv").write_bytes(data)
    with pytest.raises(UsageError, match=said):
        check_link_table(str(path))
