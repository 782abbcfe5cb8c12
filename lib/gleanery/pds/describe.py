"""An extractor in words."""

from collections.abc import Sequence

from gleanery.pds.pattern import show_slots
from gleanery_schemas.wrapper import SCHEMA_TERM, Clue, Cut, Extractor, Slot

_TAKES = {
    "element": "the text of <{tag}>",
    "lines": "each line of <{tag}>",
    "text": "the text right after <{tag}>",
    "line": "the line after <{tag}>",
    "tail": "all that follows <{tag}> in its element",
    "attribute": "the {attribute} of <{tag}>",
}
_CLUES = {
    "mark": "with {mark}",
    "class": "with class={value!r}",
    "within": "inside {element}",
    "path": "under {path}",
    "nth": "in place {value} among its like",
    "last": "in place {value} from the end",
    "after": "following a <{value}>",
    "prefix": "after {tags}",
    "suffix": "before {tags}",
    "inside": "holding a <{value}>",
    "label": "after the text {label}",
    "lead": "opening with {label}",
    "next": "before the text {label}",
    "heading": "under the heading {label}",
    "column": "in the column {label}",
    "bold": "all in bold",
    "link": "linking to {value}...",
    "starts": "starting with {label}",
    "shape": "looking like {shape}",
}
_WITHOUT = {"after": "coming first", "inside": "holding no element", "class": "with no class"}
_TOKENS = {
    "start": "the start",
    "end": "the end",
    "word": "a word",
    "number": "a number",
    "mark": "a sign",
    "divider": "a divider such as ; or (",
    "run": "text without spaces",
}
_SHAPES = {"url": "a link", "text": "prose", "code": "a code", "a": "words", "9": "a number"}
_FAMILIES = {"url": "a link", "number": "a number", "mixed": "a code", "words": "words", "marks": "signs"}


def describe(extractor: Extractor) -> str:
    if extractor.kind == "markup":
        taken = _TAKES[extractor.take].format(tag=extractor.tag, attribute=extractor.attribute)
        clues = sorted(extractor.where, key=_levels_up)
        said = " ".join([taken, ", ".join(map(_clue, clues))]).strip()
    elif extractor.kind == "json-ld":
        said = f"{extractor.path} in the JSON-LD"
    elif extractor.kind == "json":
        said = f"{extractor.path} in the " + (
            f"script data {extractor.script!r}" if extractor.script else "JSON"
        )
    elif extractor.kind == "css":
        said = f"what the selector {extractor.selector} finds"
    else:
        said = f"DATA in the pattern {show_slots(extractor.prefix, extractor.suffix)}"
    if cut := getattr(extractor, "cut", None):
        said += ", without schema.org's address" if cut == SCHEMA_TERM else f"; of that, {_cut(cut)}"
    return "otherwise " * extractor.fallback + said + " (the first match)" * extractor.first


def _levels_up(clue: Clue) -> int:
    return 0 if clue.probe in ("path", "prefix", "suffix") else clue.at


def _clue(clue: Clue) -> str:
    value = clue.value
    mark = {".": f"the class {value[1:]}", "#": f"the id {value[1:]}"}.get(value[:1], value)
    wording = _CLUES[clue.probe] if value else _WITHOUT.get(clue.probe, _CLUES[clue.probe])
    said = "not " * clue.negated + wording.format(
        value=value,
        mark=mark,
        element=f"an element with {mark}" if mark != value or "=" in value else f"a <{value}>",
        path=value.replace("/", " > "),
        tags="".join("<script>" if name == "!" else f"<{name}>" for name in value.split()),
        label=repr(value) + " (9 is any number)" * ("9" in value),
        shape=_FAMILIES.get(value.removeprefix("any "))
        or _SHAPES.get(value)
        or f"{value!r} (9 is a number, a words)",
    )
    up = _levels_up(clue)
    return said if not up else f"in an element {said}" if up == 1 else f"{up} levels inside an element {said}"


def _cut(cut: Cut) -> str:
    which = "the last" if cut.last else "the first"
    said = [f"{which} place with {_slots(cut.data)}" if cut.data else "the part"]
    last = "the last " * (cut.last and not cut.data)
    said += [f"after {last * (not cut.suffix)}{_slots(cut.prefix)}"] if cut.prefix else []
    said += [f"{'and ' * bool(cut.prefix)}before {last}{_slots(cut.suffix)}"] if cut.suffix else []
    notes = ["if that is there"] * cut.lenient + [f"split at {cut.separator!r}"] * bool(cut.separator)
    return ", ".join([" ".join(said), *["in any case"] * cut.loose, *notes])


def _slots(slots: Sequence[Slot]) -> str:
    names = (_TOKENS[slot.node] if slot.node else repr(slot.text) for slot in slots)
    return " + ".join(
        f"perhaps {name}" if slot.optional else name for slot, name in zip(slots, names, strict=True)
    )
