"""The driver's S3 and proxy settings. They travel inside the task, which no log or Spark page shows."""

import json
import os
import sys
from collections.abc import Collection
from pathlib import Path

from gleanery_jobs.engines.spark.task import CA_BUNDLE

_PROXIES = ("HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY")
_PLAIN = ("AWS_MAX_ATTEMPTS", "AWS_EC2_METADATA_DISABLED", "GLEANERY_BUCKETS")
# An executor has a role of its own, whose keys renew themselves.
_MACHINE_ROLES = ("iam-role", "container-role", "assume-role-with-web-identity")


def for_executors(given: Collection[str]) -> dict[str, str | None]:
    """None unsets a variable. Those that are `given` in Spark's own settings stand."""
    found = _aws() | {name: value for name, value in os.environ.items() if name.upper() in _PROXIES}
    kept = set(map(str.upper, given))
    if "AWS_ACCESS_KEY_ID" in kept:
        kept.add("AWS_SESSION_TOKEN")
    return {name: value for name, value in found.items() if name.upper() not in kept}


def _aws() -> dict[str, str | None]:
    """Resolved here, since the executors have neither the driver's variables nor its `~/.aws`."""
    from gleanery.storage import buckets

    # A run that has not touched S3 must not look for credentials.
    if "gleanery.storage.s3_clients" not in sys.modules and not buckets.in_use():
        return {}
    from gleanery.storage import s3_clients
    from gleanery_schemas.harvest.buckets import BucketSettings

    found: dict[str, str | None] = {name: os.environ[name] for name in _PLAIN if name in os.environ}
    profiles = {settings.profile for settings in buckets.in_use().values() if settings.profile}
    lent = {profile: s3_clients.access(BucketSettings(profile=profile)) for profile in sorted(profiles)}
    found[s3_clients.LENT_PROFILES] = json.dumps({p: own._replace(ca_bundle=None) for p, own in lent.items()})
    access = s3_clients.access(BucketSettings())
    if bundles := {own.ca_bundle for own in (access, *lent.values()) if own.ca_bundle}:
        found[CA_BUNDLE] = "\n".join(Path(bundle).read_text(errors="replace") for bundle in sorted(bundles))
    found["AWS_REGION"] = access.region
    if access.endpoint:
        found["AWS_ENDPOINT_URL"] = access.endpoint
    if access.key and s3_clients.credentials(None).method not in _MACHINE_ROLES:
        found["AWS_ACCESS_KEY_ID"], found["AWS_SECRET_ACCESS_KEY"] = access.key, access.secret
        found["AWS_SESSION_TOKEN"] = access.token
    return found
