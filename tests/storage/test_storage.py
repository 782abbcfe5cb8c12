from concurrent.futures import ThreadPoolExecutor

import pytest

from gleanery import storage
from gleanery.errors import GleaneryError
from gleanery.storage.find import find_files


def test_a_file_appears_whole_or_not_at_all(place):
    with pytest.raises(KeyError), storage.writing(f"{place}/a") as path:
        path.write_bytes(b"half")
        raise KeyError
    assert list(storage.list_files(place)) == []
    with pytest.raises(FileNotFoundError):
        storage.read_bytes(f"{place}/a")


def test_a_file_is_read_by_offset(place):
    storage.write_bytes(location := f"{place}/été 100%/a+b#c", b"0123456789")
    assert (storage.read_bytes(location, 2, 3), storage.read_bytes(location, 8, 9)) == (b"234", b"89")
    with storage.open_input(location) as stream:
        stream.seek(-4, 2)
        assert stream.read() == b"6789"
    assert [(file.location, file.size) for file in find_files(place)] == [(location, 10)]


@pytest.mark.parametrize(
    ("pattern", "names"),
    [("*.warc", ["a.warc"]), ("**/*.warc", ["a.warc", "in/b.warc"]), ("i?", ["in/b.warc", "in/c.txt"])],
)
def test_globs_mean_the_same_on_disk_and_on_s3(place, pattern, names):
    for name in ("a.warc", "in/b.warc", "in/c.txt"):
        storage.write_bytes(f"{place}/{name}", b"x")
    assert [file.location for file in find_files(f"{place}/{pattern}")] == [f"{place}/{n}" for n in names]


def test_more_than_a_thousand_objects_are_all_seen(s3):
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda n: storage.write_bytes(f"{s3}/{n}/a.html", b"x"), range(1010)))
    assert len(find_files(s3)) == len(find_files(f"{s3}/*/a.html")) == len(storage.list_folders(s3)) == 1010
    storage.delete_folder(s3)
    assert list(storage.list_files(s3)) == []


def test_a_missing_bucket_is_named(s3):
    with pytest.raises(GleaneryError, match="no-such-bucket"):
        find_files("s3://no-such-bucket/pages")
