"""Give each block its role. A method chooses the body; rules sort the rest."""

import re

import numpy as np

from gleanery.boilerplate.choice import BodyChoice
from gleanery.boilerplate.comments import unmarked_remarks
from gleanery.boilerplate.cues import Cue
from gleanery.boilerplate.letters import Array
from gleanery.boilerplate.parsed import ParsedPage

ROLES = ("boilerplate", "headline", "body", "comment", "related", "supplemental")
BOILERPLATE, HEADLINE, BODY, COMMENT, RELATED, SUPPLEMENTAL = range(len(ROLES))

_RELATED_HEADING = re.compile(
    r"related|similar|recommended|see also|further reading|read (?:more|next|also)"
    r"|more (?:on|from|like|stories)"
    r"|you (?:may|might) (?:also|like|be)|also read|mehr zum thema|ähnliche|weitere (?:artikel|beiträge)"
    r"|lesen sie|auch interessant|das könnte|[àa] lire|lire aussi|sur le même|articles? (?:similaires|liés)"
    r"|te puede interesar|(?:noticias|artículos) relacionad|leggi anche"
    r"|(?:zobacz|czytaj) (?:też|także|również)|читайте также|по теме|相关|関連",
    re.I,
)
_NEAR = 3


def assign_roles(parsed: ParsedPage, choice: BodyChoice) -> Array:
    outline, headline = parsed.outline, parsed.title.block
    choice.overrule(parsed.is_headline, False, "it shows the page's title")
    body = choice.body
    roles = np.full(len(outline), BOILERPLATE)
    # A class on a wrapper of the whole story, such as `author-ann`, says nothing of its parts.
    part_cues = outline.cues * (outline.totals(outline.sizes * body) <= 0.5 * (outline.sizes @ body))

    def inside(cues: int) -> Array:
        return outline.within((part_cues & cues).nonzero()[0])

    shown = ~outline.hidden & ~inside(Cue.CHROME | Cue.CONSENT | Cue.FORM) & ~parsed.comments.section
    story = body.nonzero()[0]
    if len(story):
        near = np.zeros(len(outline), bool)
        start = story[0] if headline is None else min(story[0], headline)
        near[max(start - _NEAR, 0) : story[-1] + _NEAR + 1] = True
        beside = inside(Cue.CAPTION | Cue.BYLINE | Cue.DATE) | (
            inside(Cue.BOX) & (outline.link_density < 0.5)
        )
        # What stands between the headline and the story is its standfirst, byline or date.
        beside[start : story[0]] |= outline.link_density[start : story[0]] < 0.5
        roles[near & beside & shown & ~inside(Cue.PROMOTION)] = SUPPLEMENTAL
    roles[shown & (inside(Cue.RELATED) | _under_related_headings(parsed))] = RELATED
    if parsed.comments.remarks.any():
        roles[parsed.comments.remarks] = COMMENT
    elif len(story) and not parsed.is_forum:
        roles[unmarked_remarks(outline, body) & shown & (roles != RELATED)] = COMMENT
    roles[outline.inside(parsed.matches.drop)] = BOILERPLATE
    roles[body] = BODY
    if headline is not None:
        roles[headline] = HEADLINE
    return roles


def _under_related_headings(parsed: ParsedPage) -> Array:
    outline = parsed.outline
    related, blocks = np.zeros(len(outline), bool), outline.document.blocks
    end = 0
    for index in ((outline.sizes < 50) & (outline.link_density < 0.1)).nonzero()[0].tolist():
        if index >= end and _RELATED_HEADING.match(outline.texts[index]):
            element = blocks[index].element
            while element.parent and element.end - index < 2:
                element = element.parent
            end = element.end
            if element.first < index:
                end = index + 1
                while end < element.end and outline.link_density[end] > 0.5:
                    end += 1
            related[index:end] = end > index + 1
    return related
