"""What executors need, built from what is installed here: no network, and the driver's very versions."""

import os
import shlex
import sys
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata, resources
from importlib.resources.abc import Traversable
from io import BytesIO
from pathlib import Path

from gleanery.errors import UsageError

CODE = "gleanery.zip"
ENVIRONMENT = "environment.tar.gz"

_PACKAGES = ("gleanery", "gleanery_jobs", "gleanery_schemas")
# What stages use where it is installed. The cluster brings its own Spark.
_EXTRAS = ("ocr", "browser")
_PYTHON = """#!/bin/sh
# The machine's own Python {version}, with these libraries before its own.
export PYTHONPATH="${{PYTHONPATH:+$PYTHONPATH:}}$(cd "$(dirname "$0")/../lib" && pwd)"
for python in {known} python{version}; do
  command -v "$python" >/dev/null && exec "$python" -s "$@"
done
echo "gleanery: this machine has no python{version}, for which the environment was packed" >&2
exit 127
"""


def write_code(target: Path) -> Path:
    """The wheel's content, under the only suffix that `--py-files` takes."""
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for package in _PACKAGES:
            for name, file in _walk(package, resources.files(package)):
                archive.writestr(name, file.read_bytes())
        with suppress(metadata.PackageNotFoundError):
            own = metadata.distribution("gleanery")
            archive.writestr(f"gleanery-{own.version}.dist-info/METADATA", own.read_text("METADATA") or "")
    return target


def write_environment(target: Path) -> Path:
    """`lib/` holds the libraries, and `bin/python` runs with them wherever it is unpacked."""
    from isal import igzip

    version = f"{sys.version_info.major}.{sys.version_info.minor}"
    known = shlex.quote(os.path.join(sys.base_prefix, "bin", f"python{version}"))
    script = _PYTHON.format(version=version, known=known).encode()
    with (
        igzip.open(target, "wb", compresslevel=1) as packed,  # type: ignore[no-untyped-call]
        tarfile.open(fileobj=packed, mode="w|", dereference=True, bufsize=1 << 20) as archive,
    ):
        python = tarfile.TarInfo("bin/python")
        python.size, python.mode = len(script), 0o755
        archive.addfile(python, BytesIO(script))
        for library in libraries():
            for file in _files_of(library):
                archive.add(str(file.locate()), f"lib/{file}", filter=_unowned)
    return target


def libraries() -> list[metadata.Distribution]:
    """Those that gleanery needs, directly or not."""
    from packaging.requirements import Requirement

    found: dict[str, metadata.Distribution] = {}
    wanted, seen = [("gleanery", extra) for extra in ("", *_EXTRAS)], set()
    while wanted:
        seen.add(asked := wanted.pop())
        name, extra = asked
        library = metadata.distribution(name)
        found[library.name] = library
        for needed in map(Requirement, library.requires or ()):
            if needed.marker and not needed.marker.evaluate({"extra": extra}):
                continue
            if any(metadata.distributions(name=needed.name)):
                wanted += {(needed.name, its) for its in ("", *needed.extras)} - seen
            elif not (name == "gleanery" and extra):
                raise UsageError(
                    f"{name} needs {needed.name}, which is not installed. Install gleanery again."
                )
    return [found[name] for name in sorted(found) if name != "gleanery"]


def _files_of(library: metadata.Distribution) -> Iterator[metadata.PackagePath]:
    if library.files is None:
        raise UsageError(f"{library.name} does not list its files. Pack from a virtual environment.")
    return (file for file in library.files if ".." not in file.parts and os.path.isfile(str(file.locate())))


def _unowned(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


def _walk(name: str, entry: Traversable) -> Iterator[tuple[str, Traversable]]:
    if entry.is_file():
        yield name, entry
    elif entry.name != "__pycache__":
        for child in sorted(entry.iterdir(), key=lambda child: child.name):
            yield from _walk(f"{name}/{child.name}", child)
