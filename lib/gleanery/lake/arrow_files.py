"""Lets Arrow read a table's files through our own storage.

Arrow's client for S3 cannot renew temporary keys that it is given, and knows nothing of `buckets`.
"""

import atexit
import io
import os
import threading
import time
import weakref
from collections.abc import Sequence
from typing import Any, TypeVar

import pyarrow as pa
import pyarrow.fs

from gleanery import storage
from gleanery.lake.parquet import DataFile

Lent = TypeVar("Lent")

_EXIT_SECONDS = 5
_with_arrow = weakref.WeakValueDictionary[int, Any]()
_exiting = threading.Event()


def file_system(files: Sequence[DataFile]) -> pyarrow.fs.FileSystem:
    """Knows each file by its location, less `s3://`."""
    if not any(storage.is_s3(file.location) for file in files):
        return pyarrow.fs.LocalFileSystem()
    return pyarrow.fs.PyFileSystem(
        _lend(_Handler({file.location.removeprefix("s3://"): file for file in files}))
    )


def _lend(thing: Lent) -> Lent:
    _with_arrow[id(thing)] = thing
    return thing


@atexit.register
def _wait_for_arrow() -> None:
    """Arrow's threads read on after a LIMIT, and abort the process if they call Python while it ends."""
    _exiting.set()
    deadline = time.monotonic() + _EXIT_SECONDS
    while _with_arrow and time.monotonic() < deadline:
        time.sleep(0.02)


class _Parts(io.RawIOBase):
    """Each read is one request for just those bytes, since Arrow asks only for the columns that it needs."""

    def __init__(self, file: DataFile) -> None:
        self._file, self._position = file, 0

    def readable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._position = offset + (0, self._position, self._file.size)[whence]
        return self._position

    def read(self, size: int = -1) -> Any:
        if _exiting.is_set():
            raise OSError("the program is ending")
        data = storage.read_bytes(self._file.location, self._position, None if size < 0 else size)
        self._position += len(data)
        return _lend(memoryview(data))


@pyarrow.fs.FileSystemHandler.register
class _Handler:
    """Has only what a dataset with a fixed list of files calls."""

    def __init__(self, files: dict[str, DataFile]) -> None:
        self._files = files

    def get_type_name(self) -> str:
        return "gleanery"

    def open_input_file(self, path: str) -> Any:
        return pa.PythonFile(_lend(_Parts(self._files[path])), mode="r")
