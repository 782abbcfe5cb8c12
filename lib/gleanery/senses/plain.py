"""Finds keywords that have no sense: those of other languages, and words that WordNet lacks."""

from itertools import pairwise

from gleanery.words import is_unspaced, words


def plain_keywords(text: str) -> list[str]:
    """Gives a text's words. In a script without spaces, each character and each pair counts as one.

    >>> plain_keywords("Züge nach 東京")
    ['züge', '東', '京', '東京']
    """
    found = words(text)
    if text.isascii():
        return found
    return found + [a + b for a, b in pairwise(found) if is_unspaced(a) and is_unspaced(b)]


def plain_query(text: str) -> list[str]:
    """Gives the keywords that a page must have if it holds this text."""
    found = plain_keywords(text)
    singles = len(words(text))
    pairs = found[singles:]
    return [word for word in found[:singles] if not any(word in pair for pair in pairs)] + pairs
