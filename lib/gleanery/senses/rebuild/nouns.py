"""The files that `WordNet` reads."""

import json
from collections import defaultdict

from gleanery.senses.rebuild.source import Entry, Source, Usage
from gleanery.senses.spelling import spelling

BROADER, _NARROWER = ("@", "@i"), ("~", "~i")
_RELATED = ("#m", "#s", "#p", "%m", "%s", "%p", ";c", "-c")


def noun_files(source: Source) -> dict[str, bytes]:
    nouns = (
        f"{noun}\t{compact([(usage.key, usage.entry, usage.tagged) for usage in usages])}"
        for noun, usages in noun_usages(source).items()
    )
    synsets = (_synset(source, entry) for entry in source.entries if entry.part == "n")
    plurals = {spelling(form): list(map(spelling, bases)) for form, bases in source.irregular["n"].items()}
    return {
        "nouns.tsv": "\n".join(nouns).encode(),
        "synsets.jsonl": "\n".join(synsets).encode(),
        "plurals.json": compact(plurals).encode(),
    }


def noun_usages(source: Source) -> dict[str, list[Usage]]:
    """By spelling, the commonest sense first."""
    nouns = defaultdict(list)
    for usage in sorted(source.usages, key=lambda usage: (usage.rank, -usage.tagged)):
        if source.entries[usage.entry].part == "n":
            nouns[spelling(usage.lemma)].append(usage)
    return dict(sorted(nouns.items()))


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _synset(source: Source, entry: Entry) -> str:
    relations = [
        [other for symbol, other in entry.pointers if symbol in kind and source.entries[other].part == "n"]
        for kind in (BROADER, _NARROWER, _RELATED)
    ]
    return compact([entry.offset, entry.words, entry.definition, *relations])
