"""An extractor in words."""

from gleanery.pds.pattern import show_slots
from gleanery_schemas.wrapper import Clue, Cut, Extractor

_TAKES = {
    "element": "the text of <{tag}>",
    "lines": "each line of <{tag}>",
    "text": "the text right after <{tag}>",
    "line": "the line after <{tag}>",
    "tail": "all that follows <{tag}> in its element",
    "attribute": "{attribute} of <{tag}>",
}
_CLUES = {
    "mark": "marked {value}",
    "class": "of class {value!r}",
    "within": "within {value}",
    "path": "under {value}",
    "nth": "number {value} of its name",
    "last": "number {value} from the end",
    "after": "following the element <{value}>",
    "prefix": "after the tags {value!r}",
    "suffix": "before the tags {value!r}",
    "inside": "holding <{value}>",
    "label": "after {value!r}",
    "lead": "opening with {value!r}",
    "next": "before {value!r}",
    "heading": "under the heading {value!r}",
    "column": "in the column {value!r}",
    "starts": "starting {value!r}",
    "shape": "shaped {value!r}",
}
_WITHOUT = {"after": "first in its parent", "inside": "holding no element", "class": "of no class"}


def describe(extractor: Extractor) -> str:
    if extractor.kind == "markup":
        taken = _TAKES[extractor.take].format(tag=extractor.tag, attribute=extractor.attribute)
        said = ", ".join([taken, *map(_clue, extractor.where)]) + (
            _cut(extractor.cut) if extractor.cut else ""
        )
    elif extractor.kind == "json-ld":
        said = f"JSON-LD {extractor.path}"
    else:
        said = show_slots(extractor.prefix, extractor.suffix)
    return "otherwise " * extractor.fallback + said + " (the first match)" * extractor.first


def _clue(clue: Clue) -> str:
    said = _CLUES[clue.probe] if clue.value else _WITHOUT.get(clue.probe, _CLUES[clue.probe])
    said = "not " * clue.negated + said.format(value=clue.value)
    if not clue.at or clue.probe in ("path", "prefix", "suffix"):
        return said
    return f"parent {said}" if clue.at == 1 else f"ancestor {clue.at} {said}"


def _cut(cut: Cut) -> str:
    notes = ["the last"] * cut.last + ["sides optional"] * cut.lenient
    notes += [f"split at {cut.separator!r}"] if cut.separator else []
    return f"; cut as {show_slots(cut.prefix, cut.suffix, cut.data)}" + "".join(f", {note}" for note in notes)
