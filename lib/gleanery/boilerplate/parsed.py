"""A parsed page, with all that is known of it before its body is chosen."""

from dataclasses import dataclass
from typing import NamedTuple

from gleanery.boilerplate.comments import Comments, find_comments
from gleanery.boilerplate.forums import is_forum
from gleanery.boilerplate.letters import Array
from gleanery.boilerplate.outline import Outline
from gleanery.boilerplate.title import Title, find_title
from gleanery.page import Page
from gleanery.page.blocks import Document, read_document
from gleanery.page.metadata import Metadata


@dataclass(frozen=True)
class ParsedPage:
    page: Page
    outline: Outline
    metadata: Metadata
    title: Title
    is_forum: bool
    comments: Comments

    @classmethod
    def of(cls, page: Page, document: Document | None = None) -> "ParsedPage":
        document = document or read_document(page, whole_menus=True)
        outline, metadata = Outline(document), Metadata(page, document.tree)
        title, forum = find_title(outline, metadata), is_forum(outline, metadata)
        comments = Comments.none(outline) if forum else find_comments(outline, title.block)
        return cls(page, outline, metadata, title, forum, comments)


class BodyChoice(NamedTuple):
    """The blocks that a method chose as the body of a page."""

    body: Array
    """Whether each block is body."""
    text: str | None = None
    """The body's text, where the method writes its own."""
    comments: str | None = None
