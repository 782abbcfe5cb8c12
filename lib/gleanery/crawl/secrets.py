"""What a run knows and must not store: configured headers, cookies and passwords, and the sites' cookies."""

import os
import re
from base64 import b64decode
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote, urlsplit
from uuid import uuid4

from gleanery.crawl.cookies import CookieJar, is_secret
from gleanery.crawl.masks import mask_for, masked_text
from gleanery.errors import UsageError
from gleanery.page.urls import host_of, origin_of, resolve
from gleanery_schemas.harvest.crawl import FetchSettings

SHORTEST = 4
"""A shorter secret is not masked, since that would damage every page."""

_VARIABLE = re.compile(r"\$\{(\w+)\}")
_PASSWORD_NAME = re.compile(r"pass|pwd?\b|secret|token|key|\bpin\b", re.I)
_SECRET_HEADER = re.compile(r"auth|token|key|secret|pass|sess|sign", re.I)
_PLAIN_HEADER = re.compile(r"accept|user-agent|referer|origin|host|from|content-|cache-|x-requested", re.I)


class _Entry(NamedTuple):
    origins: tuple[str, ...]
    """Empty where the settings name a host alone, which stands for any scheme and port."""
    headers: dict[str, str]
    cookies: dict[str, str]
    secrets: dict[str, str]
    """The secret values among them, by name."""


class Secrets:
    """Reads the environment when it is made, so make it where the settings were read."""

    def __init__(self, settings: FetchSettings) -> None:
        self.jar = CookieJar()
        self.run_id = uuid4().hex
        """Tells a worker that what it fetched with other secrets is not to be used again."""
        self._by_host: dict[str, list[_Entry]] = {}
        self._names: dict[str, str] = {}
        for where, headers in settings.headers.items():
            for name, value in headers.items():
                if name.lower() == "cookie":
                    self._add(where, {}, cookies_in(value))
                else:
                    self._add(where, {name: value}, {})
        for where, cookies in settings.cookies.items():
            self._add(where, {}, cookies)
        fields = settings.login.fields if settings.login else {}
        self.login_fields = {name: _expanded(value) for name, value in fields.items()}
        for name, value in self.login_fields.items():
            if _PASSWORD_NAME.search(name):
                self.add_password(value)
        self.add_password(unquote(urlsplit(settings.proxy or "").password or ""))

    def add_password(self, password: str) -> None:
        """A password is masked wherever it is echoed, and never put back."""
        if len(password) >= SHORTEST:
            self._names[password] = "password"

    def headers_for(self, url: str, given: Mapping[str, str]) -> dict[str, str]:
        """Adds the credentials for a URL to the `given` headers. A cookie that the site has set wins."""
        headers = {name.lower(): (name, value) for name, value in given.items()}
        cookies = cookies_in(headers.pop("cookie", ("", ""))[1])
        for entry in self._entries(url):
            headers |= {name.lower(): (name, value) for name, value in entry.headers.items()}
            cookies |= entry.cookies
        cookies |= {cookie.name: cookie.value for cookie in reversed(self.jar.cookies_for(url))}
        line = "; ".join(f"{name}={value}" if name else value for name, value in cookies.items())
        return dict(headers.values()) | ({"Cookie": line} if line else {})

    def for_scripts(self, url: str) -> list[str]:
        """Gives Set-Cookie lines for the cookies that a page's scripts may read, with secrets masked."""
        cookies = {name: value for entry in self._entries(url) for name, value in entry.cookies.items()}
        cookies |= {c.name: c.value for c in reversed(self.jar.cookies_for(url)) if not c.http_only}
        names, more = self.to_mask(url), "; Secure" * url.startswith("https:")
        return [f"{name}={masked_text(value, names)}; Path=/{more}" for name, value in cookies.items()]

    def to_mask(self, url: str) -> dict[str, str]:
        """Gives the name of each secret value that an answer from a URL might hold."""
        own = self.jar.secrets_of(url)
        return {value.strip('"'): f"cookie {name}" for value, name in own.items()} | self._names

    def to_unmask(self, url: str) -> dict[str, str]:
        """Gives, by their masks, the secrets that a request to a URL carries anyway."""
        values = {name: value for entry in self._entries(url) for name, value in entry.secrets.items()}
        values |= {f"cookie {c.name}": unquote(c.value).strip('"') for c in self.jar.cookies_for(url)}
        return {mask_for(name): value for name, value in values.items()}

    def _entries(self, url: str) -> list[_Entry]:
        entries = self._by_host.get(host_of(url), ()) if self._by_host else ()
        return [entry for entry in entries if not entry.origins or origin_of(url) in entry.origins]

    def _add(self, where: str, headers: Mapping[str, str], cookies: Mapping[str, str]) -> None:
        spellings = [where] if "://" in where else [f"http://{where}", f"https://{where}"]
        urls = [resolve(spelling) or spelling for spelling in spellings]
        origins = tuple(map(origin_of, urls)) if re.search(r"://|:\d+/?$", where) else ()
        entry = _Entry(origins, {}, {}, {})
        for name, written in headers.items():
            entry.headers[name] = value = _expanded(written)
            # The scheme, such as `Bearer`, is no secret, and a site may echo the rest alone.
            token = value.rpartition(" ")[2] if name.lower().endswith("authorization") else value
            is_named = _SECRET_HEADER.search(name) or _VARIABLE.search(written)
            if not _PLAIN_HEADER.match(name) and (is_named or is_secret(name, value)):
                entry.secrets[f"header {name.lower()}"] = token
            if value.lower().startswith("basic "):
                with suppress(ValueError):
                    self.add_password(b64decode(token).decode().partition(":")[2])
        for name, written in cookies.items():
            for each, value in cookies_in(f"{name}={_expanded(written)}".removeprefix("=")).items():
                entry.cookies[each] = value
                if is_secret(each, value, guarded=True) or (_VARIABLE.search(written) and len(value) >= 8):
                    entry.secrets[f"cookie {each}"] = unquote(value)
        for written in (value for name, value in headers.items() if not _PLAIN_HEADER.match(name)):
            for variable in _VARIABLE.finditer(written):
                if (value := _expanded(variable[0])) not in entry.secrets.values() and len(value) >= 8:
                    entry.secrets[variable[0]] = value
        self._names |= {value: name for name, value in entry.secrets.items() if len(value) >= SHORTEST}
        self._by_host.setdefault(host_of(urls[0]), []).append(entry)


def cookies_in(header: str) -> dict[str, str]:
    """Reads a Cookie header. A value without a name has the empty name."""
    pairs = (part.strip().partition("=") for part in header.split(";") if part.strip())
    return dict((name, value) if equals else ("", name) for name, equals, value in pairs)


def _expanded(value: str) -> str:
    def variable(match: re.Match[str]) -> str:
        found = os.environ.get(match[1], "").strip()
        if not found or not found.isprintable():
            problem = "is not one line of text" if found else "is not set"
            raise UsageError(
                f"crawl headers, cookies or login use ${{{match[1]}}}, which {problem}; export it first"
            )
        return found

    if shell := re.search(r"\$\{(\w+):?[-=?+]", value):
        raise UsageError(
            f"In crawl headers, cookies or login, write ${{{shell[1]}}} with no default, and export it."
        )
    return _VARIABLE.sub(variable, value)
