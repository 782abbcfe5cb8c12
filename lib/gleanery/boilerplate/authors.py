"""Who wrote a page: the people whom it declares or names in its byline, and not its publisher."""

import re
from collections.abc import Callable, Iterable, Iterator
from html import unescape
from typing import Any

from selectolax.lexbor import LexborNode

from gleanery.boilerplate.align import squash
from gleanery.boilerplate.byline import byline_blocks, own_things
from gleanery.boilerplate.cues import Cue
from gleanery.boilerplate.letters import Array
from gleanery.boilerplate.names import BY, is_full_name, listed_names, names_in
from gleanery.boilerplate.nodes import ancestors, classes
from gleanery.boilerplate.parsed import ParsedPage
from gleanery.boilerplate.title import site_names
from gleanery.page.blocks import BREAK
from gleanery.page.json_ld import Thing

_METAS = ("author", "article:author", "citation_author", "dc.creator", "parsely-author", "byl")
_MORE_METAS = re.compile(r"[.:_-]authors?(?:[_:-]name)?$")
_LABELS = re.compile(r"written|author|verfasst|geschrieben|écrit|escrito|scritto", re.I)
_MARKED = (
    "[rel~=author],[itemprop~=author],[class*=author i],[class*=autor]:not([class*=autore]),"
    "[class*=byline i],a:is([href*='/profil'],[href*='/author'],[href*='/autor'])"
)
_NOT_OWN = re.compile(
    r"comment|related|sidebar|widget|teaser|caption|credit|photo|image|quote|\bnav|menu", re.I
)
_COMPANY = re.compile(
    r"\b(?:Ltd|Limited|Inc|LLC|GmbH|AG|KG|plc|e\. ?V|S\.A|Corp"
    r"|Newspapers|Verlag|Media|Publishing|Group|Stiftung|Foundation|Project)\b"
    r"|\.(?:com|org|net|[a-z]{2})$"
)
_NOBODY = re.compile(
    r"(?:\w*admin\w*|no author|unknown|anonymous|author|user|editor|staff|webmaster|guest|by|von)", re.I
)
_PICTURE = re.compile(r"\W*(?:\w+ )?(?:photo|foto|image|bild|picture|illustration|crédit|credit)", re.I)
_REACH = 12


def find_author(parsed: ParsedPage, body: Array) -> str | None:
    sites, own = site_names(parsed.metadata), {squash(parsed.metadata.meta.get("og:site_name", ""))}
    own |= {squash(_name(publisher)) for publisher in _publishers(parsed)}

    def first(texts: Iterable[str], read: Callable[[str], list[str]] = names_in) -> list[str]:
        named = ([name for name in read(text) if not _is_publisher(name, own, sites)] for text in texts)
        return next(filter(None, named), [])

    people, organisations = _linked_authors(parsed)
    declared = first(people, listed_names) or first(_meta_authors(parsed))
    if not (declared and is_full_name(declared[0]) and _is_shown(parsed, declared[0])):
        # What a page declares may be the account that posted it, or the same on all the site's pages.
        said = list(_after_by(parsed, body))
        shown = first(text for text in said if text[0].isupper()) or first(said)
        if not shown and not (declared and is_full_name(declared[0])):
            shown = first(_marked(parsed, body))
        if not declared or (shown and is_full_name(shown[0])):
            declared = shown
    return "; ".join(dict.fromkeys(declared or first(organisations))) or None


def _is_publisher(name: str, stated: set[str], other_names: set[str]) -> bool:
    """A site's address may be its owner's name, so only the site's stated name rules a full name out."""
    key = squash(name)
    if key in stated or _COMPANY.search(name) or _NOBODY.fullmatch(name):
        return True
    return not is_full_name(name) and any(
        key == other or (len(other) > 2 and key.startswith(other) and " " in name and "edakt" not in name)
        for other in other_names
    )


def _publishers(parsed: ParsedPage) -> Iterator[Thing]:
    """Yields the organisations that publish the page. A blog's publisher may be the person who writes it."""
    for thing in own_things(parsed):
        said = thing.get("publisher")
        if isinstance(said, dict) and "Organi" in (kind := str(said.get("@type"))) and "Person" not in kind:
            yield said


def _is_shown(parsed: ParsedPage, name: str) -> bool:
    surname = name.rpartition(" ")[2]
    return any(surname in text for text in parsed.outline.texts)


