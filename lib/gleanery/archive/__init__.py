"""Read archives, containers and folders; write WARC."""

import logging
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace

from gleanery.archive.captures import Capture, PassedOver
from gleanery.archive.files import read_captures
from gleanery.archive.revisits import own_keys, revisit_keys, revisit_status
from gleanery.page import Page
from gleanery.storage.find import find_files

_log = logging.getLogger("gleanery")


def read_pages(*paths: str | os.PathLike[str]) -> Iterator[Page]:
    """Stream the pages of files, folders, globs or `s3://` URIs that hold HTML, PDF or archives.

    A path that matches nothing raises at once. Revisits come last, with their original's body.
    What is passed over is logged to the logger `gleanery`, damage as a warning.
    """
    return _only_pages(read_files([file.location for path in paths for file in find_files(path)]))


def read_files(locations: list[str]) -> Iterator[Page | PassedOver]:
    revisits = []
    for location in locations:
        for found in read_captures(location):
            if isinstance(found, PassedOver):
                yield found
            elif found.is_revisit:
                revisits.append(found)
            else:
                yield found.page
    if revisits:
        yield from _resolve(revisits, locations)


def _only_pages(found: Iterable[Page | PassedOver]) -> Iterator[Page]:
    for item in found:
        if isinstance(item, Page):
            yield item
        else:
            level = logging.DEBUG if item.reason in ("not_a_capture", "unsupported_type") else logging.WARNING
            _log.log(level, "passed over %r: %s: %r", item.url, item.reason, item.detail)


def _resolve(revisits: list[Capture], locations: list[str]) -> Iterator[Page | PassedOver]:
    """Reads the files a second time, so that no body is held meanwhile."""
    waiting = dict(enumerate(revisits))
    by_key: dict[str, list[int]] = {}
    for number, revisit in waiting.items():
        for key in filter(None, revisit_keys(revisit)):
            by_key.setdefault(key, []).append(number)
    for original in (found for location in locations for found in read_captures(location)):
        if isinstance(original, Capture) and not original.is_revisit:
            for number in (number for key in own_keys(original) for number in by_key.pop(key or "", ())):
                if found := waiting.pop(number, None):
                    status = revisit_status(found) or original.page.status
                    yield replace(
                        original.page, url=found.page.url, fetched_at=found.page.fetched_at, status=status
                    )
    for found in waiting.values():
        yield PassedOver(
            found.page.url, "original_missing", "the capture that it repeats is in none of the files"
        )
