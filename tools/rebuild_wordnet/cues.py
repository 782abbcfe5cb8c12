"""Works out what a noun's nearest neighbours say of its sense, in log-odds."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gleanery.senses.spelling import spelling
from gleanery.senses.wordnet import kind_of
from gleanery.words.stop_words import ENGLISH_STOP_WORDS
from tools.rebuild_wordnet.database import RawWordNet, Usage
from tools.rebuild_wordnet.nouns import BROADER

if TYPE_CHECKING:
    from tools.rebuild_wordnet.usage import Corpus

_EXAMPLE, _KIND, _COMPOUND = 0.7, 0.35, 1.2
_NUMBERS = ("singular", "plural")


def cue_weights(corpus: "Corpus") -> dict[str, dict[str, float]]:
    """Weighs the cues of each synset, by its examples and compounds, and of each kind, by all glosses."""
    own, kinds = defaultdict[str, Counter[str]](Counter), defaultdict[str, Counter[str]](Counter)
    everywhere, ambiguous = Counter[str](), set(corpus.synsets)
    for usage, cues, is_example in _uses(corpus):
        for counts in (everywhere, kinds[kind_of(usage.key)]):
            counts.update(cues * (3 if is_example else 1))
        if is_example and usage.entry in ambiguous:
            own[str(usage.entry)].update(cues)

    def lift(counts: Counter[str], cue: str, smoothing: float) -> float:
        uses, all_uses = (sum(found[number] for number in _NUMBERS) for found in (counts, everywhere))
        return math.log((counts[cue] + smoothing) / (uses * everywhere[cue] / all_uses + smoothing))

    common = [cue for cue, count in everywhere.items() if count >= 10]
    weights = defaultdict[str, dict[str, float]](dict)
    for name, counts in own.items():
        weights[name] = {cue: _EXAMPLE * lift(counts, cue, 0.5) for cue in (*counts, *_NUMBERS)}
    for name, counts in kinds.items():
        weights[name] = {cue: _KIND * lift(counts, cue, 3) for cue in common}
    for number, cue in sorted(set(_compounds(corpus))):
        weights[str(number)][cue] = weights[str(number)].get(cue, 0) + _COMPOUND
    return {
        name: {cue: round(weight, 1) for cue, weight in found.items() if abs(weight) >= 0.1}
        for name, found in weights.items()
    }


def _uses(corpus: "Corpus") -> Iterator[tuple[Usage, list[str], bool]]:
    """Yields the nouns of glosses whose sense is known: in its own example, or as nearly the only one."""
    for number, entry in enumerate(corpus.database.entries):
        for place, text in enumerate([entry.definition, *entry.examples]):
            words = spelling(text).split(" ")
            for at, word in enumerate(words):
                noun = corpus.lexicon.base(word)
                if noun in ENGLISH_STOP_WORDS or not (usages := corpus.nouns.get(noun)):
                    continue
                shown = [usage for usage in usages if place and usage.entry == number]
                senses = corpus.usages[noun]
                if shown or len(senses) == 1 or usages[0].tagged > 0.85 * sum(u.tagged + 0.5 for u in senses):
                    yield (
                        (shown or usages)[0],
                        corpus.lexicon.cues(words, at, at + 1, word != noun),
                        bool(shown),
                    )


def _compounds(corpus: "Corpus") -> Iterator[tuple[int, str]]:
    """Yields the cues that compounds give: a power plant is a kind of plant in one sense only."""
    for compound, usages in corpus.nouns.items():
        if len(words := compound.split(" ")) == 2:
            above = {number for usage in usages for number in _above(corpus.database, usage.entry, 3)}
            first, second = map(corpus.lexicon.base, words)
            for noun, cue in ((words[1], f"<{first}"), (words[0], f">{second}")):
                if len(senses := corpus.nouns.get(noun, ())) > 1:
                    yield from ((usage.entry, cue) for usage in senses if usage.entry in above)


def _above(database: RawWordNet, number: int, steps: int) -> Iterator[int]:
    yield number
    for symbol, other in database.entries[number].pointers if steps else ():
        if symbol in BROADER:
            yield from _above(database, other, steps - 1)
