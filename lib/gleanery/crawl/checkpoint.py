"""Where a crawl stands. Writing this one small file is what commits a round."""

import json
from dataclasses import asdict, dataclass, field

from gleanery import storage
from gleanery.errors import GleaneryError

FORMAT = 1


@dataclass
class Spent:
    """What has been used of a day's budget."""

    first_order: int = 0
    """The `fetch_order` at which this budget began."""
    pages: int = 0
    revisits: int = 0
    listings: int = 0
    requests: int = 0
    seconds: float = 0.0
    seeds_answered: int = 0
    seed_failure: str | None = None
    known_refused: int = 0
    """Pages that we had, and that the site now denies or forbids."""
    retry_order: int = 0
    """The `fetch_order` at which the settings last changed. What failed before that is tried again."""


@dataclass
class Checkpoint:
    day: str = ""
    round: int = 0
    next_order: int = 1
    spent: Spent = field(default_factory=Spent)
    shards: list[tuple[str, int, int]] | None = None
    """The frontier's files (path in the lake, size, rows) while they are ahead of the published table."""
    scope: str = ""
    """A hash of the settings by which the frontier's URLs were admitted."""
    moved_seeds: dict[str, str] = field(default_factory=dict)
    """The site to which a seed redirects."""
    resting: dict[str, float] = field(default_factory=dict)
    """The Unix time before which a host is not to be asked."""

    @classmethod
    def read(cls, location: str) -> "Checkpoint | None":
        try:
            stored = json.loads(storage.read_bytes(location))
            if (version := stored.pop("format")) > FORMAT:
                raise GleaneryError(
                    f"{location} has format {version}; this gleanery reads up to {FORMAT}. Upgrade gleanery."
                )
            return cls(**stored | {"spent": Spent(**stored["spent"])})
        except FileNotFoundError:
            return None
        except (ValueError, TypeError, KeyError, AttributeError):
            raise GleaneryError(
                f"{location} is damaged. Delete it, and the crawl goes on from the `frontier` table."
            ) from None

    def write(self, location: str) -> None:
        storage.write_bytes(location, json.dumps({"format": FORMAT, **asdict(self)}).encode())
