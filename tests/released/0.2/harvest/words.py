"""A step: how long each article is, and what its headings are."""

from dataclasses import dataclass

import gleanery


@dataclass
class Words:
    count: int
    longest: str | None
    headings: list[str]


def count_words(article: gleanery.Article) -> list[Words]:
    """The words and the headings of an article."""
    words = article.text.split()
    headings = [block.text for block in article.blocks if block.tag in ("h1", "h2", "h3")]
    return [Words(len(words), max(words, key=len, default=None), headings)]
