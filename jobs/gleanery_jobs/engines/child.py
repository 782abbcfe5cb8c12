"""A process that runs functions for its parent, can be killed at any moment, and never outlives it."""

import fcntl
import gc
import os
import pickle
import signal
import subprocess
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from typing import Any, NamedTuple, TypeVar

from gleanery_jobs.engines.lean import do_without_pandas

Argument = TypeVar("Argument")
Result = TypeVar("Result")

_WATCH_INTERVAL = 0.1
# A function's first call loads libraries and models, which is not that page's doing.
_START_SECONDS = 10
_LOAD_SECONDS = 120
_BOOT = (
    "import sys; sys.path[:] = sys.argv[2:]; "
    "from gleanery_jobs.engines.child import serve; serve(int(sys.argv[1]), {is_worker})"
)
# Each process is one worker; threads inside it would only compete with the others.
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


class Limits(NamedTuple):
    seconds: float
    memory_mb: int


class ChildLost(Exception):
    """The process died or was stopped. The arguments are a reason and a detail, as in a rejection."""


class Child:
    def __init__(self, is_worker: bool = False) -> None:
        """A worker runs only our own code."""
        self._boot = _BOOT.format(is_worker=is_worker)
        self._process: subprocess.Popen[bytes] | None = None
        self._connection: Connection
        self._functions: dict[int, object] = {}
        self._closed = False

    def call(
        self,
        function: Callable[[Argument], Result],
        argument: Argument,
        limits: Limits | None = None,
        slot: int = 0,
    ) -> Result:
        """`function` is sent only when its slot holds another, so what it loads lasts from call to call.

        A new function in slot 0 empties the other slots.
        """
        try:
            if self._process is None:
                self._start()
            if is_new := function is not (held := self._functions.get(slot)) and function != held:
                self._functions = _without(self._functions, slot)
                self._ask(("load", slot, function), limits and limits._replace(seconds=_LOAD_SECONDS))
            self._functions[slot] = function
            result: Result = self._ask(("call", slot, argument), limits, _START_SECONDS * is_new)
        except (ChildLost, KeyboardInterrupt):
            self.stop()
            raise
        return result

    def stop(self) -> None:
        """The next call starts a new process."""
        process, self._process, self._functions = self._process, None, {}
        if process:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            if process.stdin:
                process.stdin.close()

    def close(self) -> None:
        """Ends the call in progress too, from any thread."""
        self._closed = True
        self.stop()

    def _start(self) -> None:
        if self._closed:
            raise ChildLost("stopped", "the run was stopped")
        self._connection, theirs = Pipe()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-c", self._boot, str(theirs.fileno()), *sys.path],
                stdin=subprocess.PIPE,
                stdout=2,
                pass_fds=[theirs.fileno()],
                env=_ONE_THREAD | dict(os.environ),
                start_new_session=True,
            )

    def _ask(self, request: tuple[str, int, object], limits: Limits | None, grace: float = 0) -> Any:
        process = self._process
        if process is None or self._closed:
            raise ChildLost("stopped", "the run was stopped")
        try:
            self._connection.send_bytes(pickle.dumps(request, pickle.HIGHEST_PROTOCOL))
            if limits:
                self._watch(process.pid, limits, grace)
            succeeded, value = self._connection.recv()
        except (EOFError, ConnectionError):
            status = process.wait()
            cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            raise ChildLost("crashed", f"the process died: {cause}") from None
        if not succeeded:
            raise value
        return value

    def _watch(self, pid: int, limits: Limits, grace: float) -> None:
        deadline = time.monotonic() + limits.seconds + grace
        while not self._connection.poll(_WATCH_INTERVAL):
            if time.monotonic() > deadline:
                raise ChildLost("timeout", f"it took over {limits.seconds:g} s")
            if _resident_mb(pid) > limits.memory_mb:
                raise ChildLost("out_of_memory", f"it needed over {limits.memory_mb} MiB")


def _without(functions: dict[int, object], slot: int) -> dict[int, object]:
    return {other: function for other, function in functions.items() if slot not in (0, other)}


def _resident_mb(pid: int) -> int:
    try:
        with open(f"/proc/{pid}/statm") as figures:
            return int(figures.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") >> 20
    except OSError:
        return 0


def serve(descriptor: int, is_worker: bool) -> None:
    if is_worker:
        do_without_pandas()
    # When the parent dies its end of our standard input closes, and the kernel ends our group with SIGIO.
    signal.signal(signal.SIGIO, signal.SIG_DFL)
    fcntl.fcntl(0, fcntl.F_SETOWN, -os.getpgrp())
    fcntl.fcntl(0, fcntl.F_SETFL, fcntl.fcntl(0, fcntl.F_GETFL) | os.O_ASYNC)
    os.set_inheritable(descriptor, False)
    # A page is thousands of objects that are freed together, without the collector.
    gc.set_threshold(50_000)
    connection = Connection(descriptor)
    functions: dict[int, Any] = {}
    with suppress(EOFError, ConnectionError):
        while request := connection.recv_bytes():
            try:
                action, slot, value = pickle.loads(request)
                if action == "load":
                    functions = _without(functions, slot) | {slot: value}
                result = functions[slot](value) if action == "call" else None
                answer = pickle.dumps((True, result), pickle.HIGHEST_PROTOCOL)
            except Exception as error:
                answer = pickle.dumps((False, portable(error)))
            connection.send_bytes(answer)


def portable(error: Exception) -> Exception:
    """The error with its traceback as a note, in a form that survives pickling."""
    trace = "".join(traceback.format_exception(error))
    try:
        error = pickle.loads(pickle.dumps(error))
    except Exception:
        error = RuntimeError(f"{type(error).__name__}: {error}")
    error.add_note(trace)
    return error
