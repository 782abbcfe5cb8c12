"""The `strip` section of a harvest file."""

from typing import Literal, Self

from pydantic import model_validator

from gleanery_schemas.settings import Location, Settings


class StripSettings(Settings):
    """How a page's main content is found."""

    method: Literal["learned", "shallow", "subsequence", "vips", "trafilatura"] = "learned"
    """`learned` is the most accurate. `vips` needs Chromium and the extra `browser`."""
    model: Location | None = None
    """A file that `gleanery strip --train` wrote, to use instead of the packaged one."""

    @model_validator(mode="after")
    def _model_is_used(self) -> Self:
        if self.model and self.method in ("vips", "trafilatura"):
            raise ValueError(f"the method {self.method} uses no `model`")
        return self
