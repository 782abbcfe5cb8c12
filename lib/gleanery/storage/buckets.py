"""The settings of single buckets. They stand in a variable, so that every process of a run inherits them."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache

from pydantic import TypeAdapter

from gleanery import storage
from gleanery.errors import UsageError
from gleanery_schemas.harvest.buckets import Buckets, BucketSettings

VARIABLE = "GLEANERY_BUCKETS"
_BUCKETS = TypeAdapter[dict[str, BucketSettings]](Buckets)
_USUAL = BucketSettings()


def in_use() -> dict[str, BucketSettings]:
    return _parse(os.environ.get(VARIABLE) or "{}", VARIABLE)


def settings_of(bucket: str) -> BucketSettings:
    return in_use().get(bucket, _USUAL)


@contextmanager
def using(buckets: Mapping[str, BucketSettings]) -> Iterator[None]:
    """Adds settings for this process and those that it starts, until the block ends."""
    before = os.environ.get(VARIABLE, "")
    os.environ[VARIABLE] = _as_json({**in_use(), **buckets})
    try:
        yield
    finally:
        os.environ[VARIABLE] = before


def remember(lake: str, harvest: str, buckets: Mapping[str, BucketSettings]) -> None:
    """Keeps a harvest's settings in its lake, for the commands that are given no harvest file."""
    location = f"{lake}/_buckets/{harvest}.json"
    if buckets:
        storage.write_bytes(location, _as_json(buckets).encode())
    elif storage.stat(location):
        storage.delete([location])


@contextmanager
def remembered(lake: str, harvest: str) -> Iterator[None]:
    """Reads archives as the harvest's last run did. Settings in use stand, as does the way to the lake."""
    location = f"{lake}/_buckets/{harvest}.json"
    text = storage.read_bytes(location).decode(errors="replace") if storage.stat(location) else "{}"
    others = {n: own for n, own in _parse(text, location).items() if not f"{lake}/".startswith(f"s3://{n}/")}
    with using(others | in_use()):
        yield


def _as_json(buckets: Mapping[str, BucketSettings]) -> str:
    return json.dumps({name: own.model_dump(exclude_defaults=True) for name, own in buckets.items()})


@cache
def _parse(text: str, source: str) -> dict[str, BucketSettings]:
    try:
        return _BUCKETS.validate_json(text)
    except ValueError:
        raise UsageError(
            f"{source} does not hold settings of buckets. Write `buckets` as JSON, such as "
            '{"commoncrawl": {"requester_pays": true}}.'
        ) from None
