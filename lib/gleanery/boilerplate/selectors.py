"""The user's last word on a page: CSS selectors for what to keep and what to drop."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Self

from selectolax.lexbor import LexborHTMLParser

from gleanery.boilerplate.choice import BodyChoice
from gleanery.boilerplate.nodes import ancestors, remove
from gleanery.boilerplate.outline import Outline
from gleanery.errors import UsageError
from gleanery.page.blocks import BLOCK_TAGS
from gleanery.page.urls import url_pattern

_compiled = cache(url_pattern)


class Selectors(NamedTuple):
    keep: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()


class Site(NamedTuple):
    """The selectors for the pages whose URLs match one of the patterns."""

    urls: tuple[str, ...]
    selectors: Selectors


def everywhere(keep: Iterable[str], drop: Iterable[str]) -> list[Site]:
    """Gives the sites for selectors that hold on every page. Raises `UsageError` for an invalid one."""
    selectors = Selectors(tuple(keep), tuple(drop))
    if not any(selectors):
        return []
    from gleanery_schemas.harvest.strip import check_selector

    for name, own in selectors._asdict().items():
        for selector in own:
            try:
                check_selector(selector)
            except ValueError as error:
                raise UsageError(f"--{name}: {error}.") from None
    return [Site(("*",), selectors)]


def selectors_for(sites: Iterable[Site], url: str) -> Selectors:
    """Gives the selectors of all the sites that match a URL."""
    own = [site.selectors for site in sites if _compiled(site.urls).match(url)]
    return Selectors(tuple(s for keep, _ in own for s in keep), tuple(s for _, drop in own for s in drop))


@dataclass(frozen=True)
class Matches:
    """The elements that selectors matched on one page. Each `mem_id` has the selector that matched it."""

    keep: dict[int, str]
    drop: dict[int, str]
    selectors: tuple[str, ...]
    """Those that matched anything."""
    splits_menus: bool
    """Whether a match may lie inside a menu, which then cannot be one block."""

    @classmethod
    def of(cls, tree: LexborHTMLParser, selectors: Selectors) -> Self:
        """Finds the matches. What is dropped from inside a block is taken out of the tree at once."""
        found = {selector: tree.css(selector) for selector in (*selectors.keep, *selectors.drop)}
        keep = {node.mem_id: selector for selector in selectors.keep for node in found[selector]}
        drop, in_list = {}, False
        for selector in selectors.drop:
            for node in found[selector]:
                around = {ancestor.tag for ancestor in ancestors(node, 8)}
                if node.tag in BLOCK_TAGS and "pre" not in around:
                    drop[node.mem_id], in_list = selector, in_list or "ul" in around
                elif node.parent is not None:
                    remove(node)
        return cls(keep, drop, tuple(filter(found.__getitem__, found)), bool(keep) or in_list)


def apply_selectors(matches: Matches, outline: Outline, choice: BodyChoice) -> None:
    """Makes the body all that `keep` shows, if it matched, and then takes out what `drop` matched."""
    if matches.keep:
        choice.overrule(~choice.body, False, "it is outside what `keep` selects")
    for name, matched in (("keep", matches.keep), ("drop", matches.drop)):
        for selector in dict.fromkeys(matched.values()):
            blocks = outline.inside({node for node, own in matched.items() if own == selector})
            choice.overrule(blocks, name == "keep", f"the selector {name}: {selector}")
            choice.text = None
        if matched and name == "keep":
            choice.drop(outline.hidden, "it is hidden")
