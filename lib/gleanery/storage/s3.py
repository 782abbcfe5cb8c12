"""S3 and the stores that speak its protocol."""

import errno
import io
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import urllib3
from boto3.s3.transfer import TransferConfig
from botocore.exceptions import BotoCoreError, ClientError

from gleanery.errors import GleaneryError
from gleanery.storage.download import Answer, Download
from gleanery.storage.s3_clients import client, explained, split
from gleanery.storage.store import File

_BROKEN = (BotoCoreError, urllib3.exceptions.HTTPError)
_DELETE_BATCH = 1000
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
            with explained(location):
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
        for start in range(0, len(locations), _DELETE_BATCH):
            objects = [
                {"Key": split(location)["Key"]} for location in locations[start : start + _DELETE_BATCH]
            ]
            with explained(locations[start]):
                answer = client(locations[0]).delete_objects(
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
        yield from (
            client(prefix).get_paginator("list_objects_v2").paginate(Bucket=bucket, Prefix=key, **options)
        )


def _request(location: str, wanted: str) -> Answer | None:
    with explained(location):
        try:
            found = client(location).get_object(**split(location), Range=wanted)
        except ClientError as error:
            if error.response["ResponseMetadata"]["HTTPStatusCode"] == 416:
                return None
            raise
    return Answer(found["Body"], found["ETag"].strip('"'), found.get("ContentRange"))
