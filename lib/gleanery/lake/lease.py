"""One writer at a time: a file lock on disk, an expiring object on S3."""

import fcntl
import json
import os
import socket
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any, Protocol

from gleanery import storage
from gleanery.errors import GleaneryError, UsageError

LEASE_SECONDS = 120.0


class Lease(Protocol):
    def acquire(self) -> bool:
        """Does not wait."""

    def check(self) -> None:
        """Raises if another writer may have taken over."""

    def release(self) -> None: ...


@contextmanager
def leased(location: str, on_wait: Callable[[], None]) -> Iterator[Lease]:
    """Waits for as long as another holder lives; `on_wait` is called once if there is one."""
    lease = _ObjectLease(location) if storage.is_s3(location) else _FileLock(location)
    if storage.is_s3(location):
        _ObjectLease.check_store(location.rpartition("/")[0])
    pause = 0.05
    if not lease.acquire():
        on_wait()
        while not lease.acquire():
            time.sleep(pause := min(2 * pause, 1))
    try:
        yield lease
    finally:
        lease.release()


class _FileLock:
    """The kernel frees it when its holder dies."""

    def __init__(self, location: str) -> None:
        self._location = location

    def acquire(self) -> bool:
        os.makedirs(os.path.dirname(self._location), exist_ok=True)
        self._descriptor = os.open(self._location, os.O_RDWR | os.O_CREAT, 0o666)
        try:
            fcntl.flock(self._descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            # The last holder deletes the file, and a lock on a deleted file excludes nobody.
            if os.path.samestat(os.fstat(self._descriptor), os.stat(self._location)):
                return True
        except (BlockingIOError, FileNotFoundError):
            pass
        os.close(self._descriptor)
        return False

    def check(self) -> None:
        pass

    def release(self) -> None:
        with suppress(OSError):
            os.unlink(self._location)
        os.close(self._descriptor)


class _ObjectLease:
    """Made with If-None-Match and renewed with If-Match. Its age is judged by the store's clock alone."""

    def __init__(self, location: str) -> None:
        self._location = location
        self._owner = uuid.uuid4().hex
        self._released = threading.Event()
        self._renewing = threading.Lock()
        self._heart = threading.Thread(target=self._keep_alive, daemon=True)

    @staticmethod
    @cache
    def check_store(folder: str) -> None:
        """Refuses a store that ignores conditions, where two runs would get one lease and lose commits."""
        probe = _ObjectLease(f"{folder}/probe-{uuid.uuid4().hex}")
        probe._put()
        try:
            for header, value in (("If-None-Match", "*"), ("If-Match", f'"{"0" * 32}"')):
                if probe._put(**{header.replace("-", ""): value}):
                    raise _unfit(folder, f"ignores {header}")
        finally:
            storage.delete([probe._location])

    def acquire(self) -> bool:
        if not self._put(IfNoneMatch="*"):
            found = self._get()
            if not (found and self._is_free(found) and self._put(IfMatch=found["etag"])):
                return False
        self._heart.start()
        return True

    def check(self) -> None:
        with self._renewing:
            if self._put(IfMatch=self._etag):
                return
            # A renewal whose answer was lost leaves an ETag that we never saw.
            found = self._get()
            if not (found and found["owner"] == self._owner and self._put(IfMatch=found["etag"])):
                raise GleaneryError(f"The lease {self._location} expired and another run took it. Run again.")

    def release(self) -> None:
        self._released.set()
        with suppress(GleaneryError):
            self.check()
            storage.delete([self._location])

    def _keep_alive(self) -> None:
        while not self._released.wait(LEASE_SECONDS / 6):
            with suppress(GleaneryError):
                self.check()

    def _is_free(self, found: dict[str, Any]) -> bool:
        dead = found["machine"] == _machine() and not _is_running(found["pid"])
        return bool(dead or found["owner"] == self._owner or found["age"] > LEASE_SECONDS)

    def _put(self, **condition: str) -> bool:
        from gleanery.storage import s3_clients as s3

        body = {"owner": self._owner, "machine": _machine(), "pid": os.getpid(), "beat": uuid.uuid4().hex}
        with s3.explained(self._location):
            try:
                answer = s3.client(self._location).put_object(
                    **s3.split(self._location), Body=json.dumps(body), **condition
                )
            except s3.client(self._location).exceptions.ClientError as error:
                if s3.code_of(error) == "NotImplemented":
                    raise _unfit(self._location, "has no conditional writes") from error
                if s3.code_of(error) in ("PreconditionFailed", "ConditionalRequestConflict", "NoSuchKey"):
                    return False
                raise
        self._etag: str = answer["ETag"]
        return True

    def _get(self) -> dict[str, Any] | None:
        from gleanery.storage import s3_clients as s3

        with suppress(FileNotFoundError), s3.explained(self._location):
            answer = s3.client(self._location).get_object(**s3.split(self._location))
            now = parsedate_to_datetime(
                answer["ResponseMetadata"]["HTTPHeaders"]["date"].split("GMT")[0] + "GMT"
            )
            age = (now - answer["LastModified"]).total_seconds()
            return {**json.loads(answer["Body"].read()), "etag": answer["ETag"], "age": age}
        return None


def _unfit(location: str, fault: str) -> UsageError:
    return UsageError(
        f"The store of {location} {fault}, so two runs could overwrite each other's rows. "
        "Upgrade the store, or keep the lake on another or on a disk; archives can stay where they are."
    )


def _machine() -> str:
    """Equal for two processes only if each can see the other's process id."""
    try:
        with open("/proc/sys/kernel/random/boot_id") as boot:
            return f"{socket.gethostname()} {boot.read().strip()} {os.readlink('/proc/self/ns/pid')}"
    except OSError:
        return f"{socket.gethostname()} {uuid.getnode()}"


def _is_running(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except OSError as error:
        return not isinstance(error, ProcessLookupError)
    return True
