"""An Airflow Asset for each table, named by its location, so that other DAGs can follow it."""

from pathlib import PurePosixPath

from airflow.sdk import Asset

from gleanery import storage
from gleanery_schemas.harvest import Harvest
from gleanery_schemas.tables.catalog import RECORDS_PREFIX, TABLES, stage_of
from gleanery_schemas.tables.extract import sql_name


def assets_of(harvest: Harvest, stage: str) -> dict[str, Asset]:
    """By the name of the table."""
    lake = storage.as_url(storage.locate(harvest.lake))
    return {table: Asset(f"{lake}/{table}") for table in _tables(harvest, stage)}


def _tables(harvest: Harvest, stage: str) -> list[str]:
    if stage == "crawl":
        return ["frontier"]
    tables = [name for name in TABLES if stage_of(name) == stage]
    if stage == "classify" and not (harvest.crawl or harvest.links):
        tables.remove("links")
    for entry in harvest.extract if stage == "extract" else ():
        default = sql_name(PurePosixPath(entry.wrapper).name.removesuffix(".json"))
        tables.append(RECORDS_PREFIX + (entry.table or default))
    if stage == "ingest" and harvest.archives:
        tables.append("inputs")
    if stage in ("strip", "extract"):
        tables.append("checks")
    return [*tables, "rejections"]
