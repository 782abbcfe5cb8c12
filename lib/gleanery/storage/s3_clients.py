"""A client for each bucket, and its errors in our words. Credentials come from wherever boto3 finds them."""

import errno
import json
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any, NamedTuple

import boto3
import urllib3
from boto3.exceptions import Boto3Error
from botocore import UNSIGNED
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError, NoCredentialsError, ProfileNotFound

from gleanery.errors import GleaneryError, UsageError
from gleanery.storage.buckets import settings_of
from gleanery.storage.download import ATTEMPTS, BUSY, BUSY_ATTEMPTS, pause_after
from gleanery_schemas.harvest.buckets import BucketSettings

LENT_PROFILES = "GLEANERY_LENT_PROFILES"
"""The variable in which a driver gives executors what its profiles hold: an `Access` for each, as JSON."""

_Environment = tuple[tuple[str, str], ...]
# A session of boto3 may be used by one thread at a time.
_connecting = threading.RLock()


class Access(NamedTuple):
    """What boto3 found, for the libraries and machines that have a client of their own."""

    key: str | None
    secret: str | None
    token: str | None
    region: str
    endpoint: str | None


def split(location: str) -> dict[str, str]:
    bucket, _, key = location.removeprefix("s3://").partition("/")
    return {"Bucket": bucket, "Key": key}


def client(location: str) -> Any:
    with _connecting:
        return _client(settings_of(split(location)["Bucket"]), _environment())


def credentials(profile: str | None) -> Any:
    """None where there are none."""
    with _connecting, explained("S3"):
        return _session(profile, _environment()).get_credentials()


def access(settings: BucketSettings) -> Access:
    found = None if settings.anonymous else credentials(settings.profile)
    with _connecting, explained("S3"):
        keys = found.get_frozen_credentials()[:3] if found else (None, None, None)
        meta = _client(settings, _environment()).meta
    endpoint = None if meta.endpoint_url.endswith(".amazonaws.com") else meta.endpoint_url
    region = "us-east-1" if meta.region_name in (None, "aws-global") else meta.region_name
    return Access(keys[0], keys[1], keys[2], region, endpoint)


@contextmanager
def explained(location: str) -> Iterator[None]:
    """Turns the client's errors into ours, and a missing object into FileNotFoundError."""
    try:
        yield
    except NoCredentialsError as error:
        raise GleaneryError(
            f"{location} needs credentials. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE; "
            "for a public bucket, set `anonymous` in `buckets`."
        ) from error
    except ProfileNotFound as error:
        raise UsageError(f"{error} for {location}. Add it to ~/.aws/config, or name another.") from error
    except ClientError as error:
        code = error.response.get("Error", {}).get("Code")
        if code in ("404", "NoSuchKey"):
            raise FileNotFoundError(errno.ENOENT, "No such object", location) from error
        remedy = "Create the bucket" if code == "NoSuchBucket" else "Check the store and the credentials"
        raise GleaneryError(f"S3 answered {code} for {location}. {remedy}, and run again.") from error
    except (BotoCoreError, Boto3Error, urllib3.exceptions.HTTPError) as error:
        raise GleaneryError(
            f"Cannot reach {location}: {error}. Check the network and AWS_ENDPOINT_URL, and run again."
        ) from error


def _environment() -> _Environment:
    return tuple((name, os.environ[name]) for name in os.environ if name.startswith(("AWS_", LENT_PROFILES)))


def _lent(profile: str | None) -> Access | None:
    found = json.loads(os.environ.get(LENT_PROFILES, "{}")).get(profile)
    return Access(*found) if found else None


@lru_cache(16)
def _session(profile: str | None, environment: _Environment) -> Any:
    if lent := _lent(profile):
        return boto3.Session(lent.key, lent.secret, lent.token, lent.region)
    return boto3.Session(profile_name=profile, region_name=None if profile else os.environ.get("AWS_REGION"))


@lru_cache(16)
def _client(settings: BucketSettings, environment: _Environment) -> Any:
    attempts = int(os.environ.get("AWS_MAX_ATTEMPTS", 0))
    config = Config(
        retries={"mode": "standard", "total_max_attempts": attempts or ATTEMPTS},
        connect_timeout=10,
        # Many stores other than Amazon's refuse the newer checksums.
        request_checksum_calculation="when_required",
        response_checksum_validation="when_required",
        signature_version=UNSIGNED if settings.anonymous else None,
    )
    lent = _lent(settings.profile)
    endpoint = settings.endpoint or (lent and lent.endpoint)
    made = _session(settings.profile, environment).client("s3", endpoint_url=endpoint, config=config)
    made.meta.events.register_first("needs-retry.s3", partial(_wait_if_busy, attempts or BUSY_ATTEMPTS))
    if settings.requester_pays:
        made.meta.events.register("before-call.s3", _agree_to_pay)
    return made


def _wait_if_busy(most: int, response: Any, attempts: int, **_: object) -> float | None:
    """botocore's own retries give up on SlowDown within seconds, and ignore Retry-After."""
    if response and response[0].status_code in BUSY and attempts < most:
        return pause_after(attempts, response[0].headers.get("Retry-After"))
    return None


def _agree_to_pay(params: dict[str, Any], **_: object) -> None:
    params["headers"]["x-amz-request-payer"] = "requester"
