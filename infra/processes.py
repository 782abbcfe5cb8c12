"""Servers that outlive the command that starts them, and are later stopped by their recorded ids."""

import json
import os
import socket
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

_START_SECONDS = 600
_STOP_SECONDS = 15


class StackError(Exception):
    """Says what went wrong, and where to look."""


class Processes:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._record = folder / "processes.json"

    def start(self, name: str, command: Sequence[object], environment: Mapping[str, str]) -> None:
        self.log(name).parent.mkdir(parents=True, exist_ok=True)
        with self.log(name).open("wb") as log:
            process = psutil.Popen(
                list(map(str, command)),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self.folder,
                env=environment,
                start_new_session=True,
            )
        draft = self._record.with_suffix(".draft")
        draft.write_text(json.dumps(self._recorded() | {name: [process.pid, process.create_time()]}))
        draft.replace(self._record)

    def log(self, name: str) -> Path:
        return self.folder / "logs" / f"{name}.log"

    def running(self) -> dict[str, psutil.Process]:
        """An id that another program has taken since is not ours."""
        found = {}
        for name, (pid, born) in self._recorded().items():
            with suppress(psutil.NoSuchProcess):
                process = psutil.Process(int(pid))
                if abs(process.create_time() - born) < 2 and _is_alive(process):
                    found[name] = process
        return found

    def with_descendants(self) -> list[psutil.Process]:
        found = []
        for process in self.running().values():
            with suppress(psutil.NoSuchProcess):
                found += [process, *process.children(recursive=True)]
        return found

    def wait_until(self, what: str, condition: Callable[[], object], seconds: float = _START_SECONDS) -> None:
        """Gives up at once if a server dies."""
        deadline = time.monotonic() + seconds
        while not condition():
            if dead := sorted(set(self._recorded()) - set(self.running())):
                raise StackError(f"{dead[0]} has stopped. See {self.log(dead[0])}.")
            if time.monotonic() > deadline:
                raise StackError(f"Waited {seconds:g} s for {what}. See {self.folder / 'logs'}.")
            time.sleep(2)

    def stop(self) -> list[str]:
        """The names of those that were running."""
        names, family = list(self.running()), self.with_descendants()
        for end in (psutil.Process.terminate, psutil.Process.kill):
            # A server may have replaced a child that we ended.
            family = [process for process in {*family, *self.with_descendants()} if _is_alive(process)]
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    end(process)
            deadline = time.monotonic() + _STOP_SECONDS
            while any(map(_is_alive, family)) and time.monotonic() < deadline:
                time.sleep(0.1)
        self._record.unlink(missing_ok=True)
        return names

    def _recorded(self) -> dict[str, list[float]]:
        return json.loads(self._record.read_text()) if self._record.exists() else {}


def free_ports(first: int, count: int = 1, shadow: int = 0) -> range:
    """The lowest run of free ports from `first`. Each port + `shadow` is free too."""
    for start in range(first, first + 1000, count):
        ports = range(start, start + count)
        with suppress(OSError), ExitStack() as probes:
            for port in {*ports, *(port + shadow for port in ports)}:
                probe = probes.enter_context(socket.socket())
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                probe.bind(("127.0.0.1", port))
            return ports
    raise StackError(f"No port is free from {first} on.")


def own_environment() -> dict[str, str]:
    """Without the user's settings for these servers, which would point them at real ones."""
    theirs = ("AWS_", "AIRFLOW", "SPARK_", "PYSPARK_", "HADOOP_", "WEED_")
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(theirs) and not name.upper().endswith("_PROXY")
    }
    return kept | {"SPARK_LOCAL_IP": "127.0.0.1", "AWS_EC2_METADATA_DISABLED": "true", "NO_PROXY": "*"}


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return bool(process.is_running() and process.status() != psutil.STATUS_ZOMBIE)
    return False
