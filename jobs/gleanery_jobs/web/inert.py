"""Rewrites a crawled page so that it can be shown but does nothing, and says where its text stands.

Only listed tags and attributes are written, and none of them can hold an address. Each piece of text is led
by a mark with its offsets in the source, which survives however a browser rearranges a broken page.
"""

import json
import re
from collections.abc import Iterator
from html import escape

from gleanery.page.markup import SILENT, Markup, attribute, attributes
from gleanery.page.tags import decode_entities
from gleanery.pds.source import Source
from gleanery_jobs.web import asset

_KEPT = frozenset(
    """a abbr address article aside b bdi bdo big blockquote body br button caption center cite code col
    colgroup data dd del details dfn dialog dir div dl dt em fieldset figcaption figure font footer h1 h2 h3
    h4 h5 h6 header hgroup hr html i img input ins kbd label legend li main mark menu nav nobr ol p picture
    pre q rp rt ruby s samp section small span strike strong sub summary sup table tbody td tfoot th thead
    time tr tt u ul var wbr""".split()  # noqa: SIM905
)
# Stand-ins for elements whose text a browser would hide from us, or whose children can shadow DOM methods.
_RENAMED = {"form": "g-form", "template": "g-template", "select": "ul", "option": "li"} | dict.fromkeys(
    ("textarea", "xmp", "plaintext", "listing"), "pre"
)
_CUSTOM = re.compile(r"(?!g-)[a-z][a-z0-9]*-[a-z0-9-]*")
_LOOKS = re.compile(
    r"class|id|style|lang|dir|hidden|open|role|type|value|placeholder|alt|start|(?:col|row)?span|width|height"
    r"|v?align|(?:bg)?color|text|link|size|face|border|cell(?:padding|spacing)|nowrap|clear"
    r"|(?:aria|data(?!-g\b))-[a-z0-9-]+"
)
_TEACHABLE = ("href", "src", "data-src", "datetime", "content", "value", "title", "alt")
_EMBEDDED_IMAGE = re.compile(r"data:image/(?:png|gif|jpeg|webp|avif);base64,[A-Za-z0-9+/=]{200,}")
_BLANK_IMAGE = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='48' height='36'/%3E"
_DOCTYPE = re.compile(r"<!doctype [\w \"'/:.\n\r\t-]*>", re.I)
# Where the source and what a browser shows, counted in UTF-16, fall out of step.
_UNEVEN = re.compile(r"(&#?\w{1,32};?|[\U00010000-\U0010ffff])", re.A)
_SAME_LENGTH = str.maketrans({"\r": "\n"} | dict.fromkeys("\0\ufdd0\ufdd1", "\ufffd"))
_DATA_ROWS = 500


def inert(source: Source) -> str:
    style = f"<style>{asset('page.css')}</style>"
    if not source.is_html:
        lines = (_marked(line[0], line.start(), entities=False) for line in re.finditer(".*\n?", source.text))
        return f"<!doctype html>{style}<pre>{''.join(lines)}</pre>"
    markup = source.markup
    doctype = next((tag for tag in markup.tags[:8] if _DOCTYPE.fullmatch(tag)), "")
    data = "".join(
        f"<g-key>{escape(_plain(key))}</g-key><g-value>{text}</g-value>" for key, text in _data(source)
    )
    return f"{doctype}{style}<g-data>{data}</g-data>{''.join(_body(markup))}"


def title_of(source: Source) -> str:
    titles = source.markup.named("title") if source.is_html else []
    return source.markup.shown(titles[0]) if titles else ""


def _body(markup: Markup) -> Iterator[str]:
    hidden_until = 0
    for node, (name, text) in enumerate(zip(markup.names, markup.texts, strict=True)):
        if name in ("svg", "iframe") and node >= hidden_until:
            hidden_until = markup.ends[node]
        if node < hidden_until:
            continue
        if name == SILENT:
            yield _style(markup.tags[node])
        elif name:
            yield _tag(markup, node)
        if name != "title":
            yield _marked(text, markup.starts[node + 1] - len(text))


def _style(element: str) -> str:
    """Keeps a style element. The frame's content security policy blocks its `url()` and `@import`."""
    if element[:6].lower() != "<style":
        return ""
    opening, _, rest = element.partition(">")
    css = (rest.rpartition("<")[0] or rest).replace("<!--", " ").replace("<", "\\3c ")
    return f'<style media="{escape(attribute(opening, "media"))}">{css}</style>'


def _tag(markup: Markup, node: int) -> str:
    original = markup.names[node].removeprefix("/")
    if not (original in _KEPT or original in _RENAMED or _CUSTOM.fullmatch(original)):
        return ""
    name, tag, start = _RENAMED.get(original, original), markup.tags[node], markup.starts[node]
    if original != markup.names[node]:
        return f"</{name}>"
    given = attributes(tag)
    kept = {key: attribute(tag, key) for key in given if _LOOKS.fullmatch(key)}
    values = [
        (key, start + given[key][1], start + given[key][1] + len(given[key][0]), text)
        for key in _TEACHABLE
        if key in given and (text := attribute(tag, key)) and not text.startswith("data:")
    ]
    if given:
        kept["data-g"] = json.dumps([start, start + len(tag), values])
    if name == "a" and "href" in given:
        kept["href"] = "#"
    elif name == "img":
        kept["src"] = source if _EMBEDDED_IMAGE.fullmatch(source := attribute(tag, "src")) else _BLANK_IMAGE
    elif name == "input":
        kept["inert"] = ""
    elif original == "select":
        kept["data-g-select"] = ""
    return f"<{name}" + "".join(f' {key}="{escape(value)}"' for key, value in kept.items()) + ">"


def _data(source: Source) -> Iterator[tuple[str, str]]:
    """Yields what the page says to machines: its title, meta tags and JSON-LD."""
    markup = source.markup
    for node in markup.named("title")[:1]:
        yield "title", _marked(markup.texts[node], markup.starts[node] + len(markup.tags[node]))
    for node in markup.named("meta")[:_DATA_ROWS]:
        tag = markup.tags[node]
        key = attribute(tag, "property") or attribute(tag, "itemprop") or attribute(tag, "name")
        content, offset = attributes(tag).get("content", ("", 0))
        if key and content.strip():
            yield key, _marked(content, markup.starts[node] + offset, in_attribute=True)
    paths = {value: path for path, values in reversed(source.linked.everything.items()) for value in values}
    for value in sorted(paths, key=lambda value: value.start)[:_DATA_ROWS]:
        yield paths[value], _piece(value.text, value.start, value.end)


def _marked(text: str, start: int, entities: bool = True, in_attribute: bool = False) -> str:
    """Marks text with its offsets. Leading space gets no mark, or a browser would move it out of a table."""
    rest = text.lstrip(" \t\n\r\f")
    pieces, start = [text[: len(text) - len(rest)]], start + len(text) - len(rest)
    for part in filter(None, _UNEVEN.split(rest)):
        shown = decode_entities(part, in_attribute) if entities else part
        pieces.append(_piece(shown, start, start := start + len(part)))
    return "".join(pieces)


def _piece(shown: str, start: int, end: int) -> str:
    shown = _plain(shown)
    length = len(shown.encode("utf-16-le", "surrogatepass")) // 2
    return f"\ufdd0{start},{end},{length}\ufdd1{escape(shown, quote=False)}"


def _plain(text: str) -> str:
    return text.replace("\r\n", " \n").translate(_SAME_LENGTH)
