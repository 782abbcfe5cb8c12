import os
import signal
import uuid

import pytest
from hypothesis import HealthCheck, settings

from support import free_port, gleanery

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# A shell's background jobs ignore SIGINT, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Tests start hundreds of processes, which must not each compile their libraries.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# No test may find real credentials, a real store or a metadata service.
for name in [name for name in os.environ if name.startswith("AWS_")]:
    del os.environ[name]
os.environ |= {
    "AWS_ACCESS_KEY_ID": "testing",
    "AWS_SECRET_ACCESS_KEY": "testing",
    "AWS_REGION": "us-east-1",
    "AWS_DEFAULT_REGION": "us-east-1",
    # Nothing listens here; the fixture `s3` names the real server.
    "AWS_ENDPOINT_URL": f"http://127.0.0.1:{free_port()}",
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_CONFIG_FILE": os.devnull,
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
    "SPARK_LOCAL_IP": "127.0.0.1",
    "NO_PROXY": "127.0.0.1,localhost",
    "no_proxy": "127.0.0.1,localhost",
}


@pytest.fixture(scope="session")
def s3_address(tmp_path_factory):
    from support.s3 import s3_server

    with s3_server(tmp_path_factory.mktemp("s3")) as address:
        yield address


@pytest.fixture
def s3(s3_address, monkeypatch):
    """An empty `s3://` prefix, which this process and its children can reach."""
    monkeypatch.setenv("AWS_ENDPOINT_URL", s3_address)
    return f"s3://tests/{uuid.uuid4().hex[:8]}"


@pytest.fixture(params=["disk", "s3"])
def place(request, tmp_path):
    """An empty folder on disk, and then on S3."""
    return request.getfixturevalue("s3") if request.param == "s3" else str(tmp_path / "place")


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The demo's harvest file, after one run for 2025-01-01. Its lake, beside it, is only to be read."""
    from support.web import demo_copy

    with demo_copy(tmp_path_factory.mktemp("demo")) as harvest:
        gleanery("run", harvest, "--date", "2025-01-01")
        yield harvest
