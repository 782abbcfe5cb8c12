"""`python killed.py N WORDS...` runs gleanery, and dies by SIGKILL at the Nth step that changes the lake.

Every other death comes a few milliseconds into its step. With N = 0 it lives, and prints how many there were.
"""

import atexit
import itertools
import os
import signal
import sys
import threading

from gleanery import storage
from gleanery.lake.delta import DeltaLog
from gleanery_jobs.cli import main

fatal, steps = int(sys.argv.pop(1)), itertools.count(1)


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def counted(function):
    def step(*arguments):
        if next(steps) == fatal:
            threading.Timer(fatal % 7 / 1000, die).start() if fatal % 2 else die()
        return function(*arguments)

    return step


for owner, names in ((storage, "writing copy delete delete_folder"), (DeltaLog, "prepare commit")):
    for name in names.split():
        setattr(owner, name, counted(getattr(owner, name)))
atexit.register(lambda: print(next(steps) - 1))
main()
