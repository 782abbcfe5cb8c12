"""The URLs that `gleanery forget` erased. Their patterns stay, so that nothing brings them back."""

import json
import re
from dataclasses import asdict, dataclass, field
from functools import cached_property

from gleanery import storage
from gleanery.errors import GleaneryError, Rejected
from gleanery.page.urls import url_key, url_pattern

FORMAT = 1


@dataclass(frozen=True)
class Forgotten:
    patterns: list[str] = field(default_factory=list)
    unfinished: list[str] = field(default_factory=list)
    """Those of the patterns whose erasing has begun, and not ended."""
    holders: list[str] = field(default_factory=list)
    """The user's files that hold the pages of the unfinished patterns. Erased rows no longer name them."""

    @classmethod
    def read(cls, lake: str) -> "Forgotten":
        if not storage.stat(location := _location(lake)):
            return cls()
        try:
            stored = json.loads(storage.read_bytes(location))
            if (version := stored.pop("format")) > FORMAT:
                raise GleaneryError(
                    f"{location} has format {version}, and this release reads {FORMAT}. Upgrade gleanery."
                )
            return cls(**stored)
        except (ValueError, KeyError, TypeError, AttributeError):
            raise GleaneryError(
                f"{location} is damaged. Restore it, or erased pages would come back."
            ) from None

    def write(self, lake: str) -> None:
        storage.write_bytes(
            _location(lake), json.dumps({"format": FORMAT, **asdict(self)}, indent=1).encode()
        )

    def has(self, url: str | None) -> bool:
        """Whether a pattern names this URL, in this spelling or in its canonical one."""
        if not (url and self.patterns):
            return False
        key = url_key(url)
        return key in self._keys or bool(self._wide.match(url) or self._wide.match(key))

    def refusal(self, url: str) -> Rejected | None:
        """Why a URL is not to be fetched, if it is forgotten."""
        return Rejected("forgotten", "`gleanery forget` has erased it") if self.has(url) else None

    @cached_property
    def _keys(self) -> set[str]:
        return {url_key(pattern) for pattern in self.patterns if "*" not in pattern}

    @cached_property
    def _wide(self) -> re.Pattern[str]:
        return url_pattern(pattern for pattern in self.patterns if "*" in pattern)


def _location(lake: str) -> str:
    return f"{lake}/_forgotten/patterns.json"
