"""Files that an http(s) server publishes. They can only be read."""

import errno
import io
import time
from collections.abc import Iterator
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import BinaryIO, NoReturn
from urllib.parse import unquote, urljoin, urlsplit
from urllib.request import getproxies, proxy_bypass

import urllib3

from gleanery.errors import GleaneryError, UsageError
from gleanery.storage.download import ATTEMPTS, BUSY, BUSY_ATTEMPTS, Answer, Download, pause_after
from gleanery.storage.store import File

_BROKEN = (urllib3.exceptions.HTTPError,)
_PASSING = (408, 500, 502, 504)
_REDIRECTS = 10
_CONNECTIONS = 16
_TIMEOUT = urllib3.Timeout(connect=10, read=60)


class Web:
    def open(self, location: str) -> BinaryIO:
        file = self.stat(location)
        if file is None:
            raise FileNotFoundError(errno.ENOENT, "No such file", location)
        download = Download(location, partial(_request, location), _BROKEN, 0, file.size, file.version)
        return io.BufferedReader(download, 1 << 16)

    def read(self, location: str, offset: int, length: int | None) -> bytes:
        end = None if length is None else offset + length
        with Download(location, partial(_request, location), _BROKEN, offset, end) as download:
            return download.readall()

    def stat(self, location: str) -> File | None:
        """Asks for one byte, since a signed URL is good for GET and not for HEAD."""
        try:
            answer = _get(location, "bytes=0-0")
        except FileNotFoundError:
            return None
        _put_down(answer)
        if not (size := _size(answer)).isdigit():
            raise GleaneryError(
                f"The server of {location} does not say how large it is. "
                "Copy the file to a disk or a bucket, and name that."
            )
        modified = 0.0
        with suppress(ValueError):
            modified = parsedate_to_datetime(answer.headers.get("Last-Modified", "")).timestamp()
        return File(location, int(size), _version(answer), modified)

    def files(self, folder: str) -> Iterator[File]:
        return iter(())

    def folders(self, folder: str) -> list[str]:
        return []

    def take(self, local: Path, location: str) -> None:
        _refuse_writing(location)

    def copy(self, source: str, target: str) -> None:
        _refuse_writing(target)

    def delete(self, locations: list[str]) -> None:
        _refuse_writing(locations[0])

    def delete_folder(self, folder: str) -> None:
        _refuse_writing(folder)


def _refuse_writing(location: str) -> NoReturn:
    raise UsageError(f"{location} can only be read. Give a path or an s3:// URI.")


def _request(location: str, wanted: str) -> Answer | None:
    answer = _get(location, wanted)
    if answer.status == 416:
        _put_down(answer)
        return None
    content_range = answer.headers.get("Content-Range") if answer.status == 206 else None
    return Answer(answer, _version(answer), content_range)


def _size(answer: urllib3.BaseHTTPResponse) -> str:
    if answer.status == 200:
        return answer.headers.get("Content-Length", "")
    return answer.headers.get("Content-Range", "0" if answer.status == 416 else "").rpartition("/")[2]


def _version(answer: urllib3.BaseHTTPResponse) -> str:
    mark = answer.headers.get("ETag") or answer.headers.get("Last-Modified", "")
    return _size(answer) + "-" + mark.removeprefix("W/").strip('"')


def _get(location: str, wanted: str) -> urllib3.BaseHTTPResponse:
    """Gives an answer with the status 200, 206 or 416, whose body is not read yet."""
    for attempt in count(1):
        try:
            answer = _follow(location, wanted)
        except urllib3.exceptions.HTTPError as error:
            if attempt >= ATTEMPTS or isinstance(error, ValueError):
                raise GleaneryError(
                    f"Cannot reach {location}: {error}. Check the address and the network, and run again."
                ) from error
            time.sleep(pause_after(attempt - 1))
            continue
        if answer.status in (200, 206, 416):
            break
        _put_down(answer)
        if answer.status in (404, 410):
            raise FileNotFoundError(errno.ENOENT, "No such file", location)
        attempts = BUSY_ATTEMPTS if answer.status in BUSY else ATTEMPTS if answer.status in _PASSING else 1
        if attempt >= attempts:
            remedy = "Check the address" if attempts == 1 else "Wait, or use fewer --workers"
            raise GleaneryError(
                f"The server answered {answer.status} for {location}. {remedy}, and run again."
            )
        time.sleep(pause_after(attempt, answer.headers.get("Retry-After")))
    return answer


def _follow(url: str, wanted: str) -> urllib3.BaseHTTPResponse:
    """Follows redirects one by one, since each host may have a proxy of its own."""
    headers = {"Range": wanted, "Accept-Encoding": "identity", "User-Agent": "gleanery"}
    for _ in range(_REDIRECTS):
        parts = urllib3.util.parse_url(url)
        proxy = None if proxy_bypass(parts.netloc or "") else getproxies().get(parts.scheme or "")
        answer = _pool(proxy).urlopen(
            "GET", url, False, headers=headers, retries=False, preload_content=False, decode_content=False
        )
        if not (target := answer.get_redirect_location()):
            break
        _put_down(answer)
        url = urljoin(url, target)
    return answer


def _put_down(answer: urllib3.BaseHTTPResponse) -> None:
    """Keeps the connection for the next request if little is left to read."""
    if answer.length_remaining is not None and answer.length_remaining < 1 << 16:
        answer.drain_conn()
    answer.close()


@cache
def _pool(proxy: str | None) -> urllib3.PoolManager:
    if proxy is None:
        return urllib3.PoolManager(maxsize=_CONNECTIONS, timeout=_TIMEOUT)
    parts = urlsplit(proxy := proxy if "://" in proxy else f"http://{proxy}")
    login = parts.username and unquote(f"{parts.username}:{parts.password or ''}")
    headers = urllib3.make_headers(proxy_basic_auth=login)
    return urllib3.ProxyManager(proxy, proxy_headers=headers, maxsize=_CONNECTIONS, timeout=_TIMEOUT)
