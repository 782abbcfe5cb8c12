"""The part of JSONPath (RFC 9535) that wrappers use: keys, positions, wildcards and one kind of filter."""

import json
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from gleanery.errors import UsageError

MAX_STEPS = 32

_NAME = r"[^\W\d]\w*"
_QUOTED = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_STEP = re.compile(
    rf"(?P<every>\.\*|\[\*\])|\.(?P<name>[\w@$-]+)|\[(?P<index>-?\d{{1,9}})\]|\[(?P<key>{_QUOTED})\]"
    rf"|\[\?\(?@(?:\.(?P<by>[\w@$-]+)|\[(?P<by_key>{_QUOTED})\]) *== *(?P<equals>{_QUOTED}|[\w.-]+)\)?\]"
)


class Every(NamedTuple):
    """A step to all members of an array or object, or to those whose `key` has the text `equals`."""

    key: str | None = None
    equals: str = ""


Step = str | int | Every
Path = tuple[Step, ...]
ALL = Every()


@lru_cache(4096)
def parse_path(text: str) -> Path:
    steps, at = list[Step](), 1
    while text[:1] == "$" and len(steps) < MAX_STEPS and (step := _STEP.match(text, at)):
        try:
            steps.append(_step(step))
        except ValueError:
            break
        at = step.end()
    if text[:1] != "$" or at < len(text):
        raise UsageError(
            f"Cannot read the JSON path {text!r} from {text[at * (text[:1] == '$') :]!r} on. Write up to "
            f"""{MAX_STEPS} steps, as in $.items[*].price, $["a b"][0] or $.specs[?@.name=="Size"].value."""
        )
    return tuple(steps)


def show_path(path: Iterable[Step]) -> str:
    return "$" + "".join(map(_show, path))


def list_of(path: Path) -> Path:
    """Gives the path to the innermost list that a path runs through, which is empty if there is none."""
    return next((path[:stop] for stop in range(len(path), 0, -1) if path[stop - 1] == ALL), ())


def _step(step: re.Match[str]) -> Step:
    if step["every"]:
        return ALL
    if step["index"]:
        return int(step["index"])
    if step["equals"]:
        return Every(step["by"] or _unquoted(step["by_key"]), _unquoted(step["equals"]))
    return step["name"] or _unquoted(step["key"])


def _unquoted(text: str) -> str:
    if text[0] == "'":
        return re.sub(r"\\(.)", r"\1", text[1:-1])
    return str(json.loads(text)) if text[0] == '"' else text


def _show(step: Step) -> str:
    if isinstance(step, Every):
        equals = json.dumps(step.equals, ensure_ascii=False)
        return "[*]" if step.key is None else f"[?@{_show(step.key)}=={equals}]"
    if isinstance(step, str) and re.fullmatch(_NAME, step):
        return f".{step}"
    return f"[{json.dumps(step, ensure_ascii=False)}]"
