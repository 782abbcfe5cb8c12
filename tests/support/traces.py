"""Search every byte of a lake, unpacked."""

import gzip
import io

import pyarrow.parquet as pq

from gleanery import storage


def traces(lake, *words):
    """The files that hold any of the words, in any letter case."""
    sought = [word.lower().encode() for word in words]
    return [
        file.location.removeprefix(f"{lake}/")
        for file in storage.list_files(str(lake))
        if any(map(_unpacked(storage.read_bytes(file.location)).lower().__contains__, sought))
    ]


def _unpacked(data):
    if data.startswith(b"\x1f\x8b"):
        return data + _unpacked(gzip.decompress(data))
    if data.startswith(b"PAR1") and data[4:].endswith(b"PAR1"):
        return data + repr(pq.ParquetFile(io.BytesIO(data)).read().to_pylist()).encode()
    return data
