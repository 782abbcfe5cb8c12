from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from gleanery_schemas.wrapper import WrapperField


class Doubt(NamedTuple):
    said: str
    pages: list[int]


class Rival(NamedTuple):
    behind: float
    texts: list[list[str]]


@dataclass
class Evidence:
    spec: WrapperField
    examples: list[str]
    features: Mapping[str, float]
    rivals: list[Rival]
    urls: list[str] = field(default_factory=list)
    texts: list[list[str]] = field(default_factory=list)
    records: list[int] = field(default_factory=list)
    unreadable: list[list[str]] = field(default_factory=list)


def doubts_of(evidence: Evidence) -> list[Doubt]:
    return []
