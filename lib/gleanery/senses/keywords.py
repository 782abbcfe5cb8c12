"""Finds an article's keywords, each with the one sense in which the whole article uses it."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from heapq import nlargest
from typing import NamedTuple

from gleanery.page.detectors import detect
from gleanery.senses.evidence import CUED_MENTIONS, Context, NounSenses, choose, evidence, naming, supports
from gleanery.senses.mentions import Phrase, mentions
from gleanery.senses.plain import plain_keywords
from gleanery.senses.spelling import tokens
from gleanery.senses.wordnet import Sense, wordnet

MAX_KEYWORDS = 100
MAX_CHARACTERS = 200_000
_PLAIN_KEYWORDS = 200
"""Other languages get more keywords, since we know neither their base forms nor all their words."""
_CONTEXT_WORDS = 60
_TITLE_SHARE = 0.4
_IN_PASSING = 0.5


class Keyword(NamedTuple):
    lemma: str
    sense: Sense | None
    weight: float
    confidence: float | None
    mentions: int


def keywords(title: str, text: str) -> list[Keyword]:
    """Gives the keywords, the weightiest first. A text too short to show its language counts as English."""
    return _keywords(title, text)[0]


def all_words(title: str, text: str) -> tuple[list[Keyword], list[Keyword]]:
    """Gives the keywords, and the text's other words and compounds, which get no sense."""
    found, compounds = _keywords(title, text)
    counts = Counter(plain_keywords(f"{title}\n{text}"))
    total, known = counts.total(), {keyword.lemma for keyword in found}
    nouns = {keyword.lemma for keyword in found if keyword.sense}
    others = [
        Keyword(word, None, _passing_weight(uses, total), None, uses)
        for word, uses in (counts | compounds).items()
        if word not in known and (not nouns or nouns.isdisjoint(_bases(word)))
    ]
    return found, others


@lru_cache(maxsize=1 << 17)
def _bases(word: str) -> tuple[str, ...]:
    return tuple(wordnet().bases(word))


def _passing_weight(count: int, length: int) -> float:
    return max(round(_weight(count, length, 0) * _IN_PASSING, 3), 0.001)


def _keywords(title: str, text: str) -> tuple[list[Keyword], Counter[str]]:
    """Gives the keywords, and the uses of the compounds that are none."""
    title, text = title[:1000], text[:MAX_CHARACTERS]
    is_english = detect(f"{title} {text[:3000]}") in ("en", None)
    found, compounds = _english(title, text) if is_english else (_plain(title, text), Counter())
    return sorted(found, key=lambda keyword: -keyword.weight), compounds


def _english(title: str, text: str) -> tuple[list[Keyword], Counter[str]]:
    written = tokens(title)
    body = len(written)
    written += ["\n", *tokens(text)]
    words = " ".join(written).lower().split(" ")
    places = mentions(words)
    in_title = list(mentions(words[:body]))
    worth = {term: term.interest * _repeated(len(at)) for term, at in places.items()}
    worth.update((term, worth[term] + 2) for term in in_title)
    chosen = sorted(worth, key=worth.__getitem__, reverse=True)[:MAX_KEYWORDS]
    nouns = {term: _candidates(term.name) for term in chosen if term.is_noun}
    senses = {term: (noun.senses[0], 1.0) for term, noun in nouns.items()}
    doubtful = {term: noun for term, noun in nouns.items() if len(noun.senses) > 1}
    scores = supports(list(doubtful.values()), _context(chosen, places, in_title))
    has_case = not (text.islower() or text.isupper())
    for (term, noun), support in zip(doubtful.items(), scores, strict=True):
        at = places[term]
        capitalised = naming(written, [n for n in at if n > body]) if has_case and any(noun.is_name) else None
        senses[term] = choose(noun, support, _cues(words, term.name, at), capitalised)
    found = []
    for term in chosen:
        uses = len(places[term])
        weight = _weight(uses, len(words), 1 / len(in_title) if term in in_title else 0)
        sense, confidence = senses.get(term, (None, None))
        lemma = sense.lemma if sense else term.name
        found.append(Keyword(lemma, sense, weight, confidence and round(confidence, 2), uses))
    return found, Counter(
        {term.name: len(at) for term, at in places.items() if " " in term.name and term not in senses}
    )


def _cues(words: list[str], noun: str, places: list[int]) -> Iterator[list[str]]:
    length, lexicon = noun.count(" ") + 1, evidence().lexicon
    for start in places[:: math.ceil(len(places) / CUED_MENTIONS)]:
        end = min(start + length, len(words))
        yield lexicon.cues(words, start, end, not words[end - 1].endswith(noun[-1]))


def _context(chosen: list[Phrase], places: dict[Phrase, list[int]], in_title: list[Phrase]) -> Context:
    known, nearness = evidence(), dict[str, float]()
    for term in chosen:
        if (base := known.lexicon.base(term.name)) in known.words and len(nearness) < _CONTEXT_WORDS:
            nearness[base] = 0.5 * _repeated(len(places[term])) + (term in in_title)
    return known.context(nearness)


@lru_cache(maxsize=1 << 15)
def _candidates(noun: str) -> NounSenses:
    return evidence().candidates(wordnet().senses_of(noun))


def _plain(title: str, text: str) -> list[Keyword]:
    in_title = Counter(plain_keywords(title))
    counts = in_title + Counter(plain_keywords(text))
    # With no table of how common a foreign word is, its length stands in.
    worth = {
        word: min(len(word.encode()), 10) * (_repeated(count) + 2 * (word in in_title))
        for word, count in counts.items()
    }
    total, share = counts.total(), 1 / max(len(in_title), 1)
    return [
        Keyword(word, None, _weight(counts[word], total, share * (word in in_title)), None, counts[word])
        for word in nlargest(_PLAIN_KEYWORDS, worth, key=worth.__getitem__)
    ]


@lru_cache(maxsize=1024)
def _repeated(count: int) -> float:
    return 1 + math.log(count)


def _weight(count: int, length: int, share_of_title: float) -> float:
    """Weighs a keyword from 0 to 1. Each further use adds less, and all count for less in a long text."""
    used = count / (count + 3 + length / 200)
    return round((1 - _TITLE_SHARE) * used + _TITLE_SHARE * math.sqrt(share_of_title), 3)
