"""Finds where an English text uses which nouns, compounds and other words."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from gleanery.senses.evidence import RAREST, evidence
from gleanery.senses.plain import plain_keywords
from gleanery.senses.spelling import spelling
from gleanery.senses.wordnet import ARTIFACT, wordnet
from gleanery.words.stop_words import ENGLISH_STOP_WORDS

_KIND_STEPS = 4
_LEAST_NOUN_SHARE = 0.25


class Phrase(NamedTuple):
    """Stands for a word or a compound in its base form. A noun's `name` is a key of `WordNet.nouns`."""

    name: str
    is_noun: bool
    interest: float
    """This is high for a rare noun, and low for a common word or one that is mostly a verb."""


class _Token(NamedTuple):
    term: Phrase | None
    stem: str
    followers: Mapping[str, int] | None
    """These stems follow it in compounds. Each has the number of words in the longest such compound."""


def mentions(words: Sequence[str]) -> dict[Phrase, list[int]]:
    """Gives the places among lower-case tokens at which the uses of each phrase start."""
    places: dict[str, list[int]] = defaultdict(list)
    for place, word in enumerate(words):
        places[word].append(place)
    tokens = dict(zip(places, map(_token, places), strict=True))
    found, swallowed = dict[Phrase, list[int]](), set[int]()
    for start, (term, idle) in _compounds(words, places, tokens):
        found.setdefault(term, []).append(start)
        swallowed.update(start + offset for offset in idle)
    for word in {words[place] for place in swallowed}:
        places[word] = [place for place in places[word] if place not in swallowed]
    for (single, _, _), at in zip(tokens.values(), places.values(), strict=True):
        if single and at and (known := found.setdefault(single, at)) is not at:
            known += at
    return found


def _compounds(
    words: Sequence[str], places: Mapping[str, list[int]], tokens: Mapping[str, _Token]
) -> Iterator[tuple[int, tuple[Phrase, list[int]]]]:
    """Yields the compounds from left to right, taking the longest at each place."""
    last, free = len(words) - 1, 0
    openings = [
        (place, longest)
        for (_, _, followers), at in zip(tokens.values(), places.values(), strict=True)
        if followers
        for place in at
        if place < last and (longest := followers.get(tokens[words[place + 1]].stem))
    ]
    for start, longest in sorted(openings):
        for end in range(min(start + longest, last + 1), start + 1, -1) if start >= free else ():
            if compound := _compound(" ".join(words[start:end])):
                yield start, compound
                free = end
                break


@lru_cache(maxsize=1 << 16)
def _compound(phrase: str) -> tuple[Phrase, list[int]] | None:
    """Gives a compound, and the places of words that it does not imply: a spider monkey is no spider."""
    nouns, words = wordnet(), phrase.split(" ")
    if not words[-1][0].isalnum() or words[-1] in ENGLISH_STOP_WORDS or not (bases := nouns.bases(phrase)):
        return None
    level = set(nouns.synsets_of(bases[0]))
    kinds = set(level)
    for _ in range(_KIND_STEPS):
        level = {above for number in level for above in nouns.synset(number).broader}
        kinds |= level
    parts = [_token(word).term for word in words]
    # WordNet files a power plant under stations. But a made thing is, as a rule, what its last word says.
    if ARTIFACT in nouns.nouns[bases[0]] and parts[-1] and ARTIFACT in nouns.nouns.get(parts[-1].name, ""):
        parts.pop()
    idle = [
        offset
        for offset, part in enumerate(parts)
        if part and part.is_noun and kinds.isdisjoint(nouns.synsets_of(part.name))
    ]
    term = _term(phrase)
    return term and (term, idle)


@lru_cache(maxsize=1 << 17)
def _token(word: str) -> _Token:
    stem = _stem(word)
    return _Token(_term(word), stem, None if word in ENGLISH_STOP_WORDS else _followers().get(stem))


def _term(written: str) -> Phrase | None:
    if written in ENGLISH_STOP_WORDS or len(written) < 2:
        return None
    if written.isdigit():
        return Phrase(written, False, 0.3)
    known = evidence()
    base = known.lexicon.base(written)
    word = known.words.get(base)
    rarity = word.rarity if word else RAREST
    if nouns := wordnet().bases(written if written.isascii() else spelling(written)):
        # "Saw" and "rose" are nouns too, but far more often forms of a verb.
        share = 1.0 if word is None else word.noun_share if base in nouns else 0
        return Phrase(
            base if base in nouns else nouns[0], True, rarity * max(share, _LEAST_NOUN_SHARE) ** 0.5
        )
    plain = plain_keywords(written)
    return Phrase(plain[0], False, rarity * (0.5 if word else 0.8)) if len(plain) == 1 else None


def _stem(word: str) -> str:
    """Gives the letters that a singular and its plural have in common."""
    return wordnet().plurals.get(word, [word])[0].replace("men", "man").rstrip("eisy") or word


@cache
def _followers() -> dict[str, dict[str, int]]:
    found, stem = defaultdict[str, dict[str, int]](dict), cache(_stem)
    for noun in wordnet().nouns:
        if " " in noun and noun[0].isalnum() and (words := noun.split(" "))[0] not in ENGLISH_STOP_WORDS:
            followers, second = found[stem(words[0])], stem(words[1])
            followers[second] = max(followers.get(second, 0), len(words))
    return dict(found)
