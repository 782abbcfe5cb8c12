"""Reads a page as its reader sees it: the tree is put right, and then cut into blocks."""

from collections import defaultdict
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gleanery.boilerplate.reading import formulas, icons, listings, marks, panels
from gleanery.boilerplate.reading.assembly import assembled, place_streamed
from gleanery.boilerplate.selectors import Matches, Selectors
from gleanery.page import Page
from gleanery.page.blocks import Document, cut, is_hidden
from gleanery.page.parse import parse

# One search finds all that may need putting right. Each selector of the list is tried on every element.
_NOTABLE = (
    "[hidden],table,pre,code,math,mjx-container,template,script[type^=math],a[href*='#'],"
    "[style]:is([style*=none i],[style*=hidden i],[style*=through],[style*=pre],[style*=su]),"
    "[class*=line],[class*=math],span[class*=editsection],"
    r"img:is([alt*='\\'],[alt^='$'],[class*=tex],[class*=emoji],[src*=latex])"
)


class Reading(NamedTuple):
    document: Document
    matches: Matches


def read(page: Page, selectors: Selectors | None = None) -> Reading:
    """Parses a page and cuts it into blocks. Raises `Rejected` over the limits of `parse`."""
    tree = parse(page)
    found = _notable(tree)
    if found["template"]:
        tree = assembled(page, tree, found["template"])
        place_streamed(tree)
        found = _notable(tree)
    matches = Matches.of(tree, selectors or Selectors())
    hidden = panels.still_hidden(tree, [node for node in found["styled"] if is_hidden(node.attributes)])
    marks.remove_controls(found["a"], found["editsection"])
    icons.spell_out(found["img"], found["table"])
    formulas.rewrite(
        tree, found["script"], found["math"] + found["mjx-container"], found["img"], found["named"]
    )
    listings.rewrite(tree, found["pre"], found["code"] + found["styled"], found["line"])
    marks.strike(tree, found["styled"])
    marks.shift(tree, found["styled"])
    document = cut(
        tree,
        whole_menus=not matches.splits_menus,
        hidden=hidden - matches.keep.keys(),
        apart=matches.keep.keys(),
    )
    marks.mark_text(document)
    return Reading(document, matches)


def _notable(tree: LexborHTMLParser) -> defaultdict[str, list[LexborNode]]:
    """Sorts the notable elements by tag, and also by what their attributes suggest."""
    found = defaultdict[str, list[LexborNode]](list)
    # A node comes once for each selector that it matches.
    for node in {node.mem_id: node for node in tree.css(_NOTABLE)}.values():
        found[node.tag or ""].append(node)
        attributes = node.attributes
        if "style" in attributes or "hidden" in attributes:
            found["styled"].append(node)
        if name := attributes.get("class"):
            for word, kind in (("line", "line"), ("math", "named"), ("editsection", "editsection")):
                if word in name:
                    found[kind].append(node)
    return found
