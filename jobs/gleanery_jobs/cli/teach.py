"""`gleanery teach`: make a wrapper by clicking on values."""

import os
import sys
from contextlib import suppress
from threading import Thread
from typing import Annotated

import typer

from gleanery.errors import UsageError
from gleanery_jobs.cli.options import Render
from gleanery_jobs.cli.terminal import printable, warn


def teach(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="PATH...", help="Pages of one site: files, folders, archives or a lake."),
    ],
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE", help="The wrapper to write, or to go on with.")
    ] = "wrapper.json",
    urls: Annotated[
        list[str] | None, typer.Option(metavar="PATTERN", help="Only pages whose URL matches, as */item/*.")
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="On loopback; 0 takes a free one.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page, or only print its address.")] = True,
    render: Render = False,
) -> None:
    """Open a local page on which you teach a wrapper by clicking on values."""
    import webbrowser

    from gleanery import storage
    from gleanery.explain.queries import counted
    from gleanery.pds import Wrapper
    from gleanery_jobs.cli.outputs import file_to_write
    from gleanery_jobs.web.lesson import Lesson
    from gleanery_jobs.web.server import TeachingServer

    location = file_to_write(output)
    try:
        before = Wrapper.load(location) if (file := storage.stat(location)) and file.size else None
    except UsageError as error:
        raise UsageError(f"{error}\nSaving would replace it. Name another file with -o.") from None
    lesson = Lesson(paths, urls or [], location, before)
    if before and not lesson.is_saved:
        warn(f"On these pages the examples of {output} give other rules, which Save will write.")
    with TeachingServer(lesson, output, port) as server, suppress(KeyboardInterrupt):
        said = f"Teaching {output} on {counted(len(lesson.pages), 'page')}. Stop with Ctrl-C."
        print(printable(said), file=sys.stderr)
        print(server.url, flush=True)
        if browser and _has_screen():
            Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever(0.1)
    if lesson.taught.marks and not lesson.is_saved:
        warn("Stopped with changes that were not saved.")


def _has_screen() -> bool:
    """Without one, a text browser would take over the terminal."""
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
