"""Reads microdata and RDFa, which both mark elements by attributes and differ mostly in their names."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gleanery.facts.syntaxes.item import Data, Fault, Item, add, short_name
from gleanery.page.tags import clean, clean_markup
from gleanery.page.urls import resolve
from gleanery_schemas.tables.facts import OVER_LIMIT

MAX_NESTING = 32
"""An item that is nested deeper stands by itself."""
MAX_CHARACTERS = 32 << 20
"""So much markup is read for the values of one page. Properties inside one another count each time."""
MAX_NAMES = 16
"""So many properties may share one element."""

_LINKS = dict.fromkeys(("a", "area", "link"), "href") | {"object": "data"}
_LINKS |= dict.fromkeys(("img", "audio", "video", "source", "track", "embed", "iframe"), "src")
_VALUES = {"time": "datetime", "data": "value", "meter": "value", "input": "value"}


class ElementText(str):
    """The text of an element. It keeps the markup, which shows raised cents and where lines end."""

    markup: str
    """For a link, whose address is the value, this is what the link shows."""


@dataclass(frozen=True)
class Syntax:
    name: str
    scope: str
    type: str
    property: str
    id: str


MICRODATA = Syntax("microdata", "itemscope", "itemtype", "itemprop", "itemid")
RDFA = Syntax("rdfa", "typeof", "typeof", "property", "resource")


@dataclass
class _Scope:
    data: Data = field(default_factory=dict)
    depth: int = 0


def marked_items(tree: LexborHTMLParser, syntax: Syntax, base: str) -> Iterator[Item | Fault]:
    """Yields the outermost items. Properties outside all items form one more, which has no type."""
    selector = f":is([{syntax.scope}], [{syntax.type}], [{syntax.property}])"
    marked = [(node, node.attributes) for node in tree.css(selector)]
    scopes = {node.mem_id: _Scope() for node, said in marked if syntax.scope in said or said.get(syntax.type)}
    referred = _referred(
        tree, [(scopes.get(n.mem_id), said) for n, said in marked if not said.get("itemprop")]
    )
    inside, loose, tops, read = referred | scopes, _Scope(), list[Data](), 0
    for node, said in marked:
        names = (said.get(syntax.property) or "").split()[:MAX_NAMES]
        owner = referred.get(node.mem_id) or _owner(node, inside, loose)
        if scope := scopes.get(node.mem_id):
            for kind in (said.get(syntax.type) or "").split():
                add(scope.data, "@type", kind)
            if name := said.get(syntax.id) or said.get("about"):
                scope.data["@id"] = name
            if names and owner is not loose and owner.depth < MAX_NESTING:
                # Only the first name holds the item, or the JSON would double at each level.
                scope.depth = owner.depth + 1
                add(owner.data, short_name(names[0]), scope.data)
            else:
                tops.append(scope.data)
        elif not (syntax is RDFA and node.tag == "meta" and (owner is loose or _is_open_graph(names))):
            value = _value(node, said, base)
            if (read := read + len(getattr(value, "markup", ""))) > MAX_CHARACTERS:
                detail = f"its {syntax.name} properties hold over {MAX_CHARACTERS:,} characters of markup"
                yield Fault(OVER_LIMIT, detail)
                return
            for name in names:
                add(owner.data, short_name(name), value)
    yield from (Item(syntax.name, data) for data in (*tops, loose.data) if data)


def _referred(
    tree: LexborHTMLParser, outermost: list[tuple[_Scope | None, dict[str, str | None]]]
) -> dict[int, _Scope]:
    """Gives the elements that items claim by `itemref`."""
    claims = {id: scope for scope, said in outermost if scope for id in (said.get("itemref") or "").split()}
    return {node.mem_id: claims[node.id] for node in tree.css("[id]") if node.id in claims} if claims else {}


def _owner(node: LexborNode, inside: dict[int, _Scope], loose: _Scope) -> _Scope:
    """Finds the item around an element, and notes it for the elements on the way."""
    passed, parent = [], node.parent
    while parent is not None and parent.mem_id not in inside:
        passed.append(parent.mem_id)
        parent = parent.parent
    owner = loose if parent is None else inside[parent.mem_id]
    inside.update(dict.fromkeys(passed, owner))
    return owner


def _is_open_graph(names: list[str]) -> bool:
    return any(name.startswith(("og:", "fb:", "twitter:", "article:", "product:")) for name in names)


def _value(node: LexborNode, said: dict[str, str | None], base: str) -> str:
    tag = node.tag or ""
    if content := said.get("content") or said.get(_VALUES.get(tag, "")):
        return clean(content)
    markup = node.inner_html or ""
    link = said.get(_LINKS.get(tag, "")) or said.get("resource")
    value = ElementText((resolve(link, base or None) or link) if link else clean_markup(markup))
    value.markup = markup
    return value
