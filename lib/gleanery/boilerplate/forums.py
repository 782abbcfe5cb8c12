"""Tell a forum, where replies are the body, from a page with comments."""

import re

from gleanery.boilerplate.outline import Outline
from gleanery.page.metadata import Metadata

_TYPES = re.compile("DiscussionForumPosting|QAPage")
_SOFTWARE = re.compile(r"discourse|vbulletin|phpbb|xenforo|mybb|nodebb|flarum|vanilla|discuz|woltlab", re.I)
_ADDRESS = re.compile(
    r"//(?:www\.)?(?:[^/.]*(?:forums?|foros?)|community|discuss\w*|boards?|answers|bbs)\."
    r"|/(?:\w+-)?(?:forums?|foros?|threads?|discussions?)/|/(?:topic|questions)/\d|/r/\w+/comments/"
    r"|(?:view|show)(?:topic|thread)|/item\?id=",
    re.I,
)
_BODY_CLASS = re.compile(r"(?<![a-z])(?:forum|bbpress|phpbb|ipsapp|page-topic|question-page)", re.I)


def is_forum(outline: Outline, metadata: Metadata) -> bool:
    """Tells whether the page is a forum's, by its declared type, its software or its address."""
    return bool(
        any(_TYPES.search(str(thing.get("@type"))) for thing in metadata.linked_data)
        or _SOFTWARE.search(metadata.meta.get("generator", ""))
        or _ADDRESS.search(metadata.address[:500])
        or _BODY_CLASS.search(outline.name(0))
    )
