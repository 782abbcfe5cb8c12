"""A page's blocks coloured by role, as one HTML file that runs and loads nothing."""

from collections import Counter
from html import escape

from gleanery.boilerplate.parsed import ParsedPage
from gleanery.boilerplate.roles import ROLES
from gleanery.boilerplate.stripper import Stripper
from gleanery.page import Page

_HUES = {"headline": 270, "body": 140, "comment": 210, "related": 25, "supplemental": 50}
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_STYLE = """
:root { color-scheme: light dark }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.5rem; margin: 0 0 .5rem; overflow-wrap: anywhere }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 0 1rem; margin: 0 0 1rem }
dt, small { color: light-dark(#595959, #aaa) }
dd { margin: 0; overflow-wrap: anywhere }
nav { position: sticky; top: 0; background: Canvas; padding: .6rem 0;
      display: flex; flex-wrap: wrap; gap: .5rem }
label, li { background: hsl(var(--hue) 70% 50% / .14); border-left: 4px solid hsl(var(--hue) 60% 45%) }
label { padding: .2rem .7rem .2rem .4rem; cursor: pointer }
ol { list-style: none; padding: 0; margin: 0 }
li { display: grid; grid-template-columns: 11rem 1fr; gap: .5rem; padding: .25rem .6rem; margin: 2px 0 }
li > div { white-space: pre-wrap; overflow-wrap: anywhere }
li.headline > div { font-weight: 700 }
li > .code { font-family: ui-monospace, monospace; font-size: .85rem }
.boilerplate { background: none; border-left: 4px solid #8885 }
li.boilerplate { color: light-dark(#666, #999); font-size: .85rem; padding-block: 0 }
@media (max-width: 40rem) { li { grid-template-columns: 1fr; gap: 0 } }
"""


def explain(stripper: Stripper, page: Page) -> str:
    parsed = ParsedPage.of(page)
    article, blocks = stripper.strip(parsed), parsed.outline.document.blocks
    roles = dict.fromkeys(range(len(blocks)), ROLES[0]) | {
        block.position: block.role for block in article.blocks
    }
    counts = Counter(roles.values())
    facts = {
        "Page": article.url,
        "Has content": "yes" if article.has_content else f"no: {article.reason}",
        "Author": article.author,
        "Published": article.published,
        "Method": article.produced_by,
    }
    title = escape(article.title or "No title")
    return "\n".join(
        [
            '<!doctype html><html lang="en"><meta charset="utf-8">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            f'<meta name="viewport" content="width=device-width"><title>{title}</title><style>{_STYLE}',
            *(f".{role} {{ --hue: {hue} }}" for role, hue in _HUES.items()),
            *(f"body:has(#{role}:not(:checked)) li.{role} {{ display: none }}" for role in ROLES),
            f'</style><h1 dir="auto">{title}</h1><dl>',
            *(f"<dt>{name}<dd>{escape(str(value))}" for name, value in facts.items() if value),
            '</dl><nav aria-label="Roles to show">',
            *(
                f'<label class="{role}"><input type="checkbox" id="{role}" checked>'
                f" {role} {counts[role]}</label>"
                for role in (*_HUES, ROLES[0])
            ),
            "</nav><ol>",
            *(
                f'<li class="{roles[index]}"><small>{index} · {roles[index]} · {escape(block.tag)}'
                f"{' · hidden' * block.hidden}</small>"
                f'<div dir="auto" class="{"code" if block.preformatted else "text"}">'
                f"{escape(block.text)}</div>"
                for index, block in enumerate(blocks)
            ),
            "</ol></html>\n",
        ]
    )
