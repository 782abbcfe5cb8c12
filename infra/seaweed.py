"""SeaweedFS as an S3 server on loopback."""

import json
import os
import re
import shutil
from contextlib import suppress
from itertools import pairwise

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from processes import Processes, StackError, free_ports, own_environment

BUCKET = "gleanery"
ATTEMPTS = 5
_KEY, _REGION = "gleanery", "us-east-1"


class Seaweed:
    def __init__(self, processes: Processes, secret: str) -> None:
        self._processes, self._secret = processes, secret
        self._ports = free_ports(8333, count=4, shadow=10_000)
        self.url = f"http://127.0.0.1:{self._ports[0]}"
        self.variables = {
            "AWS_ENDPOINT_URL": self.url,
            "AWS_ACCESS_KEY_ID": _KEY,
            "AWS_SECRET_ACCESS_KEY": secret,
            "AWS_REGION": _REGION,
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_CONFIG_FILE": os.devnull,
        }

    def start(self) -> None:
        """Returns when it takes objects. It goes first, since another attempt stops all servers."""
        if not shutil.which("weed"):
            raise StackError(
                "SeaweedFS's `weed` is not on PATH. Install it, for instance as conda-forge's seaweedfs."
            )
        folder = self._processes.folder / "s3"
        folder.mkdir(exist_ok=True)
        credentials = [{"accessKey": _KEY, "secretKey": self._secret}]
        identity = {"name": _KEY, "credentials": credentials, "actions": ["Admin", "Read", "Write", "List"]}
        (folder / "keys.json").write_text(json.dumps({"identities": [identity]}))
        s3, master, volume, filer = self._ports
        command = (
            "weed server -dir=s3 -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false "
            f"-master.port={master} -volume.port={volume} -filer.port={filer} "
            f"-s3 -s3.port={s3} -s3.port.iceberg=0 -s3.config=s3/keys.json "
            "-master.volumeSizeLimitMB=256 -volume.max=100 -volume.preStopSeconds=0"
        )
        for attempt in range(1, ATTEMPTS + 1):
            self._processes.start("s3", command.split(), own_environment())
            self._wait()
            if attempt == ATTEMPTS or not is_spinning(self._processes.log("s3").read_text()):
                return
            self._processes.stop()

    def _wait(self) -> None:
        client = boto3.Session(_KEY, self._secret, region_name=_REGION).client(
            "s3", endpoint_url=self.url, config=Config(retries={"total_max_attempts": 1}, proxies={})
        )

        def takes_objects() -> bool:
            with suppress(BotoCoreError, ClientError):
                client.create_bucket(Bucket=BUCKET)
            with suppress(BotoCoreError, ClientError):
                client.put_object(Bucket=BUCKET, Key="ready", Body=b"yes")
                return True
            return False

        self._processes.wait_until("S3", takes_objects)


def is_spinning(log: str) -> bool:
    """SeaweedFS 4.18 takes a core for good if one of its parts connects again before it has been let go."""
    events = re.findall(r"[+-] client \S+", log)
    return any(first == second for first, second in pairwise(events))
