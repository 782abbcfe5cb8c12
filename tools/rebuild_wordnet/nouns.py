"""Makes the files that `WordNet` reads."""

import json
from collections import defaultdict

from gleanery.senses.spelling import spelling
from tools.rebuild_wordnet.database import RawSynset, RawWordNet, Usage

BROADER, _NARROWER = ("@", "@i"), ("~", "~i")
_RELATED = ("#m", "#s", "#p", "%m", "%s", "%p", ";c", "-c")


def noun_files(database: RawWordNet) -> dict[str, bytes]:
    nouns = (
        f"{noun}\t{compact([(usage.key, usage.entry, usage.tagged) for usage in usages])}"
        for noun, usages in noun_usages(database).items()
    )
    synsets = (_synset(database, entry) for entry in database.entries if entry.part == "n")
    plurals = {spelling(form): list(map(spelling, bases)) for form, bases in database.irregular["n"].items()}
    return {
        "nouns.tsv": "\n".join(nouns).encode(),
        "synsets.jsonl": "\n".join(synsets).encode(),
        "plurals.json": compact(plurals).encode(),
    }


def noun_usages(database: RawWordNet) -> dict[str, list[Usage]]:
    """Gives the senses of each spelling of a noun, the commonest first."""
    nouns = defaultdict(list)
    for usage in sorted(database.usages, key=lambda usage: (usage.rank, -usage.tagged)):
        if database.entries[usage.entry].part == "n":
            nouns[spelling(usage.lemma)].append(usage)
    return dict(sorted(nouns.items()))


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _synset(database: RawWordNet, entry: RawSynset) -> str:
    relations = [
        [other for symbol, other in entry.pointers if symbol in kind and database.entries[other].part == "n"]
        for kind in (BROADER, _NARROWER, _RELATED)
    ]
    return compact([entry.offset, entry.words, entry.definition, *relations])
