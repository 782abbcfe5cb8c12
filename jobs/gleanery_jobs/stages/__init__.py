"""The stages of a harvest, in order. Each is a class named like its module."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gleanery_jobs.run import Run
    from gleanery_jobs.stages.stage import Stage
    from gleanery_schemas.harvest import Harvest

# What each stage follows. A DAG is drawn from this, so nothing heavy is imported here.
UPSTREAM = {
    "crawl": (),
    "ingest": ("crawl",),
    "classify": ("ingest",),
    "strip": ("classify",),
    "extract": ("classify",),
    "books": ("classify",),
    "senses": ("strip",),
}


def stages_of(harvest: "Harvest") -> list[str]:
    """Those that the harvest's settings call for."""
    optional = {"crawl": harvest.crawl, "extract": harvest.extract, "senses": harvest.senses}
    return [name for name in UPSTREAM if optional.get(name, True)]


def make_stage(name: str, run: "Run") -> "Stage":
    stage: Stage = getattr(import_module(f"{__name__}.{name}"), name.capitalize())(run)
    return stage
