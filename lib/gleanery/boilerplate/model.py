"""The model file: a zip of plain numpy arrays, `<method>/<name>.npy`. Opening one never runs code."""

import hashlib
import io
import os
import zipfile
import zlib
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

import numpy as np

from gleanery import storage
from gleanery.boilerplate.letters import Array
from gleanery.errors import UsageError

FORMAT = 1
_MARK = "strip-format"
_MAX_BYTES = 256 << 20
_REMEDY = "`gleanery strip --train` writes one."

Weights = dict[str, Array]


@dataclass(frozen=True)
class Model:
    parts: dict[str, Weights]
    """The weights of each method, by its name."""
    digest: str

    @staticmethod
    @cache
    def packaged() -> "Model":
        return unpack(
            files("gleanery.boilerplate").joinpath("strip.model").read_bytes(), "the packaged model"
        )

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Model":
        if (file := storage.stat(storage.locate(path))) is None:
            raise UsageError(f"There is no model file {os.fspath(path)}. {_REMEDY}")
        return _read(file)


@lru_cache(maxsize=4)
def _read(file: storage.File) -> Model:
    return unpack(storage.read_bytes(file.location), file.location)


def pack(parts: dict[str, Weights]) -> bytes:
    """Gives the bytes of a model file, which are always the same for the same weights."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo(_MARK), str(FORMAT))
        for method, weights in parts.items():
            for name, values in weights.items():
                stored = values.astype(np.float16) if values.dtype == np.float32 else values
                np.save(array := io.BytesIO(), stored, allow_pickle=False)
                member = zipfile.ZipInfo(f"{method}/{name}.npy")
                archive.writestr(member, array.getvalue(), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def unpack(data: bytes, name: str) -> Model:
    parts: dict[str, Weights] = {}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MAX_BYTES:
                raise ValueError(f"it unpacks to more than {_MAX_BYTES >> 20} MiB")
            if (found := int(archive.read(_MARK))) > FORMAT:
                raise UsageError(
                    f"{name} has model format {found}; this release reads up to {FORMAT}. Upgrade gleanery."
                )
            for member in archive.namelist():
                if member != _MARK:
                    method, field = member.removesuffix(".npy").split("/")
                    values = np.load(io.BytesIO(archive.read(member)), allow_pickle=False)
                    widened = values.astype(np.float32) if values.dtype == np.float16 else values
                    parts.setdefault(method, {})[field] = widened
    except (zipfile.BadZipFile, zlib.error, LookupError, ValueError, EOFError) as error:
        raise UsageError(f"{name} is not a strip model, or is damaged ({error}). {_REMEDY}") from error
    return Model(parts, hashlib.sha256(data).hexdigest()[:8])
