"""The harvest file."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from gleanery_schemas.harvest.archives import Archives, FilterSettings, path_of
from gleanery_schemas.harvest.books import BooksSettings
from gleanery_schemas.harvest.buckets import Buckets
from gleanery_schemas.harvest.crawl import CrawlSettings
from gleanery_schemas.harvest.extract import ExtractSettings
from gleanery_schemas.harvest.steps import StepSettings
from gleanery_schemas.harvest.strip import StripSettings
from gleanery_schemas.harvest.topic import TopicSettings
from gleanery_schemas.settings import Location, Settings

DATE_IN_PATH = re.compile(r"\{date(?::([^{}]+))?\}", re.I)
_OneOrManyEntries = BeforeValidator(lambda value: [value] if isinstance(value, dict) else value)
_PRESETS = ("@once", "@hourly", "@daily", "@weekly", "@monthly", "@quarterly", "@yearly")


def _name(name: str) -> str:
    # It names a folder and a DAG, and plain readers would take one of digits for a number.
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,62}", name):
        raise ValueError("start with a letter, and use up to 63 of A-Z, a-z, 0-9, - and _")
    return name


def _schedule(schedule: str) -> str:
    if schedule not in _PRESETS and not re.fullmatch(r"[\w*/,#?-]+(\s+[\w*/,#?-]+){4}", schedule):
        raise ValueError('write a cron line of five parts, such as "0 2 * * *", or @daily')
    return schedule


class LimitSettings(Settings):
    """What one page may cost in a stage before it becomes a rejection."""

    page_seconds: float = Field(default=120, gt=0)
    """Time, by the clock."""
    page_megabytes: int = Field(default=2048, ge=256)
    """Resident memory of the process that reads it."""


class Harvest(Settings):
    """Where pages come from, and which tables are made of them."""

    name: Annotated[str, AfterValidator(_name)]
    """Fills the column `harvest`, and names the DAG."""
    lake: Location = Field(default="lake", validate_default=True)
    """A folder or an `s3://` prefix. Paths are relative to this file."""
    schedule: Annotated[str, AfterValidator(_schedule)] | None = None
    """When Airflow runs it: a cron line, in UTC."""
    archives: Archives = Field(default_factory=list)
    """Files, folders, globs or URLs, `{paths, base}` for a list of archives, and `{index, base}` for an
    index. `{date}` or `{date:%Y/%m/%d}` stands for the day of the run."""
    filter: FilterSettings = Field(default_factory=FilterSettings)
    buckets: Buckets = Field(default_factory=dict)
    """By name, the buckets that are not reached in the usual way."""
    date: Literal["run", "captured"] = "run"
    """With `captured`, the archives are one collection, split into days by capture time."""
    crawl: CrawlSettings | None = None
    topic: TopicSettings | None = None
    strip: StripSettings = Field(default_factory=StripSettings)
    extract: Annotated[list[ExtractSettings], _OneOrManyEntries] = Field(default_factory=list)
    facts: bool = False
    """Whether to fill `products`, `recipes`, `job_postings`, `events` and `structured_data`."""
    books: BooksSettings = Field(default_factory=BooksSettings)
    senses: bool = False
    """Whether to fill `senses`, which `gleanery search` reads."""
    duplicates: bool = False
    """Whether to fill `duplicates`, with the articles that repeat an earlier one of any day."""
    links: bool = False
    """Whether to fill `links` without a crawl."""
    steps: Annotated[list[StepSettings], _OneOrManyEntries] = Field(default_factory=list)
    on_drift: Literal["hold", "warn", "repair"] = "hold"
    """What happens to a wrapper's rows when they differ suspiciously from earlier nights'."""
    limits: LimitSettings = Field(default_factory=LimitSettings)

    @property
    def paths(self) -> list[str]:
        """The path of each entry of `archives`."""
        return list(map(path_of, self.archives))

    @model_validator(mode="after")
    def _days_come_one_way(self) -> Self:
        if self.date == "captured" and (self.crawl or any(map(DATE_IN_PATH.search, self.paths))):
            raise ValueError("`date: captured` splits a fixed collection; leave out `crawl` and `{date}`")
        return self

    @model_validator(mode="after")
    def _steps_have_their_own_tables(self) -> Self:
        if len({step.table for step in self.steps}) < len(self.steps):
            raise ValueError("two `steps` have the same `table`; give each its own")
        return self
