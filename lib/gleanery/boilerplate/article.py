"""What is kept of a page, put together from the blocks that a method chose."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from gleanery.boilerplate.byline import find_author, find_published
from gleanery.boilerplate.faults import LINK_INDEX, find_fault
from gleanery.boilerplate.letters import Array
from gleanery.boilerplate.parsed import BodyChoice, ParsedPage
from gleanery.boilerplate.roles import BODY, BOILERPLATE, COMMENT, ROLES, assign_roles
from gleanery.boilerplate.writing import write


class ArticleBlock(NamedTuple):
    position: int
    """Its place among all the page's blocks, from 0."""
    role: str
    """`headline`, `body`, `comment`, `related` or `supplemental`."""
    tag: str
    text: str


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

    def row(self) -> dict[str, object]:
        """Gives its row of the table `articles`: every field but `blocks`."""
        return {name: value for name, value in vars(self).items() if name != "blocks"}


def assemble(parsed: ParsedPage, choice: BodyChoice, produced_by: str) -> Article:
    document, title = parsed.outline.document, parsed.title.text
    blocks, roles = document.blocks, assign_roles(parsed, choice.body)
    reason = find_fault(parsed, roles == BODY)
    if reason not in (None, LINK_INDEX):
        roles[:], choice = BOILERPLATE, BodyChoice(choice.body)
    body = roles == BODY
    text, markdown = write(document, parsed.metadata.base, title, _places(body)) if body.any() else ("", "")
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
        published=find_published(parsed, body),
        produced_by=produced_by,
        blocks=tuple(
            ArticleBlock(index, ROLES[role], blocks[index].element.tag, blocks[index].text)
            for index, role in zip(_places(roles), roles[roles != BOILERPLATE].tolist(), strict=True)
        ),
    )


def _places(chosen: Array) -> list[int]:
    places: list[int] = chosen.nonzero()[0].tolist()
    return places
