"""An Airflow Asset for each table, named by its location, so that other DAGs can follow it."""

from airflow.sdk import Asset

from gleanery import storage
from gleanery_schemas.harvest import Harvest
from gleanery_schemas.stages import CRAWL, Declaration
from gleanery_schemas.tables.checks import CHECKS
from gleanery_schemas.tables.runs import REJECTIONS


def assets_of(harvest: Harvest, stage: Declaration) -> dict[str, Asset]:
    """The assets of a stage's tables, by the name of the table."""
    lake = storage.as_url(storage.locate(harvest.lake))
    shared = [CHECKS.name] * bool(stage.gate) + [REJECTIONS.name] * (stage is not CRAWL)
    return {table: Asset(f"{lake}/{table}") for table in stage.tables_of(harvest) + shared}
