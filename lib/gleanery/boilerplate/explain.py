"""Shows which blocks of a page were kept and why, as one HTML file that runs and loads nothing."""

from collections import Counter
from collections.abc import Iterator
from html import escape

from gleanery.boilerplate.choice import BodyChoice
from gleanery.boilerplate.roles import ROLES
from gleanery.boilerplate.stripper import Stripped, Stripper
from gleanery.page import Page

_LEGEND = {
    "headline": (270, "kept as the title"),
    "body": (140, "kept as the text"),
    "comment": (210, "kept apart, in comments"),
    "supplemental": (50, "captions and bylines, only in blocks"),
    "related": (25, "teasers, only in blocks"),
    "boilerplate": (0, "left out"),
}
_KEPT = ("headline", "body")
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_STYLE = """
:root { color-scheme: light dark }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 70rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.5rem; margin: 0 0 .5rem; overflow-wrap: anywhere }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 0 1rem; margin: 0 0 1rem }
dt, small { color: light-dark(#595959, #aaa) }
dd { margin: 0; overflow-wrap: anywhere }
nav { position: sticky; top: 0; background: Canvas; padding: .6rem 0; border-bottom: 1px solid #8885;
      display: grid; grid-template-columns: repeat(auto-fill, minmax(21rem, 1fr)); gap: .25rem }
label, li { border-left: 5px solid hsl(var(--hue) 60% 45%) }
label { padding: .1rem .5rem; cursor: pointer }
ol { list-style: none; padding: 0; margin: .5rem 0 }
li { display: grid; grid-template-columns: 1fr 19rem; gap: 1rem; padding: .15rem .6rem; margin: 2px 0;
     color: light-dark(#595959, #aaa); font-size: .85rem; scroll-margin-top: 7rem }
li > div { white-space: pre-wrap; overflow-wrap: anywhere }
li small { font-size: .8rem; overflow-wrap: anywhere }
.headline, .body { background: hsl(var(--hue) 70% 50% / .16) }
li.headline, li.body { color: CanvasText; font-size: 1rem; padding-block: .35rem }
li.headline > div, .heading { font-weight: 700 }
.code { font-family: ui-monospace, monospace; font-size: .85rem }
.boilerplate { border-left-color: #8885 }
@media (max-width: 44rem) { li { grid-template-columns: 1fr; gap: 0 } nav { position: static } }
"""


def explain(stripper: Stripper, page: Page) -> tuple[str, tuple[str, ...]]:
    """Gives the explanation, and the selectors that matched."""
    stripped = stripper.strip(page)
    article, outline = stripped.article, stripped.parsed.outline
    roles = [ROLES[0]] * len(outline)
    for block in article.blocks:
        roles[block.position] = block.role
    counts, kept = Counter(roles), [index for index, role in enumerate(roles) if role in _KEPT]
    words = [len(text.split()) for text in outline.texts]
    facts = {
        "Page": article.url,
        "Has content": "yes" if article.has_content else f"no: {article.reason}",
        "Author": article.author,
        "Published": article.published,
        "Method": article.produced_by,
        "Selectors": ", ".join(article.selectors),
        "Kept": f"{len(kept):,} of {len(roles):,} blocks, "
        f"{sum(words[at] for at in kept):,} of {sum(words):,} words",
    }
    title = escape(article.title or "No title")
    lines = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f'<meta name="viewport" content="width=device-width"><title>{title}</title><style>{_STYLE}',
        *(f".{role} {{ --hue: {hue} }}" for role, (hue, _) in _LEGEND.items()),
        *(f"body:has(#{role}:not(:checked)) li.{role} {{ display: none }}" for role in ROLES),
        f'</style><h1 dir="auto">{title}</h1><dl>',
        *(f"<dt>{name}<dd>{escape(str(value))}" for name, value in facts.items() if value),
        "</dl>",
        *(f'<p><a href="#block-{first}">Go to where the kept text starts</a>' for first in kept[:1]),
        '<nav aria-label="Legend, and roles to show">',
        *(
            f'<label class="{role}"><input type="checkbox" id="{role}" checked>'
            f" {role} {counts[role]} <small>{meaning}</small></label>"
            for role, (_, meaning) in _LEGEND.items()
        ),
        "</nav><ol>",
        *_rows(stripped, roles),
        "</ol></html>\n",
    ]
    return "\n".join(lines), article.selectors


def _rows(stripped: Stripped, roles: list[str]) -> Iterator[str]:
    outline = stripped.parsed.outline
    reasons = _reasons(stripped.choice, stripped.article.produced_by.partition(":")[0])
    for index, (block, role) in enumerate(zip(outline.document.blocks, roles, strict=True)):
        look = "code" if block.preformatted else "heading" if outline.headings[index] else "text"
        verdict = "kept" if role in _KEPT else "kept apart" if role == "comment" else "dropped"
        reason = "it is a reader's comment" if role == "comment" else reasons[index]
        yield (
            f'<li class="{role}" id="block-{index}"><div dir="auto" class="{look}">{escape(block.text)}</div>'
            f"<small><b>{verdict}</b>: {escape(reason)}<br>"
            f"{index} · {role} · {escape(block.tag)}{' · hidden' * block.hidden}</small>"
        )


def _reasons(choice: BodyChoice, method: str) -> list[str]:
    """Gives for each block the last rule that decided on it, and what the method said."""
    if choice.scores is None:
        said = [""] * len(choice.body)
        reasons = [f"the method {method} {'chose' if kept else 'did not choose'} it" for kept in choice.body]
    else:
        signs = ("<", "≥")
        reasons = [
            f"score {own:.3f} {signs[own >= choice.cut]} cut {choice.cut:.3f}"
            for own in choice.scores.tolist()
        ]
        said = [f" ({reason})" for reason in reasons]
    for rule, blocks in choice.rulings:
        for index in blocks.nonzero()[0].tolist():
            reasons[index] = rule + said[index]
    return reasons
