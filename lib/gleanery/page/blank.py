"""Tell an answer that says nothing about its page from a page."""

import json
import re

from gleanery.page import HTML, Page

_LONGEST = 2048
_FRAME = re.compile(
    rb"(?:\s|\xef\xbb\xbf|<(?:!doctype|/?(?:html|head|body|title|div|p|br)|meta charset)\b[^>]*>)*+", re.I
)
_OF_AN_ERROR = {"message", "detail", "code"}


def is_blank(page: Page) -> bool:
    """Whether the body is empty, or only the frame of a page, or an error message in JSON."""
    if len(page.body) > _LONGEST:
        return False
    if _FRAME.fullmatch(page.body):
        return True
    try:
        said = json.loads(page.body)
    except (ValueError, RecursionError):
        return False
    is_error = isinstance(said, dict) and bool(
        said.get("error") or said.get("errors") or said.keys() <= _OF_AN_ERROR
    )
    return is_error or page.media_type == HTML
