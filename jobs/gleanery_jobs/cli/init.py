"""`gleanery init`: a harvest file to start from."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from gleanery.errors import UsageError
from gleanery_jobs.cli.terminal import printable


def init(name: Annotated[str, typer.Argument(metavar="NAME", help="The harvest's name.")]) -> None:
    """Write a commented harvest file, NAME.yaml."""
    from importlib.resources import files

    from pydantic import ValidationError

    from gleanery_schemas.harvest import Harvest

    path = Path(name if name.lower().endswith((".yaml", ".yml")) else f"{name}.yaml")
    try:
        Harvest(name=path.stem)
    except ValidationError as invalid:
        remedy = invalid.errors()[0]["msg"].removeprefix("Value error, ")
        raise UsageError(f"{path.stem!r} cannot name a harvest: {remedy}.") from None
    template = files("gleanery_jobs.cli").joinpath("harvest.yaml").read_text("utf-8")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(template.replace("name: NAME", f"name: {path.stem}"))
    except FileExistsError:
        raise UsageError(f"{path} exists, and is left as it is. Choose another name.") from None
    print(
        printable(
            f"Wrote {path}. Set `archives` or `crawl` in it, then: gleanery run {shlex.quote(str(path))}"
        )
    )
