"""Lists and indexes of archives, and the filter, against a copy of Common Crawl's layout."""

import gzip
import json
import runpy
from urllib.parse import unquote, urljoin

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery import storage
from gleanery.archive.published import inside
from gleanery.errors import GleaneryError, Rejected, UsageError
from support import EXAMPLES, contents, gleanery, sql, warcs
from support.days import run_day
from support.files import publishing

FILES = runpy.run_path(str(EXAMPLES / "common-crawl/mirror.py"))["files"]()
LIST, INDEX = (next(path for path in FILES if word in path) for word in ("paths", "cdx"))
ENTRIES = [json.loads(line.split(" ", 2)[2]) for line in gzip.decompress(FILES[INDEX]).decode().splitlines()]
WANTED = [entry for entry in ENTRIES if entry["languages"] == "deu" and "other" not in entry["url"]]
GERMAN = {"include": ["https://bahn.example/*", "https://*.alpen.example/*"], "languages": ["de"]}


@pytest.fixture
def site():
    with publishing(dict(FILES)) as site:
        yield site


def urls(folder, table="pages"):
    return sorted(url for (url,) in sql(folder / "lake", f"select url from {table}"))


def left_out(folder):
    (counts,) = sql(folder / "lake", "select left_out from runs where stage = 'ingest' and state = 'done'")[0]
    return dict(counts)


def archive_bytes(site):
    spans = (span.removeprefix("bytes=").split("-") for _, path, span in site.requests if ".warc.gz" in path)
    return sum(int(last) + 1 - int(first) for first, last in spans)


def the_example(folder, site, *words):
    text = (EXAMPLES / "common-crawl/german.yaml").read_text()
    folder.mkdir(exist_ok=True)
    (folder / "german.yaml").write_text(text.replace("http://127.0.0.1:8765", site.address))
    site.requests.clear()
    return gleanery("run", folder / "german.yaml", "--date", "2025-02-01", *words)


def test_an_index_fetches_little_more_than_the_wanted_records_and_only_once(tmp_path, site):
    size = sum(int(entry["length"]) for entry in WANTED)
    told = the_example(tmp_path, site, "--dry-run").stdout
    assert told.splitlines()[2].split()[-3:] == ["2", "20", str(size)]
    assert archive_bytes(site) == 0
    assert not (tmp_path / "lake").exists()

    site.faults += [(503, {"Retry-After": 0})] * 3
    the_example(tmp_path, site)
    assert size <= archive_bytes(site) <= 1.2 * size
    assert urls(tmp_path, "articles where has_content") == sorted(entry["url"] for entry in WANTED)
    assert left_out(tmp_path) == {"include": 10, "languages": 30}
    assert urls(tmp_path, "rejections") == []


@pytest.mark.slow
def test_spark_gives_the_same_rows_for_the_same_bytes(tmp_path, site):
    the_example(tmp_path / "local", site)
    fetched = archive_bytes(site)
    the_example(tmp_path / "spark", site, "--engine", "spark", "--workers", 2)
    assert archive_bytes(site) == fetched
    assert contents(tmp_path / "spark/lake") == contents(tmp_path / "local/lake")


def test_a_list_is_filtered_by_the_language_of_each_page(tmp_path, site):
    run_day(tmp_path, archives={"paths": site.address + LIST, "base": site.address}, filter=GERMAN)
    assert urls(tmp_path) == sorted(entry["url"] for entry in WANTED)
    assert left_out(tmp_path) == {"include": 20, "languages": 20}


def as_cdx(entry):
    return "k 2025 {url} text/html 200 - - - {length} {offset} {filename}".format(**entry)


def as_parquet(path):
    names = {"filename": "warc_filename", "offset": "warc_record_offset", "length": "warc_record_length"}
    rows = [{names.get(k, k): int(v) if v.isdecimal() else v for k, v in entry.items()} for entry in WANTED]
    pq.write_table(pa.Table.from_pylist(rows), path)


@pytest.mark.parametrize(
    "write",
    [
        lambda path: path.write_text("\r\n".join(map(json.dumps, WANTED * 2)), "utf-8-sig"),
        lambda path: path.write_text("\n".join(map(as_cdx, WANTED))),
        lambda path: path.write_text(
            " CDX a V g\n" + "\n".join("{url} {offset} {filename}".format(**entry) for entry in WANTED)
        ),
        as_parquet,
    ],
    ids=["json", "cdx", "cdx without lengths", "parquet"],
)
def test_each_kind_of_index(tmp_path, site, write):
    write(tmp_path / "index")
    run_day(tmp_path, archives={"index": "index", "base": site.address})
    assert urls(tmp_path) == sorted(entry["url"] for entry in WANTED)


