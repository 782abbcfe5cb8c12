"""Altered copies of a labelled article. Labelled sets favour long stories in tidy pages; the web does not."""

import re
from collections import defaultdict
from collections.abc import Iterator
from html import escape

import numpy as np

from gleanery.boilerplate.labels import Labels, weigh
from gleanery.boilerplate.letters import Array
from gleanery.boilerplate.outline import Outline
from gleanery.boilerplate.parsed import ParsedPage
from gleanery.boilerplate.reading import read
from gleanery.page import Page
from gleanery.page.blocks import Document, Element

_SIZES = ((4000, 8000), (1500, 4000), (600, 1500), (100, 600))
_MARK = re.compile(r"gleanery-insertion-(\d+);")
_NAMING = re.compile(r' (?:class|id)="[^"]*"')
_REMARKS = (
    "<div><div><b>{name}</b> {day}</div><p>{text}</p><div><a href=#>{word}</a></div></div>",
    "<div><div>{day}</div><div>{text}</div><div>~{name}</div></div>",
    "<table><tr><td><a href=#>{name}</a><td>{day}<tr><td colspan=2>{text}</table>",
)
_LINK = "<div><a href=#>{words}</a></div>"
_TEASERS = (
    _LINK,
    "<li><a href=#>{words}</a></li>",
    "<li><a href=#>{words}</a> {day}</li>",
    "<div><h3><a href=#>{words}</a></h3><p>{text}</p></div>",
    "<dl><dt>{day} <a href=#>{words}</a><dd>{text}</dl>",
    "<div><a href=#>{words}</a><br>{text} <a href=#>{word}</a></div>",
)


