"""Reads WordNet's glosses and examples as a corpus, and counts what it tells of each word."""

import math
from collections import Counter, defaultdict

from gleanery.senses.evidence import RAREST
from gleanery.senses.lexicon import Lexicon
from gleanery.senses.spelling import ENDINGS, spelling, without_endings
from tools.rebuild_wordnet.cues import cue_weights
from tools.rebuild_wordnet.database import RawWordNet, Usage
from tools.rebuild_wordnet.nouns import compact, noun_usages

_LEAST_USES = 3
_OWN_NOUN = 10


class Corpus:
    def __init__(self, database: RawWordNet) -> None:
        self.database, self.nouns = database, noun_usages(database)
        self.usages: dict[str, list[Usage]] = defaultdict(list)
        for usage in database.usages:
            self.usages[spelling(usage.lemma)].append(usage)
        self.irregular = self._irregular()
        self.lexicon = Lexicon(set(self.usages), self.irregular)
        self.definitions = [self._terms([entry.definition]) for entry in database.entries]
        self.examples = [self._terms(entry.examples) for entry in database.entries]
        self.names = [self._terms(entry.words) for entry in database.entries]
        self.uses = Counter(
            term
            for texts in zip(self.definitions, self.examples, self.names, strict=True)
            for term in set().union(*texts)
        )
        self.words = sorted(
            word for word, uses in self.uses.items() if uses >= _LEAST_USES or self.tagged(word) >= 1
        )
        self.synsets = sorted({usage.entry for found in self.nouns.values() if found[1:] for usage in found})
        """A choice is only ever made between these synsets."""

    def tagged(self, word: str, parts: str = "nvar") -> float:
        usages = self.usages.get(word, ())
        return sum(usage.tagged + 0.1 for usage in usages if self.database.entries[usage.entry].part in parts)

    def _terms(self, texts: list[str]) -> list[str]:
        found = (term for text in texts for _, term in self.lexicon.terms(spelling(text).split(" ")))
        return list(dict.fromkeys(found))

    def _irregular(self) -> dict[str, str]:
        bases = {word: without_endings(word, ENDINGS[:-2]) for word in self.usages if " " not in word}
        for forms in self.database.irregular.values():
            for form, found in forms.items():
                bases.setdefault(form, []).extend(found)
        likeliest = {form: max(found, key=self.tagged) for form, found in bases.items() if found}
        return {
            form: base for form, base in likeliest.items() if form.isalpha() and self._is_form(form, base)
        }

    def _is_form(self, form: str, base: str) -> bool:
        """Tells whether a word is mostly a form of `base`. A seed is no form of the far commoner "to see"."""
        if form.endswith("s"):
            return self.tagged(base, "nva") > 2 * self.tagged(form)
        return self.tagged(base, "nva") > 5 * self.tagged(form) and self.tagged(form, "n") < _OWN_NOUN


def usage_file(corpus: Corpus) -> bytes:
    entries = corpus.database.entries

    def facts(word: str) -> tuple[str, float, float]:
        rarity = math.log(len(entries) / (corpus.uses[word] + corpus.tagged(word) + 5)) / 8
        return word, round(min(rarity, RAREST), 2), round(corpus.tagged(word, "n") / corpus.tagged(word), 1)

    usage = {
        "words": list(map(facts, corpus.words)),
        "irregular": corpus.irregular,
        "synsets": corpus.synsets,
        "relations": [len({other for _, other in entries[number].pointers}) for number in corpus.synsets],
        "cues": cue_weights(corpus),
    }
    return compact(usage).encode()
