"""The headers and cookies that the settings give to one host each."""

import os
import re
from typing import NamedTuple

from gleanery.errors import UsageError
from gleanery.page.urls import host_of, origin_of, resolve
from gleanery_schemas.harvest.crawl import FetchSettings


class _Entry(NamedTuple):
    origins: tuple[str, ...]
    """Empty where the settings name a host alone, which stands for any scheme and port."""
    headers: dict[str, str]


class Secrets:
    """Reads the environment when it is made, so make it where the settings were read."""

    def __init__(self, settings: FetchSettings) -> None:
        self._by_host: dict[str, list[_Entry]] = {}
        for where, headers in settings.headers.items():
            self._add(where, {name: _expanded(value) for name, value in headers.items()})
        for where, cookies in settings.cookies.items():
            self._add(where, {"Cookie": "; ".join(f"{n}={_expanded(v)}" for n, v in cookies.items())})

    def headers_for(self, url: str) -> dict[str, str]:
        entries = self._by_host.get(host_of(url), ()) if self._by_host else ()
        fitting = (entry for entry in entries if not entry.origins or origin_of(url) in entry.origins)
        return {name: value for entry in fitting for name, value in entry.headers.items()}

    def _add(self, where: str, headers: dict[str, str]) -> None:
        spellings = [where] if "://" in where else [f"http://{where}", f"https://{where}"]
        urls = [resolve(spelling) or spelling for spelling in spellings]
        origins = tuple(map(origin_of, urls)) if re.search(r"://|:\d+/?$", where) else ()
        self._by_host.setdefault(host_of(urls[0]), []).append(_Entry(origins, headers))


def _expanded(value: str) -> str:
    def variable(match: re.Match[str]) -> str:
        found = os.environ.get(match[1], "").strip()
        if not found or not found.isprintable():
            problem = "is not one line of text" if found else "is not set"
            raise UsageError(
                f"crawl headers or cookies use ${{{match[1]}}}, which {problem}; export it first"
            )
        return found

    if shell := re.search(r"\$\{(\w+):?[-=?+]", value):
        raise UsageError(
            f"In crawl headers or cookies, write ${{{shell[1]}}} with no default, and export it."
        )
    return re.sub(r"\$\{(\w+)\}", variable, value)