def vary(
    parsed: ParsedPage, labels: Labels, random: np.random.Generator
) -> Iterator[tuple[ParsedPage, Labels]]:
    """Yields ever shorter copies. Some gain teasers or remarks, or come in parts; some are indexes."""
    outline, is_body = parsed.outline, labels.body > 0.5
    donors = [text for text, chosen in zip(outline.texts, is_body, strict=True) if chosen and len(text) > 80]
    if labels.kind not in (None, "article") or len(donors) < 3:
        return
    for bounds in _SIZES:
        gone = _middle(outline, is_body, random.uniform(*bounds), random)
        if not gone.any() and bounds != _SIZES[1]:
            continue
        draft = _Draft(read(parsed.page).document, donors, random)
        story = np.flatnonzero(is_body & ~gone)
        is_index = bounds == _SIZES[-1] and random.random() < 0.25
        if is_index:
            draft.list_teasers(story)
            gone[story[0] + 1 : story[-1] + 1] = True
        elif random.random() < 0.4:
            draft.graft(story)
        if not is_index and random.random() < 0.35:
            draft.split(story)
        if random.random() < 0.3:
            runs = random.random(len(outline) // 4 + 1) < random.uniform(0.7, 1)
            gone |= ~is_body & (labels.weights > 0) & runs.repeat(4)[: len(outline)]
        stays = ~outline.within(draft.remove(np.flatnonzero(outline.totals(~gone) == 0)))
        html = _NAMING.sub("", draft.html()) if random.random() < 0.15 else draft.html()
        variant = ParsedPage.of(Page.from_html(html, parsed.page.url))
        yield variant, _carried(labels, outline, stays, variant, is_index)


def _middle(outline: Outline, is_body: Array, size: float, random: np.random.Generator) -> Array:
    """The blocks that must go for the body to have this size."""
    passed = (outline.sizes * is_body).cumsum()
    opening = size * random.uniform(0.5, 1)
    middle = (passed - outline.sizes > opening) & (passed < passed[-1] - (size - opening))
    return np.asarray(middle & (passed[-1] > 1.5 * size))


def _carried(labels: Labels, outline: Outline, stays: Array, variant: ParsedPage, is_index: bool) -> Labels:
    """A block keeps the label of its text. New text is body only in an index."""
    by_text = defaultdict[str, list[tuple[float, bool]]](list)
    for index in np.flatnonzero(stays)[::-1]:
        by_text[outline.texts[index]].append((labels.body[index], labels.weights[index] > 0))
    carried = [
        by_text[text].pop() if by_text[text] else (float(is_index), True) for text in variant.outline.texts
    ]
    body, known = np.array(carried).T
    return labels._replace(
        kind="listing" if is_index else labels.kind, body=body, weights=weigh(variant, body) * known
    )


class _Draft:
    """A page being altered. Markup is put in as text and parsed again, so that it may close elements too."""

    def __init__(self, document: Document, donors: list[str], random: np.random.Generator) -> None:
        self._document, self._donors, self._random = document, donors, random
        self._insertions: list[str] = []

    def html(self) -> str:
        return _MARK.sub(lambda mark: self._insertions[int(mark[1])], self._document.tree.html or "")

    def remove(self, elements: Array) -> list[int]:
        removed, end = [], 0
        for index in elements.tolist():
            if (element := self._document.elements[index]).first >= end:
                element.node.decompose(recursive=False)
                removed.append(index)
                end = element.end
        return removed

    def graft(self, story: Array) -> None:
        """Adds a run of remarks or teasers outside the story's container."""
        random, around = self._random, self._container(story)
        while around.parent and around.parent.parent and random.random() < 0.6:
            around = around.parent
        if around.parent and random.random() < 0.5:
            around.node.insert_after(self._marked(self._run(_REMARKS)))
        elif around.parent:
            insert = around.node.insert_before if random.random() < 0.3 else around.node.insert_after
            insert(self._marked(self._run(_TEASERS)))

    def list_teasers(self, story: Array) -> None:
        first = self._document.blocks[story[0]]
        beside = first.element.node if first.element.end - first.element.first == 1 else first.first_node
        beside.insert_after(self._marked(self._run(_TEASERS)))

    def split(self, story: Array) -> None:
        """Links to something else interrupt the story, which may go on in a container like its own."""
        parts = [self._document.blocks[index].element for index in story[1:]]
        if not (parts := [part for part in parts if part.tag == "p"]):
            return
        for part in (parts[at] for at in self._random.integers(len(parts), size=3)):
            closing, opening, around = "", "", part.parent
            for _ in range(self._random.integers(4)):
                if around and around.tag in ("div", "section"):
                    closing += f"</{around.tag}>"
                    opening = (
                        f'<{around.tag} class="{escape(around.node.attrs.get("class") or "")}">{opening}'
                    )
                    around = around.parent
            links = "".join(self._entry(_LINK) for _ in range(self._random.integers(4)))
            part.node.insert_before(self._marked(f"{closing}<div>{links}</div>{opening}"))

    def _run(self, shapes: tuple[str, ...]) -> str:
        shape = shapes[self._random.integers(len(shapes))]
        tag = "ul" if shape.startswith("<li>") else "div"
        return f"<{tag}>{''.join(self._entry(shape) for _ in range(self._random.integers(4, 25)))}</{tag}>"

    def _container(self, story: Array) -> Element:
        around = self._document.blocks[int(story[0])].element
        while around.parent and around.end <= story[-1]:
            around = around.parent
        return around

    def _entry(self, shape: str) -> str:
        random, donors = self._random, self._donors
        words = escape(donors[random.integers(len(donors))]).split()
        day = f"{random.integers(1, 29)}.{random.integers(1, 13):02}.20{random.integers(5, 26):02} 10:45"
        return shape.format(
            name=words[len(words) // 2].title(),
            day=day,
            word=words[0].upper(),
            words=" ".join(words[-8:]).capitalize().rstrip("."),
            # One word short at least, or it would take the label of the paragraph that it is from.
            text=" ".join(words[:-1][: random.integers(8, 70)]).rstrip(".,") + ".",
        )

    def _marked(self, markup: str) -> str:
        self._insertions.append(markup)
        return f"gleanery-insertion-{len(self._insertions) - 1};"
