"""S3 and the stores that speak its protocol. Credentials come from the usual AWS variables and files."""

import errno
import io
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import boto3
import urllib3
from boto3.exceptions import Boto3Error
from boto3.s3.transfer import TransferConfig
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError, NoCredentialsError

from gleanery.errors import GleaneryError
from gleanery.storage.store import File

_ATTEMPTS = 6
_DELETE_BATCH = 1000
_TRANSFER = TransferConfig(multipart_threshold=256 << 20, multipart_chunksize=64 << 20, use_threads=False)


class Access(NamedTuple):
    """What boto3 found, for the libraries that bring a client of their own."""

    key: str
    secret: str
    token: str | None
    region: str
    endpoint: str | None


def access() -> Access:
    credentials = _connect(_environment())[0].get_credentials()
    with explained("S3"):
        if credentials is None:
            raise NoCredentialsError
        frozen = credentials.get_frozen_credentials()
    meta = client().meta
    endpoint = None if meta.endpoint_url.endswith(".amazonaws.com") else meta.endpoint_url
    region = "us-east-1" if meta.region_name in (None, "aws-global") else meta.region_name
    return Access(frozen.access_key, frozen.secret_key, frozen.token, region, endpoint)


def client() -> Any:
    return _connect(_environment())[1]


def split(location: str) -> dict[str, str]:
    bucket, _, key = location.removeprefix("s3://").partition("/")
    return {"Bucket": bucket, "Key": key}


def _environment() -> tuple[tuple[str, str], ...]:
    return tuple((name, os.environ[name]) for name in os.environ if name.startswith("AWS_"))


@cache
def _connect(environment: tuple[tuple[str, str], ...]) -> tuple[Any, Any]:
    made = boto3.Session(region_name=os.environ.get("AWS_REGION"))
    config = Config(
        retries={
            "mode": "standard",
            "total_max_attempts": int(os.environ.get("AWS_MAX_ATTEMPTS", _ATTEMPTS)),
        },
        connect_timeout=10,
        # Many stores other than Amazon's refuse the newer checksums.
        request_checksum_calculation="when_required",
        response_checksum_validation="when_required",
    )
    return made, made.client("s3", config=config)


@contextmanager
def explained(location: str) -> Iterator[None]:
    """Turns the client's errors into ours, and a missing object into FileNotFoundError."""
    try:
        yield
    except NoCredentialsError as error:
        raise GleaneryError(
            f"{location} needs credentials. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE."
        ) from error
    except ClientError as error:
        code = error.response.get("Error", {}).get("Code")
        if code in ("404", "NoSuchKey"):
            raise FileNotFoundError(errno.ENOENT, "No such object", location) from error
        remedy = "Create the bucket" if code == "NoSuchBucket" else "Check the store and the credentials"
        raise GleaneryError(f"S3 answered {code} for {location}. {remedy}, and run again.") from error
    except (BotoCoreError, Boto3Error, urllib3.exceptions.HTTPError) as error:
        raise GleaneryError(
            f"Cannot reach {location}: {error}. Check the network and AWS_ENDPOINT_URL, and run again."
        ) from error


class S3:
    def open(self, location: str) -> BinaryIO:
        file = self.stat(location)
        if file is None:
            raise FileNotFoundError(errno.ENOENT, "No such object", location)
        return io.BufferedReader(_Download(location, 0, file.size), 1 << 16)

    def read(self, location: str, offset: int, length: int | None) -> bytes:
        with _Download(location, offset, None if length is None else offset + length) as download:
            return b"".join(iter(lambda: download.read(1 << 22), b""))

    def take(self, local: Path, location: str) -> None:
        with explained(location):
            client().upload_file(str(local), **split(location), Config=_TRANSFER)

    def copy(self, source: str, target: str) -> None:
        with explained(source):
            client().copy_object(CopySource=split(source), **split(target))

    def stat(self, location: str) -> File | None:
        if not split(location)["Key"]:
            return None
        try:
            with explained(location):
                found = client().head_object(**split(location))
        except FileNotFoundError:
            return None
        return File(
            location, found["ContentLength"], found["ETag"].strip('"'), found["LastModified"].timestamp()
        )

    def files(self, folder: str) -> Iterator[File]:
        return self.starting_with(f"{folder}/")

    def starting_with(self, prefix: str) -> Iterator[File]:
        for page in _listing(prefix):
            for found in page.get("Contents", ()):
                if not found["Key"].endswith("/"):
                    location = f"s3://{split(prefix)['Bucket']}/{found['Key']}"
                    yield File(
                        location, found["Size"], found["ETag"].strip('"'), found["LastModified"].timestamp()
                    )

    def folders(self, folder: str) -> list[str]:
        pages = _listing(f"{folder}/", Delimiter="/")
        return [found["Prefix"].split("/")[-2] for page in pages for found in page.get("CommonPrefixes", ())]

    def delete(self, locations: list[str]) -> None:
        for start in range(0, len(locations), _DELETE_BATCH):
            objects = [
                {"Key": split(location)["Key"]} for location in locations[start : start + _DELETE_BATCH]
            ]
            with explained(locations[start]):
                answer = client().delete_objects(
                    Bucket=split(locations[0])["Bucket"], Delete={"Objects": objects}
                )
            for failed in answer.get("Errors", ()):
                raise GleaneryError(
                    f"S3 answered {failed['Code']} on deleting {failed['Key']}. Allow it, and run again."
                )

    def delete_folder(self, folder: str) -> None:
        self.delete([file.location for file in self.files(folder)])


def _listing(prefix: str, **options: str) -> Iterator[dict[str, Any]]:
    bucket, key = split(prefix).values()
    with explained(prefix):
        yield from client().get_paginator("list_objects_v2").paginate(Bucket=bucket, Prefix=key, **options)


class _Download(io.RawIOBase):
    """One long GET, which is taken up again after a seek or a dropped connection."""

    def __init__(self, location: str, start: int, end: int | None) -> None:
        self._location, self._position, self._end = location, start, end
        self._body: Any = None

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        position = offset + (0, self._position, self._end or 0)[whence]
        if position != self._position:
            self._hang_up()
            self._position = position
        return position

    def read(self, size: int = -1) -> bytes:
        if size < 0:
            return self.readall()
        with explained(self._location):
            for attempt in range(_ATTEMPTS):
                if not self._request():
                    break
                try:
                    data: bytes = self._body.read(size)
                except (BotoCoreError, urllib3.exceptions.HTTPError):
                    if attempt == _ATTEMPTS - 1:
                        raise
                    self._hang_up()
                    time.sleep(0.1 * 2**attempt)
                else:
                    self._position += len(data)
                    return data
        return b""

    def readinto(self, buffer: Any) -> int:
        data = self.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def close(self) -> None:
        self._hang_up()
        super().close()

    def _request(self) -> bool:
        """False at the end of the object."""
        if self._end is not None and self._position >= self._end:
            return False
        if self._body is None:
            wanted = f"bytes={self._position}-{'' if self._end is None else self._end - 1}"
            try:
                self._body = client().get_object(**split(self._location), Range=wanted)["Body"]
            except ClientError as error:
                if error.response["ResponseMetadata"]["HTTPStatusCode"] == 416:
                    return False
                raise
        return True

    def _hang_up(self) -> None:
        if self._body is not None:
            self._body.close()
            self._body = None
