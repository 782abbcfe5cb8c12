"""What the address of a Spark master says."""

import re
import socket
from contextlib import suppress
from dataclasses import dataclass

from gleanery.errors import GleaneryError, UsageError
from gleanery_jobs.engines.pool import usable_cores

ATTEMPTS = 4

_LOCAL = re.compile(r"local(?:\[(\*|[1-9]\d*)(?:\s*,\s*(\d+))?\])?")
_NODE = r"(?:[\w.-]+|\[[\da-fA-F:]+\]):\d{1,5}"
_CLUSTER = re.compile(rf"spark://{_NODE}(?:,{_NODE})*|k8s://\S+|yarn|local-cluster\[[\d, ]+\]")
_LOOPBACK = re.compile(r"localhost|127(?:\.\d+){3}|::1")


@dataclass(frozen=True)
class Master:
    url: str
    cores: int | None = None
    """Only where Spark runs inside the driver."""

    @classmethod
    def parse(cls, url: str) -> "Master":
        url = url.strip().rstrip("/")
        if local := _LOCAL.fullmatch(url):
            cores = usable_cores() if local[1] == "*" else int(local[1] or 1)
            # Unless it is told to, a local Spark never retries a task whose worker died.
            return cls(f"local[{cores},{local[2] or ATTEMPTS}]", cores)
        if not _CLUSTER.fullmatch(url):
            raise UsageError(
                f"{url!r} is no Spark master. "
                "Write local[4], spark://HOST:7077, k8s://https://HOST:PORT or yarn."
            )
        return cls(url)

    @property
    def is_local(self) -> bool:
        return self.cores is not None

    @property
    def is_on_loopback(self) -> bool:
        hosts = [host for host, _ in self._nodes()]
        return self.url.startswith("local") or bool(hosts and all(map(_LOOPBACK.fullmatch, hosts)))

    def check_reachable(self) -> None:
        """Spark itself takes a minute to give up, and then says little."""
        for node in self._nodes():
            with suppress(OSError, OverflowError), socket.create_connection(node, timeout=10):
                return
        if self._nodes():
            raise GleaneryError(f"No Spark master answers at {self.url}. Check the address, or start it.")

    def _nodes(self) -> list[tuple[str, int]]:
        nodes = self.url.removeprefix("spark://").split(",") if self.url.startswith("spark://") else []
        return [(host.strip("[]"), int(port)) for host, _, port in (node.rpartition(":") for node in nodes)]
