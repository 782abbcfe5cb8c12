"""A fixed number of child processes, each driven by a thread."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from queue import LifoQueue

from gleanery_jobs.engines.child import Argument, Child, Result


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    def __init__(self, size: int | None) -> None:
        self.size = size or usable_cores()
        self._threads = ThreadPoolExecutor(self.size)
        self._children = [Child(is_worker=True) for _ in range(self.size)]
        # Last in, first out: a process that is already warm is used before another is started.
        self._idle = LifoQueue[Child]()
        for child in self._children:
            self._idle.put(child)

    def submit(self, task: Callable[[Child, Argument], Result], argument: Argument) -> Future[Result]:
        return self._threads.submit(self._with_child, task, argument)

    def in_order(
        self, task: Callable[[Child, Argument], Result], arguments: Iterable[Argument]
    ) -> Iterator[Result]:
        """Takes only a few arguments ahead of the results that have been read."""
        pending = deque[Future[Result]]()
        for argument in arguments:
            pending.append(self.submit(task, argument))
            if len(pending) >= 4 * self.size:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for child in self._children:
            child.close()
        self._threads.shutdown()

    def _with_child(self, task: Callable[[Child, Argument], Result], argument: Argument) -> Result:
        child = self._idle.get()
        try:
            return task(child, argument)
        finally:
            self._idle.put(child)
