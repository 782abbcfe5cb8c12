"""Builds HTML in which every string is escaped, unless `tag` made it."""

import re
from collections.abc import Iterable
from html import escape
from typing import TypeAlias

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

Content: TypeAlias = "str | Iterable[Content] | None"


class Html(str):
    """Marks a string as markup that we wrote, which is not escaped again."""


def tag(name: str, /, *content: Content, **attributes: object) -> Html:
    """Gives an element. `name` may end in classes, as `td.number`; `_` in an attribute stands for `-`."""
    name, *classes = name.split(".")
    pairs = {"class": " ".join(classes).strip() or None} | attributes
    said = "".join(
        f' {key.replace("_", "-")}="{_text(f"{value:.5g}" if isinstance(value, float) else str(value))}"'
        for key, value in pairs.items()
        if value is not None
    )
    return Html(f"<{name}{said}>" if name == "meta" else f"<{name}{said}>{_joined(content)}</{name}>")


def _joined(content: Content) -> str:
    if isinstance(content, str):
        return content if isinstance(content, Html) else _text(content)
    return "".join(map(_joined, content or ()))


def _text(text: str) -> str:
    return escape(_CONTROLS.sub("\ufffd", text))
