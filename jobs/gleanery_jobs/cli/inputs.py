"""The PATH arguments of commands that read pages without a lake."""

import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import TypeVar

from gleanery.archive import read_files
from gleanery.archive.captures import PassedOver
from gleanery.errors import GleaneryError, Rejected
from gleanery.page import HTML, Page
from gleanery.storage import as_url, locate
from gleanery.storage.find import find_files
from gleanery_jobs.cli.terminal import warn
from gleanery_jobs.engines.child import Child, Limits
from gleanery_jobs.engines.pool import Pool
from gleanery_jobs.engines.sandbox import as_rejection, isolated

Result = TypeVar("Result")

_LIMITS = Limits(seconds=120, memory_mb=2048)
# Common in any folder or archive, so they are counted and not listed.
_ORDINARY = ("not_a_capture", "unsupported_type", "http_status")


def each_page(
    paths: Sequence[str],
    function: Callable[[Page], Result],
    *,
    media_types: Collection[str] = (HTML,),
    workers: int | None = None,
    isolate: bool = False,
    progress: str | None = None,
) -> Iterator[tuple[str, Result]]:
    """The URL and the result of each good page of `paths`, in order. The rest are reported on standard error.

    `function` is picklable. With one worker, or a single loose file, it runs in this process unless `isolate`
    is set. `progress` names what is counted on a terminal. Fails if no page gives a result.
    """
    urls = [path for path in paths if path.lower().startswith(("http://", "https://"))]
    files = [file.location for path in paths if path not in urls for file in find_files(path)]
    if len(files) + len(urls) == 1 and (urls or files[0].lower().endswith((".html", ".htm"))):
        workers = 1
    pages = (_wanted(found, media_types) for source in (read_files(files), _fetch(urls)) for found in source)
    named = {path if path in urls else as_url(locate(path)) for path in paths}
    done, skipped = 0, Counter[str]()
    with closing(Pool(workers)) as pool:
        inline = pool.size == 1 and not isolate
        task = partial(_attempt, function)
        for outcome in (task(None, page) for page in pages) if inline else pool.in_order(task, pages):
            _show("")
            if not isinstance(outcome, PassedOver):
                done += 1
                yield outcome
            elif outcome.reason in _ORDINARY and outcome.url not in named:
                skipped[outcome.reason] += 1
            else:
                warn(f"{outcome.url}: {outcome.reason}: {outcome.detail}")
            if progress:
                _show(f"{progress}: {done} done, of {len(files) + len(urls)} files")
    _show("")
    if skipped:
        warn("passed over " + ", ".join(f"{count} ({reason})" for reason, count in skipped.most_common()))
    if not done:
        raise GleaneryError(f"No page could be used. This command reads {' and '.join(media_types)}.")


def _fetch(urls: list[str]) -> Iterator[Page | PassedOver]:
    if urls:
        from gleanery.crawl import fetch_pages

        for url, found in zip(urls, fetch_pages(urls), strict=True):
            yield found if isinstance(found, Page) else PassedOver(url, found.reason, found.detail)


def _wanted(found: Page | PassedOver, media_types: Collection[str]) -> Page | PassedOver:
    if isinstance(found, PassedOver):
        return found
    if not found.is_good:
        return PassedOver(found.url, "http_status", f"the server answered {found.status}")
    if found.media_type not in media_types:
        return PassedOver(found.url, "unsupported_type", f"it is {found.media_type}")
    return found


def _attempt(
    function: Callable[[Page], Result], child: Child | None, page: Page | PassedOver
) -> tuple[str, Result] | PassedOver:
    if isinstance(page, PassedOver):
        return page
    try:
        return page.url, isolated(function, page, _LIMITS, child) if child else function(page)
    except Exception as error:
        if isinstance(error, GleaneryError) and not isinstance(error, Rejected):
            raise
        rejected = error if isinstance(error, Rejected) else as_rejection(error)
        return PassedOver(page.url, rejected.reason, rejected.detail)


def _show(status: str) -> None:
    if sys.stderr.isatty():
        sys.stdout.flush()
        print(f"\r\x1b[K{status}", end="", file=sys.stderr, flush=True)
