"""`gleanery pack`: what `spark-submit` needs to run a harvest on machines that lack gleanery."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from gleanery.errors import UsageError
from gleanery_jobs.cli.terminal import printable

_SETTINGS = "spark-defaults.conf"
_HEADING = "# Written by `gleanery pack`."


def pack(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="Where to write.")] = Path(
        "dist/spark"
    ),
    environment: Annotated[
        bool, typer.Option(help="Also pack the libraries. Executors on gleanery's image have them.")
    ] = True,
) -> None:
    """Pack the code and its libraries for a Spark cluster."""
    from importlib.resources import files

    from gleanery import storage
    from gleanery_jobs.engines.spark.packing import CODE, ENVIRONMENT, write_code, write_environment

    folder = _checked(output)
    settings = {"spark.submit.pyFiles": (folder / CODE).as_uri()}
    with storage.writing(str(folder / CODE)) as draft:
        write_code(draft)
    if environment:
        with storage.writing(str(folder / ENVIRONMENT)) as draft:
            write_environment(draft)
        settings |= {
            "spark.archives": f"{(folder / ENVIRONMENT).as_uri()}#environment",
            "spark.pyspark.python": "./environment/bin/python",
        }
    settings["spark.pyspark.driver.python"] = sys.executable
    lines = [_HEADING, *(f"{key} {value}" for key, value in settings.items())]
    storage.write_bytes(str(folder / _SETTINGS), "\n".join([*lines, ""]).encode())
    storage.write_bytes(str(folder / "job.py"), files("gleanery_jobs.spark").joinpath("job.py").read_bytes())
    for name in (CODE, *[ENVIRONMENT] * environment, _SETTINGS, "job.py"):
        print(printable(f"{(folder / name).stat().st_size / 1e6:7.1f} MB  {output / name}"))
    words = ["--properties-file", str(output / _SETTINGS), str(output / "job.py")]
    print(printable(f"\nTry: spark-submit --master URL {shlex.join(words)} run HARVEST"))


def _checked(output: Path) -> Path:
    if output.parts[:1] == ("s3:",):
        raise UsageError("Spark sends the pack from the driver's disk. Name a folder there.")
    if output.exists() and not output.is_dir():
        raise UsageError(f"{output} is a file. Name a folder.")
    settings = output / _SETTINGS
    is_ours = settings.exists() and settings.read_bytes().startswith(_HEADING.encode())
    for name in (_SETTINGS, "job.py"):
        if (output / name).exists() and not is_ours:
            raise UsageError(f"{output / name} is not from an earlier pack. Name another folder.")
    return output.resolve()
