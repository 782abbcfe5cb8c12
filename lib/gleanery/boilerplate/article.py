"""What is kept of a page, put together from the blocks that a method chose."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple, Self

from gleanery.boilerplate.authors import find_author
from gleanery.boilerplate.choice import BodyChoice
from gleanery.boilerplate.faults import LINK_INDEX
from gleanery.boilerplate.images import find_pictures
from gleanery.boilerplate.letters import Array
from gleanery.boilerplate.parsed import ParsedPage
from gleanery.boilerplate.published import find_published
from gleanery.boilerplate.roles import BODY, BOILERPLATE, COMMENT, ROLES, SUPPLEMENTAL, assign_roles
from gleanery.boilerplate.sections import Section, place_blocks
from gleanery.boilerplate.writing import write


class _BlockItems(NamedTuple):
    position: int
    """Its place among all the page's blocks, from 0."""
    role: str
    """`headline`, `body`, `comment`, `related` or `supplemental`."""
    tag: str
    text: str


class ArticleBlock(_BlockItems):
    """A row of `blocks`. It unpacks into four items; `section` and `anchor` are only attributes."""

    section: Section = ()
    """The headings above it, from the headline inwards. A heading is in its own section."""
    anchor: str | None = None
    """What follows `#` in a link to its section."""

    def placed(self, section: Section, anchor: str | None) -> Self:
        self.section, self.anchor = section, anchor
        return self


@dataclass(frozen=True)
class Article:
    """A page's main content. The fields are the columns of the table `articles`."""

    url: str
    has_content: bool
    reason: str | None
    title: str | None
    text: str
    markdown: str
    comments: str
    author: str | None
    published: date | None
    produced_by: str
    blocks: tuple[ArticleBlock, ...] = field(repr=False)
    """All of the page's blocks but the boilerplate."""
    selectors: tuple[str, ...] = ()
    """The user's selectors that matched something on the page."""

    def row(self) -> dict[str, object]:
        """Gives its row of the table `articles`: every field but `blocks`."""
        return {name: value for name, value in vars(self).items() if name != "blocks"}


def assemble(
    parsed: ParsedPage,
    choice: BodyChoice,
    produced_by: str,
    reason: str | None,
    images: bool,
    lists_blocks: bool,
) -> Article:
    """Makes the article. `reason` is why it has no content. The last rulings are added to `choice`."""
    document, title = parsed.outline.document, parsed.title.text
    blocks, roles = document.blocks, assign_roles(parsed, choice)
    if reason not in (None, LINK_INDEX):
        choice.drop(choice.body, f"the page has no content: {reason}")
        roles[:], choice.text, choice.comments = BOILERPLATE, None, None
    body = roles == BODY
    text = markdown = ""
    if chosen := _places(body):
        text, markdown = write(document, parsed.metadata.base, title, chosen)
        if images and (pictures := find_pictures(parsed, body, roles == SUPPLEMENTAL)):
            markdown = write(document, parsed.metadata.base, title, chosen, pictures)[1]
    comments = "\n".join([blocks[index].text for index in _places(roles == COMMENT)])
    return Article(
        url=parsed.page.url,
        has_content=reason is None,
        reason=reason,
        title=title or None,
        text=text if choice.text is None else choice.text,
        markdown=markdown,
        comments=comments if choice.comments is None else choice.comments,
        author=find_author(parsed, body),
        published=find_published(parsed, body, choice.is_manual),
        produced_by=produced_by,
        blocks=_blocks(parsed, roles) if lists_blocks else (),
        selectors=parsed.matches.selectors,
    )


def _blocks(parsed: ParsedPage, roles: Array) -> tuple[ArticleBlock, ...]:
    blocks, shown = parsed.outline.document.blocks, _places(roles)
    places = place_blocks(blocks, shown, (roles == BODY).tolist(), parsed.title.block)
    return tuple(
        ArticleBlock(index, ROLES[role], blocks[index].element.tag, blocks[index].text).placed(*place)
        for index, role, place in zip(shown, roles[shown].tolist(), places, strict=True)
    )


def _places(chosen: Array) -> list[int]:
    places: list[int] = chosen.nonzero()[0].tolist()
    return places
