"""Lets aiohttp take the untidy answers that browsers take, by mending each head before it is parsed."""

import asyncio
import re
from functools import partial
from typing import Any

import aiohttp
from aiohttp.client_proto import ResponseHandler

MAX_HEAD = 256 * 1024
"""The most bytes before an answer's body, as in Chromium."""

_HEAD_END = re.compile(rb"\n\r?\n")
_INTERIM = re.compile(rb"HTTP/\S+ +1(?!01)\d\d")
_FOLD = re.compile(rb"\n[ \t]+")
_FIELD = re.compile(rb"^([\w!#$%&'*+.^`|~-]+)[ \t]*:(.*)", re.M)
_CONTROLS = bytes({*range(32), 127} - set(b"\t\n"))


def tidy(head: bytes) -> bytes:
    """Drops the lines that are no header, and leaves one statement of where the body ends."""
    status, _, rest = head.translate(None, _CONTROLS).partition(b"\n")
    lines, lengths, is_chunked = [status], set[bytes](), False
    for name, value in _FIELD.findall(_FOLD.sub(b" ", rest)):
        if (lower := name.lower()) == b"content-length":
            lengths.update(length.strip() for length in value.split(b","))
        elif not (lower == b"transfer-encoding" and is_chunked):
            is_chunked |= lower == b"transfer-encoding" and b"chunked" in value.lower()
            lines.append(name + b":" + value)
    # Lengths that disagree are left in, and so refused: browsers do not guess either.
    lines += [b"Content-Length: " + length for length in lengths if length.isdigit() and not is_chunked]
    return b"\r\n".join([*lines, b"", b""])


class _TidyingHandler(ResponseHandler):
    _head: bytearray | None = None
    """What has come of the head that is awaited."""

    def set_response_params(self, **parameters: Any) -> None:
        super().set_response_params(**parameters)
        self._head = bytearray()

    def data_received(self, data: bytes) -> None:
        while self._head is not None and data:
            searched = max(len(self._head) - 2, 0)
            self._head += data if self._head else data.lstrip()
            if not b"HTTP/".startswith(self._head[:5]):
                data, self._head = bytes(self._head), None
                break
            if not (end := _HEAD_END.search(self._head, searched, MAX_HEAD)):
                if len(self._head) > MAX_HEAD:
                    self.set_exception(aiohttp.http.HttpProcessingError(message="the headers never end"))
                    self.close()
                return
            head, data = bytes(self._head[: end.start()]), bytes(self._head[end.end() :])
            self._head = bytearray() if _INTERIM.match(head) else None
            # Given by itself, the head is delivered even if stray bytes follow the body.
            super().data_received(tidy(head))
            if not data:
                return
        super().data_received(data)


class TidyingConnector(aiohttp.TCPConnector):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        # aiohttp has no public way to choose its protocol.
        self._factory: Any = partial(_TidyingHandler, loop=asyncio.get_running_loop())
