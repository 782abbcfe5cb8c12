"""Files on disk, on S3 and on the web, behind one set of functions.

A location is an absolute path, an `s3://` URI, or an http(s) URL, which can only be read.
"""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO
from urllib.parse import unquote, urlsplit

from gleanery.errors import UsageError
from gleanery.storage.disk import Disk
from gleanery.storage.store import File, Store

__all__ = ["File"]

DRAFT = ".writing-"
"""How the name of a local folder begins while a file is being written in it."""


def is_s3(location: str) -> bool:
    return location.startswith("s3://")


def is_web(location: str) -> bool:
    return location.startswith(("http://", "https://"))


def is_remote(location: str) -> bool:
    return is_s3(location) or is_web(location)


def locate(path: str | os.PathLike[str]) -> str:
    """The location that a user means by a path or URI."""
    text = os.fspath(path)
    scheme, is_uri, rest = text.partition("://")
    if not is_uri or "/" in scheme:
        return os.path.abspath(os.path.expanduser(text))
    if scheme.lower() in ("s3", "s3a"):
        return f"s3://{rest.rstrip('/')}"
    if scheme.lower() in ("http", "https"):
        if "@" in rest.partition("/")[0]:
            raise UsageError(
                "A URL with a password would stand in the lake. Download the file, and name that."
            )
        return f"{scheme.lower()}://{rest}"
    if scheme.lower() == "file":
        return os.path.abspath(unquote(urlsplit(text).path, errors="surrogateescape"))
    raise UsageError(f"{scheme}:// locations cannot be used here. Give a path or an s3:// URI.")


def is_utf8(location: str) -> bool:
    """A file's name may be any bytes."""
    return location == location.encode(errors="replace").decode()


def as_url(location: str) -> str:
    return location if is_remote(location) else Path(location).as_uri()


def _store(location: str) -> Store:
    if is_s3(location):
        from gleanery.storage.s3 import S3

        return S3()
    if is_web(location):
        from gleanery.storage.web import Web

        return Web()
    return Disk()


def open_input(location: str) -> BinaryIO:
    """A seekable stream."""
    return _store(location).open(location)


def read_bytes(location: str, offset: int = 0, length: int | None = None) -> bytes:
    return _store(location).read(location, offset, length)


@contextmanager
def writing(location: str) -> Iterator[Path]:
    """Gives a local path to write. The file appears at `location` whole, and only if the block succeeds."""
    folder = None if is_remote(location) else os.path.dirname(location) or "."
    if folder:
        os.makedirs(folder, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=DRAFT) as draft:
        path = Path(draft, "file")
        yield path
        _store(location).take(path, location)


def write_bytes(location: str, data: bytes) -> None:
    with writing(location) as path:
        path.write_bytes(data)


def copy(source: str, target: str) -> None:
    """Within one store. The copy appears whole, and neither file may be changed afterwards."""
    _store(source).copy(source, target)


def stat(location: str) -> File | None:
    """None for a folder, or where there is nothing."""
    return _store(location).stat(location)


def list_files(folder: str) -> Iterator[File]:
    """Every file below a folder, at any depth; none if it does not exist."""
    return _store(folder).files(folder)


def list_folders(folder: str) -> list[str]:
    """The names of the folders directly inside."""
    return sorted(_store(folder).folders(folder))


def delete(locations: Iterable[str]) -> None:
    """Files of one store; those that are gone already are no error."""
    if locations := list(locations):
        _store(locations[0]).delete(locations)


def delete_folder(folder: str) -> None:
    _store(folder).delete_folder(folder)
