"""All that is known of a page before its body is chosen."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from gleanery.boilerplate.comments import Comments, find_comments
from gleanery.boilerplate.forums import is_forum
from gleanery.boilerplate.letters import Array
from gleanery.boilerplate.metadata import read_linked_data, read_meta
from gleanery.boilerplate.outline import Outline
from gleanery.boilerplate.title import Title, find_title
from gleanery.page import Page
from gleanery.page.blocks import Document, read_document


@dataclass(frozen=True)
class Reading:
    page: Page
    outline: Outline
    meta: dict[str, str]
    linked_data: list[dict[str, Any]]
    title: Title
    is_forum: bool
    comments: Comments

    @classmethod
    def of(cls, page: Page, document: Document | None = None) -> "Reading":
        document = document or read_document(page, whole_menus=True)
        outline, meta, linked_data = Outline(document), read_meta(document), read_linked_data(document)
        title = find_title(outline, meta, page.url)
        forum = is_forum(outline, meta, linked_data, page.url)
        comments = Comments.none(outline) if forum else find_comments(outline, title.block)
        return cls(page, outline, meta, linked_data, title, forum, comments)


class Choice(NamedTuple):
    """What a method makes of a reading."""

    body: Array
    """Whether each block is body."""
    text: str | None = None
    """From a method that writes its own."""
    comments: str | None = None
