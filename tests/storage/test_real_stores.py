"""What real stores do, each against an imitation."""

import base64
import hashlib
import json
import ssl
import subprocess
import time

import pytest

from gleanery import storage
from gleanery.errors import GleaneryError, KeysExpired, UsageError
from gleanery.lake import Lake
from gleanery.lake.sql import Database
from gleanery.storage import s3_clients
from gleanery.storage.download import Changed
from gleanery_jobs.engines.spark.environment import for_executors
from gleanery_jobs.engines.spark.task import ExecutorTask
from gleanery_schemas.tables.runs import REJECTIONS
from support import gleanery, needs
from support.store import error, imitated_store, renewing_keys


@pytest.fixture
def lake(request):
    return Lake(f"s3://ours/{hashlib.md5(request.node.name.encode()).hexdigest()}")


def write(lake, *reasons):
    with lake.lease("day"):
        for reason in reasons:
            partition = {"harvest": "h", "harvest_date": "2025-01-01", "stage": "strip"}
            lake.append(REJECTIONS, partition, [{"reason": reason}], "test")


def read(lake):
    with Database(Lake(lake.location)) as database:
        return database.query("select reason from rejections order by 1")["reason"].to_pylist()


def test_a_bucket_in_another_region(store, lake):
    def way(request):
        if request.signer[1] != "eu-west-3":
            return error(301, "PermanentRedirect", x_amz_bucket_region="eu-west-3")
        status, headers, data = store.answer(request)
        return status, headers | {"x-amz-bucket-region": "eu-west-3"}, data

    store.way = way
    write(lake, "a", "b")
    assert read(lake) == ["a", "b"]


def test_a_store_with_its_own_authority(lake, tmp_path, monkeypatch):
    def openssl(words):
        subprocess.run([needs("openssl"), *words.split()], cwd=tmp_path, check=True, capture_output=True)

    new = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
    openssl(f"{new} -subj /CN=authority -keyout ca.key -out ca.pem -addext keyUsage=keyCertSign")
    openssl(
        f"{new} -subj /CN=store -keyout key.pem -out store.pem -CA ca.pem -CAkey ca.key "
        "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE"
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "store.pem", tmp_path / "key.pem")
    with imitated_store(tls) as store:
        monkeypatch.setenv("AWS_ENDPOINT_URL", store.address)
        monkeypatch.setenv("AWS_MAX_ATTEMPTS", "1")
        with pytest.raises(GleaneryError, match="AWS_CA_BUNDLE"):
            write(lake, "a")
        monkeypatch.setenv("AWS_CA_BUNDLE", str(tmp_path / "ca.pem"))
        write(lake, "a", "b")
        assert read(lake) == ["a", "b"]

        carried = {"AWS_CA_BUNDLE": for_executors([])["AWS_CA_BUNDLE"]}
        (tmp_path / "ca.pem").unlink()
        list(ExecutorTask(b"N.", None, carried)([]))
        assert read(lake) == ["a", "b"]


PRIVATE = "https://bucket.vpce-1a2b.s3.us-east-1.vpce.amazonaws.com"
FIPS = "https://s3-fips.us-east-1.amazonaws.com"


@pytest.mark.parametrize(
    ("variables", "endpoint", "for_delta"),
    [
        ({}, None, "https://s3.us-east-1.amazonaws.com"),
        ({"AWS_ENDPOINT_URL": PRIVATE}, PRIVATE, PRIVATE),
        ({"AWS_ENDPOINT_URL_S3": FIPS}, FIPS, FIPS.replace("//", "//ours.")),
        ({"AWS_USE_FIPS_ENDPOINT": "true"}, FIPS, FIPS.replace("//", "//ours.")),
    ],
)
def test_amazons_special_endpoints_are_kept(monkeypatch, variables, endpoint, for_delta):
    """Nothing is sent: only the addresses are compared."""
    monkeypatch.setattr(s3_clients, "_region_of", lambda client, bucket: None)
    monkeypatch.delenv("AWS_ENDPOINT_URL")
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert for_executors([]).get("AWS_ENDPOINT_URL") == endpoint
    assert s3_clients.delta_options("s3://ours/lake")["aws_endpoint_url"] == for_delta
    if endpoint:
        signed = s3_clients.client("s3://ours").generate_presigned_url("head_bucket", {"Bucket": "ours"})
        assert signed.startswith(for_delta)


@pytest.mark.parametrize("settings", [{"anonymous": True}, {"requester_pays": True, "profile": "other"}])
def test_a_lake_follows_the_settings_of_its_bucket(store, lake, tmp_path, monkeypatch, settings):
    (tmp_path / "keys").write_text("[other]\naws_access_key_id = other\naws_secret_access_key = hidden\n")
    monkeypatch.setenv("AWS_SHARED_CREDENTIALS_FILE", str(tmp_path / "keys"))
    monkeypatch.setenv("AWS_SESSION_TOKEN", "of the usual keys")
    monkeypatch.setenv("AWS_ENDPOINT_URL_S3", store.address)
    with imitated_store() as second:
        monkeypatch.setenv("GLEANERY_BUCKETS", json.dumps({"ours": settings | {"endpoint": second.address}}))
        write(lake, "a", "b")
        assert read(lake) == ["a", "b"]
        sent = {
            (r.signer[0], r.headers["x-amz-request-payer"], r.headers["x-amz-security-token"] or None)
            for r in second.requests
        }
    assert sent == {(None, None, None) if "anonymous" in settings else ("other", "requester", None)}
    assert store.requests == []


