"""The settings under `buckets`."""

import re
from typing import Annotated, Self

from pydantic import AfterValidator, model_validator

from gleanery_schemas.settings import Settings


def _name(name: str) -> str:
    if not (found := re.fullmatch(r"(?:s3a?://)?([\w.-]+)/?", name, re.I)):
        raise ValueError("name a bucket, with no path")
    return found[1]


def _endpoint(url: str) -> str:
    if not re.fullmatch(r"https?://[^\s/@?#]+(/[^\s?#]*)?", url):
        raise ValueError("write an http:// or https:// address, with no password")
    return url.rstrip("/")


class BucketSettings(Settings):
    """Under the name of a bucket, how it is reached. Keys never stand here."""

    anonymous: bool = False
    """Whether to send no credentials, as for a public bucket."""
    requester_pays: bool = False
    """Whether you agree to pay for the requests, where the bucket's owner does not."""
    endpoint: Annotated[str, AfterValidator(_endpoint)] | None = None
    """The address of the store that has it, in place of `AWS_ENDPOINT_URL`."""
    profile: str | None = None
    """The profile in `~/.aws` whose credentials and region to use."""

    @model_validator(mode="after")
    def _anonymous_has_no_account(self) -> Self:
        if self.anonymous and (self.requester_pays or self.profile):
            raise ValueError("`requester_pays` and `profile` need an account; leave them or `anonymous` out")
        return self


Buckets = dict[Annotated[str, AfterValidator(_name)], BucketSettings]
