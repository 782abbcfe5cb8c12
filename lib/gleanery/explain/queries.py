"""Queries and words that `why` and the report both use."""

from datetime import date, datetime
from typing import NamedTuple

from gleanery.errors import UsageError
from gleanery.lake.parquet import Row
from gleanery.lake.sql import Database

OF_DAY = "harvest = ? AND harvest_date = ?"


class HarvestDay(NamedTuple):
    """The parameters of `OF_DAY`."""

    harvest: str
    date: date


def rows(database: Database, query: str, *parameters: object) -> list[Row]:
    found: list[Row] = database.query(query, parameters).to_pylist(maps_as_pydicts="lossy")
    return found


def harvested_days(database: Database, harvest: str | None = None) -> list[HarvestDay]:
    """The newest first."""
    query = "SELECT harvest, harvest_date FROM runs GROUP BY ALL ORDER BY 2 DESC, max(recorded_at) DESC, 1"
    days = [HarvestDay(*row.values()) for row in rows(database, query)]
    names = sorted({day.harvest for day in days})
    if not names:
        raise UsageError("No run has started in this lake. Fill it with `gleanery run`.")
    if harvest is not None and harvest not in names:
        raise UsageError(f"The lake has no harvest {harvest!r}. Choose from {', '.join(names)}.")
    return [day for day in days if harvest in (None, day.harvest)]


def newest_events(database: Database, day: HarvestDay) -> dict[str, Row]:
    """For each stage, its newest row of `runs`."""
    query = f"SELECT * FROM runs WHERE {OF_DAY} ORDER BY sequence"
    return {row["stage"]: row for row in rows(database, query, *day) if row["fingerprint"] != "off"}


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def moment(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M:%S} UTC"


def shortened(text: str, most: int = 80) -> str:
    line = " ".join(text[: most * 4].split())
    return line if len(line) <= most and len(text) <= most * 4 else f"{line[: most - 1].rstrip()}…"


def cause(row: Row) -> str:
    """Of a row of `rejections` or `frontier`."""
    return (
        f"{row['detail']} ({row['reason']})" if row["detail"] else str(row["reason"] or "no reason was kept")
    )
