"""Reading a remote file as a stream, whatever becomes of the connection."""

import io
import os
import random
import time
from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple, Protocol

from gleanery.errors import GleaneryError

ATTEMPTS = 6
"""How often a request is made that fails."""
BUSY_ATTEMPTS = 12
"""How often a request is made that a server asks us to repeat later. That takes about four minutes."""
BUSY = (429, 503)
_LONGEST_PAUSE, _LONGEST_ASKED = 60, 300


class Changed(GleaneryError):
    """A remote file was replaced between two requests for its parts."""


class Body(Protocol):
    def read(self, size: int, /) -> bytes: ...
    def close(self) -> None: ...


class Answer(NamedTuple):
    body: Body
    version: str
    content_range: str | None
    """None if the server sent the whole file."""


def pause_after(attempt: int, retry_after: str | None = None) -> float:
    """The seconds to wait after an attempt, counted from 1: ever longer, and at least as long as asked."""
    asked = 0.0
    with suppress(ValueError):
        if text := (retry_after or "").strip():
            asked = int(text) if text.isdigit() else parsedate_to_datetime(text).timestamp() - time.time()
    return max(min(asked, _LONGEST_ASKED), min(0.25 * 2.0**attempt, _LONGEST_PAUSE) * random.uniform(0.5, 1))


class Download(io.RawIOBase):
    """One long GET, which is taken up again after a seek or a dropped connection.

    `request` is given the value of a `Range` header, and gives None if that is beyond the end of the file.
    `broken` are the errors that its bodies raise when the connection drops.
    """

    def __init__(
        self,
        location: str,
        request: Callable[[str], Answer | None],
        broken: tuple[type[Exception], ...],
        start: int,
        end: int | None,
        version: str | None = None,
    ) -> None:
        self._location, self._request, self._version = location, request, version
        self._broken = broken
        self._position, self._end = start, end
        self._body: Body | None = None
        self._answer_start, self._size = start, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        position = offset + (0, self._position, self._end or 0)[whence]
        if position != self._position:
            self._hang_up()
            self._position = position
        return position

    def read(self, size: int = -1) -> bytes:
        if size < 0:
            return self.readall()
        if self._end is not None:
            size = min(size, self._end - self._position)
        failures = 0
        while size > 0 and (body := self._body or self._connect()) is not None:
            try:
                data = body.read(size)
            except self._broken as error:
                self._hang_up()
                if (failures := failures + 1) == ATTEMPTS:
                    raise GleaneryError(
                        f"The download of {self._location} keeps breaking off: {error}. "
                        "Check the network, and run again."
                    ) from error
                time.sleep(pause_after(failures - 1))
                continue
            self._position += len(data)
            if data or not self._has_more:
                return data
            self._hang_up()
        return b""

    def readall(self) -> bytes:
        return b"".join(iter(lambda: self.read(1 << 22), b""))

    def readinto(self, buffer: Any) -> int:
        data = self.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def close(self) -> None:
        self._hang_up()
        super().close()

    @property
    def _has_more(self) -> bool:
        """Whether the file goes on after an answer that has ended. A server may send less than was asked."""
        return self._answer_start < self._position < self._size

    def _connect(self) -> Body | None:
        answer = self._request(f"bytes={self._position}-{'' if self._end is None else self._end - 1}")
        # Nothing is asked for beyond a known end, so a file that ends before it has shrunk.
        if self._version is not None and (answer is None or answer.version != self._version):
            if answer:
                answer.body.close()
            raise Changed(f"{self._location} changed while it was read. Run again once it is complete.")
        if answer is None:
            return None
        self._body, self._version, self._answer_start = answer.body, answer.version, self._position
        span, _, size = (answer.content_range or "bytes 0-/").partition("/")
        self._size = int(size) if size.isdigit() else 0
        if not span.startswith(f"bytes {self._position}-"):
            self._hang_up()
            raise GleaneryError(
                f"The server of {self._location} ignores `Range`, so a part of the file cannot be read. "
                "Copy the file to a disk or a bucket, and name that."
            )
        return self._body

    def _hang_up(self) -> None:
        if self._body is not None:
            self._body.close()
            self._body = None
