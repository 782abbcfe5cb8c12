"""Chooses the sense of one noun from the text around it."""

import re

from gleanery.errors import UsageError
from gleanery.senses.evidence import choose, evidence, naming, supports
from gleanery.senses.spelling import spelling, tokens
from gleanery.senses.wordnet import Sense, wordnet

_REACH = 1500
"""This many characters are read on each side of the noun."""
_HALF_WEIGHT = 20
"""A word this many tokens away counts half."""
_LONGEST_NOUN = 200


def disambiguate(text: str, start: int, end: int) -> Sense | None:
    """Gives the sense of the English noun `text[start:end]`, or None where WordNet has no such noun.

    The span is never widened to a compound.

    >>> disambiguate("The spider indexes web pages for a search engine.", 4, 10).key
    'spider%1:10:00::'
    """
    if not 0 <= start <= end <= len(text):
        raise UsageError(f"the span {start}:{end} is not in a text of {len(text)} characters.")
    span = text[start:end]
    senses = len(span) <= _LONGEST_NOUN and (wordnet().senses(span) or _senses_of_part(span))
    if not senses or len(senses) == 1:
        return senses[0] if senses else None
    before, after = text[max(start - _REACH, 0) : start], text[end : end + _REACH]
    written = tokens(before)
    first = len(written)
    written += tokens(span)
    last = len(written)
    written += tokens(after)
    words, known = [token.lower() for token in written], evidence()
    nearness: dict[str, float] = {}
    for place, term in known.lexicon.terms(words):
        if not first <= place < last or " " in term:
            distance = max(first - place, place - last, 0)
            nearness[term] = max(nearness.get(term, 0), 1 / (1 + distance / _HALF_WEIGHT))
    is_plural = any(spelling(sense.lemma)[-2:] != spelling(span)[-2:] for sense in senses)
    cues = known.lexicon.cues(words, first, last, is_plural)
    has_case = not ((before + span + after).islower() or span.isupper())
    capitalised = naming(written, [first]) if has_case else None
    noun = known.candidates(senses)
    return choose(noun, supports([noun], known.context(nearness))[0], [cues], capitalised)[0]


def _senses_of_part(span: str) -> list[Sense]:
    """Gives the senses of the last noun in a word joined for the occasion, such as "tumor-suppressing"."""
    parts = re.split("[-/]", span.strip().lower())
    if len(parts) > 1 and all(map(str.isalpha, parts)):
        for part in reversed(parts):
            word = evidence().words.get(evidence().lexicon.base(part))
            if word and word.noun_share >= 0.5 and (senses := wordnet().senses(part)):
                return senses
    return []
