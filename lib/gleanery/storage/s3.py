"""S3 and the stores that speak its protocol."""

import errno
import io
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import urllib3
from boto3.s3.transfer import TransferConfig
from botocore.exceptions import BotoCoreError, ClientError

from gleanery.errors import GleaneryError
from gleanery.storage.download import ATTEMPTS, Answer, Download, pause_after
from gleanery.storage.s3_clients import client, code_of, explained, split
from gleanery.storage.store import File

_BROKEN = (BotoCoreError, urllib3.exceptions.HTTPError)
_DELETE_BATCH = 1000
_PASSING = ("InternalError", "ServiceUnavailable", "SlowDown")
_TRANSFER = TransferConfig(multipart_threshold=256 << 20, multipart_chunksize=64 << 20, use_threads=False)


class S3:
    def open(self, location: str) -> BinaryIO:
        file = self.stat(location)
        if file is None:
            raise FileNotFoundError(errno.ENOENT, "No such object", location)
        download = Download(location, partial(_request, location), _BROKEN, 0, file.size, file.version)
        return io.BufferedReader(download, 1 << 16)

    def read(self, location: str, offset: int, length: int | None) -> bytes:
        end = None if length is None else offset + length
        with Download(location, partial(_request, location), _BROKEN, offset, end) as download:
            return download.readall()

    def take(self, local: Path, location: str) -> None:
        with explained(location):
            client(location).upload_file(str(local), **split(location), Config=_TRANSFER)

    def copy(self, source: str, target: str) -> None:
        with explained(source):
            client(target).copy_object(CopySource=split(source), **split(target))

    def stat(self, location: str) -> File | None:
        if not split(location)["Key"]:
            return None
        try:
            with _looking_for(location):
                found = client(location).head_object(**split(location))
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
        batches = (
            locations[start : start + _DELETE_BATCH] for start in range(0, len(locations), _DELETE_BATCH)
        )
        if failed := [error for batch in batches for error in _delete(batch)]:
            raise GleaneryError(
                f"S3 kept {len(failed):,} of {len(locations):,} objects that were to be deleted; for "
                f"{failed[0]['Key']} it answered {failed[0]['Code']}. Allow deleting them, and run again."
            )

    def delete_folder(self, folder: str) -> None:
        self.delete([file.location for file in self.files(folder)])


def _delete(locations: list[str]) -> list[dict[str, str]]:
    """Gives the errors of the keys that stay. The request as a whole succeeds even then."""
    bucket, keys = split(locations[0])["Bucket"], [split(location)["Key"] for location in locations]
    lasting: list[dict[str, str]] = []
    for attempt in range(1, ATTEMPTS + 1):
        with explained(locations[0]):
            objects = {"Objects": [{"Key": key} for key in keys]}
            errors = client(locations[0]).delete_objects(Bucket=bucket, Delete=objects).get("Errors", ())
        passing = _PASSING if attempt < ATTEMPTS else ()
        lasting += [error for error in errors if error["Code"] not in ("NoSuchKey", *passing)]
        if not (keys := [error["Key"] for error in errors if error["Code"] in passing]):
            break
        time.sleep(pause_after(attempt))
    return lasting


@contextmanager
def _looking_for(location: str) -> Iterator[None]:
    """Those who may list only a part of a bucket get 403 for a missing key, so a listing decides.

    It also tells the cause of an error, which an answer to HEAD does not.
    """
    with explained(location):
        try:
            yield
        except ClientError as error:
            if code_of(error) in ("400", "403", "AccessDenied"):
                first = next(_listing(location, MaxKeys=1)).get("Contents", ())
                if split(location)["Key"] not in [found["Key"] for found in first]:
                    raise FileNotFoundError(errno.ENOENT, "No such object", location) from error
            raise


def _listing(prefix: str, **options: object) -> Iterator[dict[str, Any]]:
    bucket, key = split(prefix).values()
    with explained(prefix):
        yield from (
            client(prefix).get_paginator("list_objects_v2").paginate(Bucket=bucket, Prefix=key, **options)
        )


def _request(location: str, wanted: str) -> Answer | None:
    with _looking_for(location):
        try:
            found = client(location).get_object(**split(location), Range=wanted)
        except ClientError as error:
            if error.response["ResponseMetadata"]["HTTPStatusCode"] == 416:
                return None
            raise
    return Answer(found["Body"], found["ETag"].strip('"'), found.get("ContentRange"))
