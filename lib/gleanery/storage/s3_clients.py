"""A client for each bucket, and its errors in our words. Credentials come from wherever boto3 finds them."""

import base64
import errno
import hashlib
import json
import os
import re
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from functools import lru_cache, partial
from typing import Any, NamedTuple

import boto3
import urllib3
from boto3.exceptions import Boto3Error, S3UploadFailedError
from botocore import UNSIGNED
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError, NoCredentialsError, ProfileNotFound, SSLError

from gleanery.errors import GleaneryError, KeysExpired, UsageError
from gleanery.storage.buckets import settings_of
from gleanery.storage.download import ATTEMPTS, BUSY, BUSY_ATTEMPTS, pause_after
from gleanery_schemas.harvest.buckets import BucketSettings

LENT_PROFILES = "GLEANERY_LENT_PROFILES"
"""The variable in which a driver gives executors what its profiles hold: an `Access` for each, as JSON."""

_USUAL_ENDPOINT = re.compile(r"https://s3(\.[a-z0-9-]+)?\.amazonaws\.com(\.cn)?")
_EXPIRED = ("ExpiredToken", "TokenRefreshRequired")
_DENIED = (
    "Check that it exists and that the credentials may use it; "
    "a bucket that is public or charges its readers needs `anonymous` or `requester_pays` in `buckets`"
)
_REMEDIES = {"NoSuchBucket": "Create the bucket", "403": _DENIED, "AccessDenied": _DENIED}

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
    """None for Amazon's usual one."""
    ca_bundle: str | None
    """The path of the certificates to trust in place of the system's."""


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


def access(settings: BucketSettings, region: str | None = None) -> Access:
    found = None if settings.anonymous else credentials(settings.profile)
    with _connecting, explained("S3"):
        keys = found.get_frozen_credentials()[:3] if found else (None, None, None)
        meta = _client(settings, _environment(), region).meta
        bundle = _session(settings.profile, _environment())._session.get_config_variable("ca_bundle")
    endpoint = None if _USUAL_ENDPOINT.fullmatch(meta.endpoint_url) else meta.endpoint_url
    return Access(keys[0], keys[1], keys[2], meta.region_name, endpoint, bundle)


def delta_options(location: str) -> dict[str, str]:
    """What leads delta-rs, which has a client of its own, to the bucket that boto3 finds."""
    bucket = split(location)["Bucket"]
    with explained(location):
        region = _region_of(client(location), bucket)
    found = access(settings := settings_of(bucket), region)
    endpoint = (
        found.endpoint or f"https://s3.{found.region}.amazonaws.com{'.cn' * found.region.startswith('cn-')}"
    )
    style = (client(location).meta.config.s3 or {}).get("addressing_style")
    is_in_host = style == "virtual" or _is_fips(endpoint)
    options = {
        "aws_access_key_id": found.key,
        "aws_secret_access_key": found.secret,
        "aws_session_token": found.token,
        "aws_skip_signature": settings.anonymous and "true",
        "aws_request_payer": settings.requester_pays and "true",
        "aws_region": found.region,
        "aws_endpoint_url": endpoint.replace("//", f"//{bucket}.", 1) if is_in_host else endpoint,
        "aws_virtual_hosted_style_request": is_in_host and "true",
        "aws_allow_http": "true",
        "certificate_path": found.ca_bundle,
    }
    return {name: value for name, value in options.items() if value}


@contextmanager
def only_options(options: Mapping[str, str]) -> Iterator[None]:
    """Hides the variables that delta-rs would mix into the options of a bucket with other settings."""
    meant = {"AWS_SESSION_TOKEN": "aws_session_token", "AWS_ENDPOINT_URL_S3": "aws_endpoint_url"}
    foreign = [name for name in meant.keys() & os.environ if os.environ[name] != options.get(meant[name])]
    with _connecting if foreign else nullcontext():
        hidden = {name: os.environ.pop(name) for name in foreign}
        try:
            yield
        finally:
            os.environ.update(hidden)


