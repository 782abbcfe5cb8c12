"""Arguments that several commands share."""

from datetime import date
from typing import Annotated, Literal

import typer


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise typer.BadParameter(f"{text!r} is no day; write it like 2025-01-31") from None


def day_option(name: str, help: str) -> object:
    return typer.Option(name, parser=_day, metavar="YYYY-MM-DD", help=help)


def _render_urls(context: typer.Context, render: bool) -> bool:
    """Holds for the whole command, since URLs stand in its examples files and wrappers too."""
    if render:
        from gleanery.crawl import rendering

        context.with_resource(rendering())
    return render


Render = Annotated[
    bool, typer.Option("--render", callback=_render_urls, help="Run the scripts of each URL in Chromium.")
]
LakeArgument = Annotated[str, typer.Argument(metavar="LAKE", help="A folder or an s3:// prefix.")]
LakeOption = Annotated[str | None, typer.Option(metavar="URI", help="Use this lake, not the harvest's.")]
Stages = Annotated[list[str] | None, typer.Option(metavar="A,B", help="Run only these stages.")]
EngineName = Annotated[
    Literal["local", "spark"] | None,
    typer.Option(case_sensitive=False, help="Where the work runs. By default local, or spark with --master."),
]
Master = Annotated[str | None, typer.Option(metavar="URL", help="A Spark master.")]
Workers = Annotated[int | None, typer.Option(min=1, help="Processes on this machine. By default one a core.")]
Force = Annotated[
    bool, typer.Option("--force", help="Redo stages that are up to date, even if they lose rows.")
]
