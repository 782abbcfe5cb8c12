"""The files inside a zip or a tar. A member's name only ever becomes a part of a URL."""

import io
import lzma
import shutil
import struct
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any, BinaryIO, NamedTuple

from gleanery.archive.lines import BROKEN_DATA, unpacked
from gleanery.errors import Rejected

BROKEN = (*BROKEN_DATA, zipfile.BadZipFile, tarfile.TarError, lzma.LZMAError, RuntimeError, struct.error)
MOST_RATIO, LEAST_ROOM = 200, 1 << 30
"""A container may unpack to so many times its size, or to so many bytes if that is more."""
_IN_MEMORY = 32 << 20


class Member(NamedTuple):
    name: str
    size: int
    open: Callable[[], AbstractContextManager[Any]]
    """Gives a seekable stream, until the next member is asked for."""
    offset: int | None = None
    """Where its bytes lie in the container, if they do so unchanged."""


def zip_members(stream: BinaryIO, package: zipfile.ZipFile) -> Iterator[Member]:
    for member in package.infolist():
        if not member.is_dir():
            offset = _offset(stream, member) if member.compress_type == zipfile.ZIP_STORED else None
            yield Member(member.filename, member.file_size, partial(_opened, package, member), offset)


def tar_members(stream: BinaryIO) -> Iterator[Member]:
    """Links and devices hold no bytes of their own, and are left out."""
    with tarfile.open(fileobj=(data := unpacked(stream)), mode="r|*") as package:
        while member := package.next():
            if member.isfile():
                yield Member(member.name, member.size, partial(_spooled, package, member))
        # The module takes a cut or damaged header for the end.
        if package.offset >= package.fileobj.tell() or data.read(1 << 16).strip(b"\0"):
            raise tarfile.ReadError("the file is cut short, or a member's header is broken")


def within_limit(members: Iterator[Member], stream: BinaryIO) -> Iterator[Member]:
    """Raises before the member that would unpack to too much."""
    room = limit = max(MOST_RATIO * stream.seek(0, io.SEEK_END), LEAST_ROOM)
    stream.seek(0)
    for member in members:
        if (room := room - member.size) < 0:
            raise Rejected("too_large", f"with {member.name} it unpacks to over {limit >> 20:,} MiB")
        yield member


def _offset(stream: BinaryIO, member: zipfile.ZipInfo) -> int:
    stream.seek(member.header_offset + 26)
    return int(member.header_offset + 30 + sum(struct.unpack("<HH", stream.read(4))))


@contextmanager
def _opened(package: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[Any]:
    with package.open(member) as inner:
        if member.compress_type == zipfile.ZIP_STORED and member.filename.lower().endswith((".gz", "arc")):
            # The zip's checksum would cost the last good records of a damaged archive.
            inner._expected_crc = None  # type: ignore[attr-defined]
        yield inner


@contextmanager
def _spooled(package: tarfile.TarFile, member: tarfile.TarInfo) -> Iterator[Any]:
    with tempfile.SpooledTemporaryFile(_IN_MEMORY) as copy:
        shutil.copyfileobj(package.extractfile(member) or io.BytesIO(), copy)
        copy.seek(0)
        yield copy
