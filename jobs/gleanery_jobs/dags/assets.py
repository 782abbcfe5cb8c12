"""An Airflow Asset for each table, named by its location, so that other DAGs can follow it."""

from airflow.sdk import Asset

from gleanery import storage
from gleanery_schemas.harvest import Harvest
from gleanery_schemas.stages import Declaration
from gleanery_schemas.tables.checks import CHECKS
from gleanery_schemas.tables.runs import REJECTIONS


def assets_of(harvest: Harvest, stage: Declaration) -> dict[str, Asset]:
    """The assets of a stage's tables, by the name of the table."""
    return {table: _asset(harvest, table) for table in stage.tables_of(harvest)}


def shared_assets(harvest: Harvest) -> list[Asset]:
    """The assets of the tables to which several stages add."""
    return [_asset(harvest, table.name) for table in (REJECTIONS, CHECKS)]


def _asset(harvest: Harvest, table: str) -> Asset:
    return Asset(f"{storage.as_url(storage.locate(harvest.lake))}/{table}")
