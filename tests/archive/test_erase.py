"""Records are erased in place."""

import gzip
import io

from hypothesis import example, given, settings
from hypothesis import strategies as st
from warcio.archiveiterator import ArchiveIterator

from gleanery.archive import pieces, read_pages
from gleanery.archive.erase import erase_records, filler, find_records
from gleanery.archive.pieces import Damage
from support import warcs


@given(st.integers(67, 200_000))
@example(67)
@example(65_558)
@example(65_559)
@example(65_564)
@settings(max_examples=50)
def test_a_filler_is_one_record_of_any_length(length):
    assert len(data := filler(length)) == length
    assert gzip.decompress(data).endswith(b"\r\n\r\n")
    assert len(list(ArchiveIterator(io.BytesIO(data), no_record_parse=True))) == 1


def test_the_other_records_stay_where_they_are(tmp_path, monkeypatch):
    monkeypatch.setattr(pieces, "_WHOLE_MEMBER", 1000)
    monkeypatch.setattr(pieces, "_BLOCK", 100)
    path = warcs.articles(tmp_path / "a.warc.gz", "alder", "secret", "secret2", "birch")
    before = path.read_bytes()
    first, second = find_records(str(path), lambda url: "secret" in url)
    erase_records(str(path), [first, second])
    after = path.read_bytes()
    assert (after[: first.offset], after[sum(second) :]) == (before[: first.offset], before[sum(second) :])
    assert b"secret" not in gzip.decompress(after)
    assert [page.url.rpartition("/")[2] for page in read_pages(path)] == ["alder", "birch"]
    kinds = [record.rec_type for record in ArchiveIterator(io.BytesIO(after))]
    assert kinds == ["response", "metadata", "metadata", "response"]


def test_a_record_after_damage_is_found(tmp_path):
    broken, secret = warcs.response("http://a.test/", "x")[:-20], warcs.response("http://a.test/secret", "y")
    damage, span = find_records(str(warcs.write(tmp_path / "a.warc.gz", broken, secret)), bool)
    assert isinstance(damage, Damage) and span == (len(broken), len(secret))
