"""A parsed page, with all that is known of it before its body is chosen."""

from dataclasses import dataclass

import numpy as np

from gleanery.boilerplate.comments import Comments, find_comments
from gleanery.boilerplate.forums import is_forum
from gleanery.boilerplate.letters import Array
from gleanery.boilerplate.outline import Outline
from gleanery.boilerplate.reading import read
from gleanery.boilerplate.selectors import Matches, Selectors
from gleanery.boilerplate.title import Title, find_title
from gleanery.page import Page
from gleanery.page.metadata import Metadata


@dataclass(frozen=True)
class ParsedPage:
    page: Page
    outline: Outline
    metadata: Metadata
    title: Title
    is_forum: bool
    comments: Comments
    matches: Matches

    @classmethod
    def of(cls, page: Page, selectors: Selectors | None = None) -> "ParsedPage":
        document, matches = read(page, selectors)
        outline, metadata = Outline(document), Metadata(page, document.tree)
        title = find_title(outline, metadata, outline.inside(matches.drop))
        forum = is_forum(outline, metadata)
        comments = Comments.none(outline) if forum else find_comments(outline, title.block)
        return cls(page, outline, metadata, title, forum, comments, matches)

    @property
    def is_headline(self) -> Array:
        """Whether each block is the one that shows the title."""
        return np.asarray(
            np.arange(len(self.outline)) == (-1 if self.title.block is None else self.title.block)
        )
