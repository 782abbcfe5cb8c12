"""The files that a path, folder or glob names."""

import glob
import os
from collections.abc import Iterator
from fnmatch import fnmatchcase

from gleanery import storage
from gleanery.errors import UsageError
from gleanery.storage import File

_SIGNS_OF_A_LAKE = ("/runs/_delta_log/", "/inputs/_delta_log/", "/_leases/")


class NothingMatched(UsageError):
    """A path is missing, or a folder or glob holds no file."""


def find_files(path: str | os.PathLike[str]) -> list[File]:
    """In order of name. In folders, hidden files and lakes are left out. `**` spans folders.

    An http(s) URL is one file.
    """
    location = storage.locate(path)
    if file := storage.stat(location):
        return [file]
    files = [] if storage.is_web(location) else list(_visible(location)) or _matching(location)
    if files:
        return sorted(set(files))
    if os.path.isdir(location):
        raise NothingMatched(
            f"The folder {location} holds no file. Put HTML, PDF, WARC, ARC or WACZ files there."
        )
    if glob.has_magic(location) and not storage.is_web(location):
        raise NothingMatched(f"No file matches {location}. Check the pattern; ** spans folders.")
    raise NothingMatched(f"{location} does not exist. Check the path.")


def covers(pattern: str, location: str) -> bool:
    """Whether a path, folder or glob would name this file, if it existed."""
    if storage.is_web(pattern):
        return pattern == location
    return f"{location}/".startswith(f"{pattern}/") or _match(pattern.split("/"), location.split("/"))


def _visible(folder: str) -> Iterator[File]:
    files = list(storage.list_files(folder))
    roots = {file.location.rpartition(sign)[0] for file in files for sign in _SIGNS_OF_A_LAKE}
    lakes = tuple(f"{root}/" for root in roots if root)
    for file in files:
        if "/." not in file.location[len(folder) :] and not file.location.startswith(lakes):
            yield file


def _matching(pattern: str) -> list[File]:
    parts = pattern.split("/")
    fixed = next((n for n, part in enumerate(parts) if glob.has_magic(part)), None)
    if fixed is None:
        return []
    if storage.is_s3(pattern):
        from gleanery.storage.s3 import S3

        prefix = glob.magic_check.split(pattern)[0]  # type: ignore[attr-defined]
        return [file for file in S3().starting_with(prefix) if covers(pattern, file.location)]
    # A folder that exists is taken by its name, even if that has brackets.
    while fixed < len(parts) - 1 and os.path.isdir("/".join(parts[: fixed + 1])):
        fixed += 1
    root = "/".join(parts[:fixed]) or "/"
    found: list[File] = []
    for name in glob.iglob("/".join(parts[fixed:]), root_dir=root, recursive=True):
        location = os.path.normpath(os.path.join(root, name))
        found += [file] if (file := storage.stat(location)) else _visible(location)
    return found


def _match(pattern: list[str], parts: list[str]) -> bool:
    if not pattern or not parts:
        return not pattern
    if pattern[0] == "**":
        return _match(pattern[1:], parts) or _match(pattern, parts[1:])
    return (parts[0] == pattern[0] or fnmatchcase(parts[0], pattern[0])) and _match(pattern[1:], parts[1:])