def code_of(error: ClientError) -> str:
    """An answer to HEAD has no body, so its code is its status."""
    return str(error.response.get("Error", {}).get("Code"))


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
        raise _refusal(location, code_of(error)) from error
    except S3UploadFailedError as error:
        raise _refusal(location, code_of(error.__context__)) from error
    except SSLError as error:
        raise GleaneryError(
            f"Cannot trust the store of {location}: {error}. Name its CA's certificate in AWS_CA_BUNDLE."
        ) from error
    except (BotoCoreError, Boto3Error, urllib3.exceptions.HTTPError) as error:
        raise GleaneryError(
            f"Cannot reach {location}: {error}. Check the network and AWS_ENDPOINT_URL, and run again."
        ) from error


def _refusal(location: str, code: str) -> Exception:
    if code in ("404", "NoSuchKey"):
        return FileNotFoundError(errno.ENOENT, "No such object", location)
    if code in _EXPIRED:
        return KeysExpired(
            f"The temporary keys for {location} have expired. Renew them, or use a profile or a role, "
            "whose keys renew themselves, and run again."
        )
    remedy = _REMEDIES.get(code, "Check the store and the credentials")
    return GleaneryError(f"S3 answered {code} for {location}. {remedy}, and run again.")


@lru_cache(64)
def _region_of(made: Any, bucket: str) -> str | None:
    """S3 names it even to those who may not list the bucket."""
    try:
        answer = made.head_bucket(Bucket=bucket)
    except ClientError as error:
        answer = error.response
    region: str | None = answer["ResponseMetadata"]["HTTPHeaders"].get("x-amz-bucket-region")
    return region or None


def _is_fips(endpoint: str | None) -> bool:
    """Those endpoints take the bucket's name only as a part of the host's."""
    return "//s3-fips." in (endpoint or "")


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
def _client(settings: BucketSettings, environment: _Environment, region: str | None = None) -> Any:
    attempts = int(os.environ.get("AWS_MAX_ATTEMPTS", 0))
    lent = _lent(settings.profile)
    endpoint = settings.endpoint or (lent.endpoint if lent else None)
    named = endpoint or os.environ.get("AWS_ENDPOINT_URL_S3") or os.environ.get("AWS_ENDPOINT_URL")
    config = Config(
        retries={"mode": "standard", "total_max_attempts": attempts or ATTEMPTS},
        connect_timeout=10,
        # Many stores other than Amazon's refuse the newer checksums.
        request_checksum_calculation="when_required",
        response_checksum_validation="when_required",
        signature_version=UNSIGNED if settings.anonymous else None,
        s3={"us_east_1_regional_endpoint": "regional"}
        | ({"addressing_style": "virtual"} if _is_fips(named) else {}),
        use_fips_endpoint=False if named else None,
    )
    session = _session(settings.profile, environment)
    made = session.client(
        "s3", region or session.region_name or "us-east-1", endpoint_url=endpoint, config=config
    )
    made.meta.events.register("before-call.s3.DeleteObjects", _add_md5)
    made.meta.events.register_first("needs-retry.s3", partial(_wait_if_busy, attempts or BUSY_ATTEMPTS))
    if settings.requester_pays:
        made.meta.events.register("before-call.s3", _agree_to_pay)
    return made


def _wait_if_busy(most: int, response: Any, attempts: int, **_: object) -> float | None:
    """botocore's own retries give up on SlowDown within seconds, and ignore Retry-After."""
    if response and response[0].status_code in BUSY and attempts < most:
        return pause_after(attempts, response[0].headers.get("Retry-After"))
    return None


def _add_md5(params: dict[str, Any], **_: object) -> None:
    """botocore sends only a CRC32, which older stores do not know."""
    digest = hashlib.md5(params["body"], usedforsecurity=False).digest()
    params["headers"]["Content-MD5"] = base64.b64encode(digest).decode()


def _agree_to_pay(params: dict[str, Any], **_: object) -> None:
    params["headers"]["x-amz-request-payer"] = "requester"
