"""The `gleanery` command. Each module of `COMMANDS` imports heavy libraries only when it runs."""

import atexit
import errno
import gc
import logging
import os
import resource
import signal
import sys
from importlib import import_module

import typer

from gleanery.errors import GleaneryError
from gleanery_jobs.cli.terminal import printable
from gleanery_jobs.engines.lean import do_without_pandas

# Each is a module here with a function, or a group of commands, of the same name.
COMMANDS = (
    "init",
    "run",
    "backfill",
    "sql",
    "schema",
    "strip",
    "facts",
    "learn",
    "extract",
    "repair",
    "teach",
    "books",
    "topic",
    "classify",
    "senses",
    "search",
    "why",
    "report",
    "approve",
    "gc",
    "forget",
    "pack",
)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"gleanery {version('gleanery')}")
        raise typer.Exit


def _options(
    version: bool = typer.Option(False, "--version", callback=_show_version, help="Show the version."),
    debug: bool = typer.Option(False, "--debug", help="Show tracebacks."),
) -> None:
    """Turn the web and web archives into SQL tables."""


def _application(words: list[str]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    app.callback()(_options)
    for name in words[:1] if words and words[0] in COMMANDS else COMMANDS:
        command = getattr(import_module(f"{__name__}.{name}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = "warning: " if record.levelno >= logging.WARNING else ""
        print(prefix + printable(record.getMessage()), file=sys.stderr)


def _explained(error: Exception) -> str:
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return f"The disk takes no more ({error}). What was published is whole. Free some space and rerun."
    if isinstance(error, GleaneryError | OSError):
        return str(error)
    return f"{type(error).__name__}: {error}\nRun with --debug for a traceback."


def _spare_address_space() -> None:
    """Under `ulimit -v`, what allocators and threads reserve and never use would leave none for the work."""
    thrift = {
        "MALLOC_ARENA_MAX": "1",
        "ARROW_DEFAULT_MEMORY_POOL": "system",
        **dict.fromkeys(("TOKIO_WORKER_THREADS", "OMP_NUM_THREADS", "ARROW_IO_THREADS"), "2"),
    }
    if (
        resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY
        and thrift.keys() - os.environ.keys()
    ):
        # malloc reads its settings only when the process starts.
        os.execve(sys.executable, sys.orig_argv, thrift | dict(os.environ))


def main() -> None:
    _spare_address_space()
    words = [word for word in sys.argv[1:] if word != "--debug"]
    # Our arrays are small, and idle BLAS threads spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and no garbage, and at the end nothing needs collecting.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    do_without_pandas()
    log = logging.getLogger("gleanery")
    log.setLevel(logging.INFO)
    log.handlers, log.propagate = [_Notices()], False
    # A scheduler stops a task with SIGTERM; that frees leases and workers as Ctrl-C does.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    for stream in (sys.stdout, sys.stderr):
        # Under cron the locale is often ASCII, which would lose a page's letters.
        encoding = "utf-8" if stream.encoding == "ascii" else None
        stream.reconfigure(encoding=encoding, errors="replace")  # type: ignore[union-attr]
    try:
        _application(words)(words, prog_name="gleanery")
    except Exception as error:
        if "--debug" in sys.argv:
            raise
        print(f"gleanery: {printable(_explained(error))}", file=sys.stderr)
        sys.exit(error.exit_status if isinstance(error, GleaneryError) else 1)
