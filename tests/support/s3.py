"""An S3 server on loopback: SeaweedFS, or moto where that is not installed."""

import json
import os
import random
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from seaweed import ATTEMPTS, is_spinning
from support import needs, wait_for

BUCKET = "tests"
KEY = "testing"


@contextmanager
def s3_server(folder):
    """Gives its address, once BUCKET takes objects."""
    for attempt in range(1, ATTEMPTS + 1):
        (own := folder / str(attempt)).mkdir()
        with _started(own) as address:
            if attempt == ATTEMPTS or not is_spinning((own / "log").read_text()):
                yield address
                return


@contextmanager
def _started(folder):
    ports = _free_ports(4)
    command = [sys.executable, "-m", "moto.server", "-H", "127.0.0.1", "-p", str(ports[0])]
    if shutil.which("weed") or os.environ.get("CI") == "true":
        command = _seaweed(folder, *ports)
    with (
        open(folder / "log", "wb") as log,
        subprocess.Popen(command, stdout=log, stderr=log, cwd=folder) as server,
    ):
        try:
            address = f"http://127.0.0.1:{ports[0]}"
            client = boto3.client(
                "s3", endpoint_url=address, config=Config(retries={"total_max_attempts": 1})
            )
            wait_for(lambda: _is_ready(client))
            yield address
        finally:
            server.kill()


def _seaweed(folder, s3, master, volume, filer):
    credentials = [{"accessKey": KEY, "secretKey": KEY}]
    identity = {"name": KEY, "credentials": credentials, "actions": ["Admin", "Read", "Write", "List"]}
    (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
    options = (
        f"-ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false "
        f"-master.port={master} -volume.port={volume} "
        f"-filer.port={filer} -s3 -s3.port={s3} -s3.port.iceberg=0 -s3.config=s3.json "
        "-master.volumeSizeLimitMB=256 -volume.max=100 -volume.preStopSeconds=0"
    )
    return [needs("weed"), "server", f"-dir={folder}", *options.split()]


def _free_ports(count):
    """SeaweedFS also opens each port + 10000."""
    while True:
        ports = random.SystemRandom().sample(range(12000, 22000), count)
        with suppress(OSError), ExitStack() as stack:
            for port in (*ports, *(port + 10000 for port in ports)):
                stack.enter_context(socket.socket()).bind(("127.0.0.1", port))
            return ports


def _is_ready(client):
    with suppress(BotoCoreError, ClientError):
        client.create_bucket(Bucket=BUCKET)
    with suppress(BotoCoreError, ClientError):
        return client.put_object(Bucket=BUCKET, Key="ready", Body=b"yes")
    return False
