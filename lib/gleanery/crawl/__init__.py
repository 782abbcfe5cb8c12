"""A polite, focused crawler that works in rounds."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from gleanery.errors import Rejected
from gleanery.page import Page
from gleanery_schemas.harvest.crawl import FetchSettings

_renders = ContextVar("renders", default=False)


def fetch_pages(
    urls: Iterable[str],
    settings: FetchSettings | None = None,
    *,
    ban: Callable[[str], Rejected | None] | None = None,
) -> list[Page | Rejected]:
    """Each URL's page, after redirects, or why there is none. As polite and as careful as a crawl.

    No request goes to a URL for which `ban` gives a reason.
    """
    # Most importers of this package never fetch, and aiohttp is slow to load.
    from gleanery.crawl.answers import as_page
    from gleanery.crawl.secrets import Secrets
    from gleanery.crawl.single import fetch_all

    settings = settings or FetchSettings(render="always" if _renders.get() else "never")
    answers = fetch_all(list(urls), settings, Secrets(settings), {}, ban)
    return [answer if isinstance(answer, Rejected) else as_page(answer) for answer in answers]


@contextmanager
def rendering() -> Iterator[None]:
    """Renders each URL that is fetched with no settings meanwhile, such as one in an examples file."""
    token = _renders.set(True)
    try:
        yield
    finally:
        _renders.reset(token)
