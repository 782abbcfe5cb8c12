"""The local file system."""

import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from gleanery.storage.store import File


class Disk:
    def open(self, location: str) -> BinaryIO:
        return open(location, "rb")

    def read(self, location: str, offset: int, length: int | None) -> bytes:
        with open(location, "rb") as file:
            if offset:
                file.seek(offset)
            return file.read(length)

    def take(self, local: Path, location: str) -> None:
        with local.open("rb") as file:
            os.fsync(file.fileno())
        local.replace(location)

    def copy(self, source: str, target: str) -> None:
        folder, name = os.path.split(target)
        os.makedirs(folder, exist_ok=True)
        try:
            os.link(source, target)
        except OSError:
            draft = Path(folder, f".{name}.writing")
            shutil.copyfile(source, draft)
            self.take(draft, target)

    def stat(self, location: str) -> File | None:
        try:
            found = os.stat(location)
        except (FileNotFoundError, NotADirectoryError):
            return None
        if not stat.S_ISREG(found.st_mode):
            return None
        return File(location, found.st_size, f"{found.st_size}-{found.st_mtime_ns}", found.st_mtime)

    def files(self, folder: str) -> Iterator[File]:
        seen = set()
        for parent, folders, names in os.walk(folder, onerror=_unless_missing, followlinks=True):
            folders.sort()
            # A link may lead back to a folder above it.
            if (real := os.path.realpath(parent)) in seen:
                folders.clear()
                continue
            seen.add(real)
            yield from filter(None, (self.stat(os.path.join(parent, name)) for name in sorted(names)))

    def folders(self, folder: str) -> list[str]:
        return next(os.walk(folder, onerror=_unless_missing), (folder, [], []))[1]

    def delete(self, locations: list[str]) -> None:
        for location in locations:
            with suppress(FileNotFoundError):
                os.unlink(location)

    def delete_folder(self, folder: str) -> None:
        shutil.rmtree(folder, ignore_errors=True)


def _unless_missing(error: OSError) -> None:
    if not isinstance(error, FileNotFoundError | NotADirectoryError):
        raise error
