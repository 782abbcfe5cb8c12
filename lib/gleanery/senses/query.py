"""Turns the words of a search into the terms that are looked up in the index."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from gleanery.errors import UsageError
from gleanery.senses.plain import plain_query
from gleanery.senses.spelling import spelling
from gleanery.senses.wordnet import Sense, listed, wordnet
from gleanery.words.stop_words import ENGLISH_STOP_WORDS

MAX_WORDS = 32
_LONGEST_COMPOUND = 6
# What a page's keyword counts for, beside the very word that was asked.
_SYNONYM, _TWIN, _NARROWER, _EACH_STEP = 0.8, 0.5, 0.6, 0.9


@dataclass(frozen=True)
class Term:
    """Stands for a word or compound of a search. Its `plain` forms match too, until a sense is chosen."""

    written: str
    senses: tuple[Sense, ...]
    plain: frozenset[str]
    narrower: bool = False

    def only(self, senses: Sequence[Sense], plain: frozenset[str] = frozenset()) -> "Term":
        return replace(self, senses=tuple(senses), plain=plain)

    @cached_property
    def matches(self) -> dict[tuple[str, str | None], tuple[Sense | None, float]]:
        """Maps each `lemma` and `synset` that answers the term to the sense asked for, and a weight."""
        found: dict[tuple[str, str | None], tuple[Sense | None, float]] = {
            (form, None): (None, 1.0) for form in self.plain
        }
        for sense in self.senses:
            found |= {(twin.lemma, twin.synset.name): (sense, _TWIN) for twin in wordnet().twins(sense)}
        for sense in self.senses:
            found |= {(word.lower(), sense.synset.name): (sense, _SYNONYM) for word in sense.synonyms}
        found |= {(sense.lemma, sense.synset.name): (sense, 1.0) for sense in self.senses}
        for sense in self.senses if self.narrower else ():
            for steps, synset in wordnet().below(sense.synset):
                for word in synset.words:
                    found.setdefault((word.lower(), synset.name), (sense, _NARROWER * _EACH_STEP**steps))
        return found


def read_query(text: str, keys: Sequence[str] = (), narrower: bool = False) -> list[Term]:
    """Gives a term for each word or compound. A sense key in `keys` narrows its term to that sense."""
    words, terms = text.split(), list[Term]()
    if len(words) > MAX_WORDS or len(text) > 50 * MAX_WORDS:
        raise UsageError(f"A search takes up to {MAX_WORDS} words. Keep those that matter most.")
    while words:
        length = _compound_length(words)
        terms += _terms(" ".join(words[:length]), narrower)
        del words[:length]
    if not terms:
        raise UsageError(f"{text!r} has only stop words, single letters or marks. Search for another word.")
    offered = [sense for term in terms for sense in term.senses]
    wanted = [key.strip().lower() for key in keys]
    if unknown := [key for key in wanted if key not in {sense.key for sense in offered}]:
        remedy = f"Choose among:\n{listed(offered)}" if offered else "WordNet has none; leave out --sense."
        raise UsageError(f"{unknown[0]!r} is no sense of {text!r}. {remedy}")
    chosen = ([sense for sense in term.senses if sense.key in wanted] for term in terms)
    return [term.only(senses) if senses else term for term, senses in zip(terms, chosen, strict=True)]


def _compound_length(words: list[str]) -> int:
    for length in range(min(len(words), _LONGEST_COMPOUND), 1, -1):
        # "Car pet" is not "carpet": only a compound's own spaces may differ.
        if any(" " in spelling(sense.lemma) for sense in wordnet().senses(" ".join(words[:length]))):
            return length
    return 1


def _terms(written: str, narrower: bool) -> list[Term]:
    plain = plain_query(written)
    written = written.strip("\"'“”‘’,;:!?()")
    if written.lower() not in ENGLISH_STOP_WORDS and plain and (senses := wordnet().senses(written)):
        forms = plain if len(plain) == 1 else [spelling(sense.lemma) for sense in senses]
        return [Term(written, tuple(senses), frozenset(forms), narrower)]
    return [
        Term(form, tuple(wordnet().senses(form) if len(plain) > 1 else ()), frozenset([form]), narrower)
        for form in plain
    ]