def test_executors_need_no_profile_of_their_own(store, tmp_path, monkeypatch):
    (tmp_path / "keys").write_text("[other]\naws_access_key_id = other\naws_secret_access_key = hidden\n")
    monkeypatch.setenv("AWS_SHARED_CREDENTIALS_FILE", str(tmp_path / "keys"))
    monkeypatch.setenv("GLEANERY_BUCKETS", '{"theirs": {"profile": "other"}}')
    carried = for_executors([])
    (tmp_path / "keys").unlink()
    monkeypatch.delenv("GLEANERY_BUCKETS")
    for name, value in carried.items():
        monkeypatch.setenv(name, value or "")
    storage.stat("s3://theirs/a")
    assert store.requests[-1].signer[0] == "other"


def test_a_query_outlives_its_keys(store, lake, tmp_path, monkeypatch):
    write(lake, "a", "b")
    expire = renewing_keys(store, tmp_path, monkeypatch)
    with Database(Lake(lake.location)) as database:
        assert len(database.query("select reason from rejections")) == 2
        expire()
        assert len(database.query("select reason from rejections")) == 2
    write(lake, "c")
    assert for_executors([])["AWS_ACCESS_KEY_ID"] == "key1"


def test_a_query_starts_again_when_a_file_was_replaced(store, lake):
    def way(request):
        if request.path.endswith(".parquet"):
            store.way = lambda request: None
            return error(404, "NoSuchKey")
        return None

    write(lake, "a")
    store.way = way
    assert read(lake) == ["a"]


def test_expired_keys_are_named(store):
    store.way = lambda request: error(400, "ExpiredToken")
    for action in (storage.stat, storage.read_bytes, lambda location: storage.write_bytes(location, b"")):
        with pytest.raises(KeysExpired, match="Renew them"):
            action("s3://ours/a")


@pytest.mark.parametrize("header", ["If-None-Match", "If-Match", None])
def test_a_store_without_conditional_writes_is_refused(store, lake, header):
    def way(request):
        if header is None and request.headers["If-None-Match"]:
            return error(501, "NotImplemented")
        del request.headers[header or "none"]
        return None

    store.way = way
    with pytest.raises(UsageError, match=header or "no conditional writes"):
        write(lake, "a")
    assert store.objects == {}


def test_deleting_on_a_store_that_wants_content_md5(store):
    def way(request):
        wanted = base64.b64encode(hashlib.md5(request.body).digest()).decode()
        return None if request.headers["Content-MD5"] == wanted else error(400, "MissingContentMD5")

    store.objects, store.way = {"ours/é": b""}, way
    storage.delete(["s3://ours/é"])
    assert store.objects == {}


def test_errors_for_single_keys_are_retried_or_reported(store, pauses):
    codes = {"busy": ["InternalError", "SlowDown"], "gone": ["NoSuchKey"], "locked": ["AccessDenied"] * 9}

    def way(request):
        errors = {key: left.pop() for key, left in codes.items() if left and key.encode() in request.body}
        store.answer(request)
        store.objects |= {f"ours/{key}": b"" for key in errors if key != "gone"}
        said = "".join(f"<Error><Key>{key}</Key><Code>{code}</Code></Error>" for key, code in errors.items())
        return 200, {}, f"<DeleteResult>{said}</DeleteResult>".encode()

    keys = [*codes, *map(str, range(1000))]
    store.objects, store.way = {f"ours/{key}": b"" for key in keys}, way
    with pytest.raises(GleaneryError, match=r"kept 1 of 1,003 objects.*locked it answered AccessDenied"):
        storage.delete(f"s3://ours/{key}" for key in keys)
    assert list(store.objects) == ["ours/locked"]


def test_403_for_a_missing_key(store, lake):
    def way(request):
        is_key = request.method in ("GET", "HEAD") and request.path.partition("/")[2]
        is_denied = request.path not in store.objects or request.path == "ours/secret"
        return error(403, "AccessDenied") if is_key and is_denied else None

    store.objects, store.way = {"ours/folder/a": b"a", "ours/secret": b""}, way
    assert storage.stat("s3://ours/folder") is None
    with pytest.raises(FileNotFoundError):
        storage.read_bytes("s3://ours/folder/b")
    with pytest.raises(GleaneryError, match="403 for s3://ours/secret"):
        storage.stat("s3://ours/secret")
    with pytest.raises(GleaneryError, match="s3:ListBucket"):
        write(lake, "a")
    store.way = lambda request: error(403, "AccessDenied")
    with pytest.raises(GleaneryError, match="Check that it exists"):
        storage.stat("s3://ours/folder/b")


def test_a_download_does_not_resume_on_another_object(store, pauses):
    def way(request):
        status, headers, data = store.answer(request)
        store.objects["ours/a"], store.way = b"new" * 100, lambda request: None
        return status, headers | {"Content-Length": len(data)}, data[:100]

    store.objects["ours/a"], store.way = b"old" * 100, way
    with pytest.raises(Changed):
        storage.read_bytes("s3://ours/a")


def test_slow_down_is_waited_for(store, pauses):
    store.objects["ours/a"] = b"a"
    store.way = lambda request: error(503, "SlowDown", Retry_After="9") if len(pauses) < 10 else None
    assert storage.read_bytes("s3://ours/a") == b"a"
    assert min(pauses) == 9


def test_a_query_that_stops_early_ends_cleanly(store, lake):
    def way(request):
        time.sleep(0.05 * request.path.endswith(".parquet"))

    write(lake, *"abcdefghijkl")
    store.way = way
    store.objects[lake.location.removeprefix("s3://") + "/runs/none"] = b""
    assert gleanery("sql", lake.location, "select reason from rejections limit 1").stderr == ""
