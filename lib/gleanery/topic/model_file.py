"""Reads and writes a model's file: a zip of JSON and plain numpy arrays, which can run no code."""

import io
import json
import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from gleanery import storage
from gleanery.errors import UsageError

FORMAT = 1
MAX_BYTES = 2 << 30
_INDEX = "topic.json"

Fields = dict[str, Any]


def pack(header: Fields, parts: list[Fields]) -> bytes:
    """Gives the bytes of the file. The same model always gives the same bytes."""
    members: dict[str, bytes] = {}
    for number, part in enumerate(parts):
        for name, value in part.items():
            if isinstance(value, np.ndarray):
                np.save(array := io.BytesIO(), value, allow_pickle=False)
                members[f"{number}/{name}.npy"] = array.getvalue()
    plain = [
        {name: value for name, value in part.items() if not isinstance(value, np.ndarray)} for part in parts
    ]
    members[_INDEX] = json.dumps({"format": FORMAT, **header, "parts": plain}).encode()
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 1)
    return packed.getvalue()


@contextmanager
def unpacked(data: bytes, name: str) -> Iterator[tuple[Fields, list[Fields]]]:
    """Gives the header and the parts. A field that the caller finds wrong is reported as damage too."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise ValueError(f"it unpacks to more than {MAX_BYTES >> 30} GiB")
            header = json.loads(archive.read(_INDEX))
            if header["format"] > FORMAT:
                raise UsageError(
                    f"{name} has model format {header['format']}, and this release reads up to {FORMAT}. "
                    "Upgrade gleanery."
                )
            for member in archive.namelist():
                if member.endswith(".npy"):
                    number, field = member.removesuffix(".npy").split("/")
                    array = np.load(io.BytesIO(archive.read(member)), allow_pickle=False)
                    header["parts"][int(number)][field] = array
        yield header, header["parts"]
    except (zipfile.BadZipFile, zlib.error, LookupError, TypeError, ValueError, EOFError) as error:
        raise UsageError(
            f"{name} is not a topic model, or is damaged ({error}). `gleanery topic train` writes one."
        ) from error


def read(path: str | os.PathLike[str]) -> bytes:
    location = storage.locate(path)
    if storage.stat(location) is None:
        raise UsageError(f"there is no model file {os.fspath(path)}. `gleanery topic train` writes one.")
    return storage.read_bytes(location)


def write(path: str | os.PathLike[str], data: bytes) -> None:
    location = storage.locate(path)
    if os.path.isdir(location):
        raise UsageError(f"{location} is a folder. Name the model's file, such as {location}/topic.model.")
    storage.write_bytes(location, data)