def _linked_authors(parsed: ParsedPage) -> tuple[list[str], list[str]]:
    """Gives for each object that has authors the names of its people, and those of its organisations."""
    known = {key: thing for thing in parsed.metadata.linked_data if isinstance(key := thing.get("@id"), str)}
    people, organisations = list[str](), list[str]()
    for thing in own_things(parsed):
        said = thing.get("author")
        authors = [_resolved(author, known) for author in (said if isinstance(said, list) else [said])]
        publisher = _name(_resolved(thing.get("publisher"), known))
        kinds = [(str(author.get("@type")), _name(author)) for author in authors]
        names = [
            name for kind, name in kinds if name != publisher or "Organi" not in kind or "Person" in kind
        ]
        has_person = any("Organi" not in kind or "Person" in kind for kind, _ in kinds)
        (people if has_person else organisations).append("; ".join(names))
    return people, organisations


def _resolved(author: Any, known: dict[str, Thing]) -> Thing:
    if isinstance(author, dict):
        return known.get(str(author.get("@id")), {}) | author
    return {"name": author}


def _name(author: Thing) -> str:
    parts = author.get("name") or [author.get("givenName"), author.get("familyName")]
    glue = "; " if author.get("name") else " "
    name = glue.join(
        part for part in (parts if isinstance(parts, list) else [parts]) if isinstance(part, str)
    )
    # JSON may escape half of a surrogate pair, which no table can store.
    return unescape(name).encode(errors="replace").decode()


def _meta_authors(parsed: ParsedPage) -> Iterator[str]:
    meta = parsed.metadata.meta
    for name in [*filter(meta.get, _METAS), *filter(_MORE_METAS.search, meta)]:
        yield "; ".join(content for own, content in parsed.metadata.contents(name) if own == name)
    if _LABELS.search(meta.get("twitter:label1", "")):
        yield meta.get("twitter:data1", "")


def _after_by(parsed: ParsedPage, body: Array) -> Iterator[str]:
    """Yields what follows `By` in the lines around the text."""
    outline = parsed.outline
    for index in byline_blocks(parsed, body):
        if outline.cues[outline.owners[index]] & Cue.CAPTION or _PICTURE.match(outline.texts[index]):
            continue
        if not (found := BY.search(line := _line(parsed, index))):
            continue
        rest = line[found.end() :].strip()
        if not rest and index + 1 < len(outline):
            rest = _line(parsed, index + 1)
        is_sentence = outline.texts[index].endswith((".", "!", "?")) and (body[index] or len(rest) > 40)
        is_nickname = line[found.end() - 1 : found.end()] == "\t" or re.match(r"\S+\s(?:on|am)\s", rest)
        if (
            rest
            and not is_sentence
            and (rest[:1].isupper() or (is_nickname and not body[index]))
            and not (outline.headings[index] and len(rest) > 40)
        ):
            yield rest


def _line(parsed: ParsedPage, index: int) -> str:
    """Gives a block's text with a tab wherever an inline element starts or ends."""
    document = parsed.outline.document
    pieces = document.pieces[slice(*document.piece_range(index))]
    return "\t".join(filter(None, (" ".join(piece.replace(BREAK, "|").split()) for piece in pieces)))


def _marked_nodes(parsed: ParsedPage, places: list[int]) -> list[LexborNode]:
    """Searches only the innermost element that holds all these blocks."""
    outline = parsed.outline
    if not places:
        return []
    around = outline.document.blocks[min(places)].element
    while around.parent and around.end <= max(places):
        around = around.parent
    return around.node.css(f":is({_MARKED})")[:60]


def _marked(parsed: ParsedPage, body: Array) -> Iterator[str]:
    """Yields the text of the innermost elements that are marked as an author's, near the text."""
    outline, story = parsed.outline, body.nonzero()[0]
    if not len(story):
        return
    top = int(story[0]) if parsed.title.block is None else min(parsed.title.block, int(story[0]))
    near = [
        *range(top, min(story[0] + 3, top + 3 * _REACH)),
        *range(top - 3, top),
        *range(story[-1] - 2, story[-1] + _REACH),
    ]
    places = [at for at in near if 0 <= at < len(outline) and not parsed.comments.section[at]]
    lines = [outline.texts[at] for at in places if at != parsed.title.block]
    found = []
    for node in _marked_nodes(parsed, places):
        text = "\t".join(filter(None, map(str.strip, node.text(separator="\t").split("\t"))))[:300]
        opening = " ".join(text.partition("\t")[0].split())[:30]
        place = (
            next((at for at, line in enumerate(lines) if opening in line[:200]), None) if opening else None
        )
        if (
            place is None
            or any(inner.mem_id != node.mem_id for inner in node.css(_MARKED))
            or node.tag == "body"
        ):
            continue
        is_link = (node.tag == "a" and " " not in text) or "name" in classes(node)
        names = names_in(text)
        if (
            names
            and (is_link or is_full_name(names[0]))
            and not any(_NOT_OWN.search(classes(own)) for own in (node, *ancestors(node, 2)))
        ):
            found.append((place, text))
    for place, _ in sorted(found):
        yield "; ".join(name for own, text in found if own == place for name in names_in(text))