@pytest.mark.slow
def test_an_index_and_a_list_in_a_folder_or_a_bucket(tmp_path, place):
    for path, data in FILES.items():
        storage.write_bytes(place + path, data)
    for day, (kind, path) in enumerate((("index", INDEX), ("paths", LIST)), 1):
        run_day(tmp_path, day, archives={kind: place + path, "base": place})
    assert urls(tmp_path) == sorted(entry["url"] for entry in ENTRIES * 2)


def test_neighbours_share_a_request(tmp_path, site):
    records = [warcs.response(f"http://rail.example/{n}", warcs.article(n)) for n in range(30)]
    site.files["/a.warc.gz"] = b"".join(records)
    entries = (
        {"url": f"http://rail.example/{n}", "offset": len(b"".join(records[:n])), "length": len(records[n])}
        for n in (29, *range(9), *range(10, 15))
    )
    (tmp_path / "index").write_text("\n".join(json.dumps(e | {"filename": "a.warc.gz"}) for e in entries))
    run_day(tmp_path, archives={"index": "index", "base": site.address})
    assert (len(urls(tmp_path)), len(site.requests)) == (15, 2)


def test_bad_lines_of_an_index_are_rejections_with_their_numbers(tmp_path, site):
    good = WANTED[0]
    changes = [
        {},
        {"filename": "../x"},
        {"offset": "x"},
        {"filename": "gone"},
        {"offset": WANTED[2]["offset"]},
    ]
    (tmp_path / "index").write_text(
        "\n".join([*(json.dumps(good | change) for change in changes), "{", "a b"])
    )
    run_day(tmp_path, archives={"index": "index", "base": site.address})
    assert urls(tmp_path) == [good["url"]]
    said = sql(
        tmp_path / "lake", "select reason, regexp_extract(detail, '^line .') from rejections order by all"
    )
    lines = [("bad_line", f"line {number}") for number in (2, 3, 6, 7)]
    assert said == [*lines, ("damaged_archive", ""), ("input_missing", "")]


def test_a_list_cannot_lead_outside_its_base(tmp_path):
    warcs.articles(tmp_path / "in/a.warc.gz", "a")
    outside = warcs.articles(tmp_path / "b.warc.gz", "b")
    (tmp_path / "in/list").write_text(
        f"# ours\n./a.warc.gz\n../b.warc.gz\n{outside}\n{outside.as_uri()}\ngone.warc"
    )
    run_day(tmp_path, archives={"paths": "in/list"})
    assert urls(tmp_path) == ["http://rail.example/a"]
    counts = sql(tmp_path / "lake", "select reason, count(*) from rejections group by all order by all")
    assert counts == [("bad_line", 3), ("input_missing", 1)]


@given(
    st.lists(st.sampled_from(["a", "/", "..", ".", "%2e", "%2F", "%25", "\\", "http://", "?"]), max_size=8)
)
def test_no_path_leaves_the_base(parts):
    try:
        location = inside("http://a.example/in/", "".join(parts))
    except Rejected:
        return
    assert urljoin("http://a.example/", unquote(location)[16:]).startswith("http://a.example/in/")


def test_a_wrong_base_fails_the_run(tmp_path, site):
    with pytest.raises(UsageError, match=r"does not exist.*Check `base`"):
        run_day(tmp_path, archives={"index": site.address + INDEX})


def test_a_server_that_ignores_ranges_is_noticed(tmp_path, site):
    (tmp_path / "index").write_text(json.dumps(WANTED[0]))
    site.faults += ["whole"] * 20
    with pytest.raises(GleaneryError, match="Range"):
        run_day(tmp_path, archives={"index": "index", "base": site.address})


def test_a_filter_that_leaves_out_everything_warns_and_a_new_one_reruns_the_day(tmp_path, caplog):
    warcs.articles(tmp_path / "a.warc.gz", "a", "b")
    run_day(tmp_path, archives="a.warc.gz", filter={"include": "https://rail.example/*"})
    assert "leaves out every capture: 2 by `filter.include`" in caplog.text
    run_day(tmp_path, archives="a.warc.gz", filter={"exclude": "*/a", "languages": "EN-gb"})
    assert urls(tmp_path) == ["http://rail.example/b"]


@pytest.mark.parametrize("kind", ["paths", "index"])
def test_an_empty_list_or_index_is_told_of(tmp_path, caplog, kind):
    (tmp_path / "export").touch()
    run_day(tmp_path, archives={kind: "export", "base": "."})
    assert "name no archive" in caplog.text
    assert sql(tmp_path / "lake", "select reason from rejections") == [("empty_list",)]
