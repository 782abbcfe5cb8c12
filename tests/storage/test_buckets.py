import pytest

from gleanery import open_lake, storage
from gleanery.errors import UsageError
from gleanery_jobs.harvest_file import parse_harvest
from support import gleanery, warcs
from support.store import error, imitated_store


def test_each_bucket_is_reached_in_its_own_way(store, tmp_path, monkeypatch):
    (tmp_path / "keys").write_text("[other]\naws_access_key_id = other\naws_secret_access_key = hidden\n")
    monkeypatch.setenv("AWS_SHARED_CREDENTIALS_FILE", str(tmp_path / "keys"))

    def way(request):
        asked = request.signer[0], request.headers["x-amz-request-payer"]
        wanted = {"open": (None, None), "paid": ("other", "requester")}[request.path.partition("/")[0]]
        return None if asked == wanted else error(403, "AccessDenied")

    with imitated_store() as second:
        second.way = way
        for bucket, tree in (("open", "alder"), ("paid", "birch")):
            second.objects[f"{bucket}/a.warc.gz"] = warcs.articles(tmp_path / tree, tree).read_bytes()
        (harvest := tmp_path / "h.yaml").write_text(
            "name: h\nlake: s3://ours/lake\narchives: [s3://open/a.warc.gz, s3://paid/a.warc.gz]\nbuckets:\n"
            f"  open: {{anonymous: true, endpoint: '{second.address}'}}\n"
            f"  paid: {{requester_pays: true, profile: other, endpoint: '{second.address}'}}\n"
        )
        gleanery("run", harvest, "--stages", "ingest,classify", "--workers", "1")
        lake = open_lake("s3://ours/lake")
        pages = lake.sql("select page_id from classifications")["page_id"].to_pylist()
        assert {b"alder" in lake.page(page).body.lower() for page in pages} == {True, False}
        gleanery("why", "s3://ours/lake", pages[0], "--save", tmp_path / "page.html")
        assert (tmp_path / "page.html").read_bytes() == lake.page(pages[0]).body
    assert {request.signer[0] for request in store.requests} == {"testing"}
    assert not any(b"hidden" in data for data in store.objects.values())


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("b: {secret: hidden}", "line 3: unknown key `buckets.b.secret`. The keys here are anonymous"),
        ("b: {endpoint: 'https://me:hidden@127.0.0.1'}", "no password"),
        ("b: {anonymous: true, requester_pays: true}", "need an account"),
        ("b/folder: {anonymous: true}", "name a bucket"),
        ("profile: yes", "holds keys of its own: anonymous"),
    ],
)
def test_wrong_settings_are_refused(settings, said):
    with pytest.raises(UsageError, match=said) as refused:
        parse_harvest(f"name: h\nbuckets:\n  {settings}\n".encode(), "h.yaml")
    assert "hidden" not in str(refused.value)


def test_a_wrong_variable_or_profile_is_named(store, monkeypatch):
    for value, said in (("b: anonymous", "GLEANERY_BUCKETS"), ('{"b": {"profile": "gone"}}', "gone")):
        monkeypatch.setenv("GLEANERY_BUCKETS", value)
        with pytest.raises(UsageError, match=said):
            storage.stat("s3://b/a")
