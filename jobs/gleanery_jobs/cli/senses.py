"""`gleanery senses`: list the senses of a noun."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from gleanery_jobs.cli.terminal import print_jsonl

if TYPE_CHECKING:
    from gleanery.senses.wordnet import Sense

_SHOWN = 8


def senses(
    words: Annotated[list[str], typer.Argument(metavar="WORD", help="An English noun or compound.")],
    format: Annotated[Literal["text", "jsonl"], typer.Option(help="How to print.")] = "text",
) -> None:
    """List a noun's senses in WordNet, with their keys and related words."""
    from gleanery.errors import GleaneryError
    from gleanery.senses.wordnet import wordnet

    noun = " ".join(words)
    found = wordnet().senses(noun)
    if not found:
        raise GleaneryError(f"WordNet has no noun {noun!r}. `gleanery search` takes it as a plain keyword.")
    for number, sense in enumerate(found, 1):
        relations = _relations(sense)
        if format == "jsonl":
            print_jsonl({"key": sense.key, "lemma": sense.lemma, "gloss": sense.gloss, **relations})
            continue
        print(f"{number}. {sense.key}  {sense.gloss}")
        for name, related in relations.items():
            if related:
                more = f", and {len(related) - _SHOWN} more" if len(related) > _SHOWN else ""
                print(f"   {name}: {', '.join(related[:_SHOWN])}{more}")


def _relations(sense: "Sense") -> dict[str, list[str]]:
    from gleanery.senses.wordnet import wordnet

    synset = sense.synset
    others = {"broader": synset.broader, "narrower": synset.narrower, "related": synset.related}
    return {"synonyms": sense.synonyms} | {
        name: list(dict.fromkeys(wordnet().synset(number).words[0] for number in numbers))
        for name, numbers in others.items()
    }
