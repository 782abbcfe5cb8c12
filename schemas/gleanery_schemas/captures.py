"""What kinds of capture there are, for the code that reads pages and for SQL alike."""

HTML, PDF, TEXT = "text/html", "application/pdf", "text/plain"
MARKDOWN = ("text/markdown", "text/x-markdown")
DOCUMENTS = (PDF, TEXT, *MARKDOWN)
JSON = "application/json"

_WHOLE, _UNCHANGED = (200, 203), 304
GONE = (404, 410)
GONE_SQL = f"(status IN {GONE} OR (status IN (301, 308) AND redirects_to IS NOT NULL))"
"""Whether a row of `pages` says that its URL has no page any more."""
GOOD_SQL = f"(status IN {_WHOLE} OR (status = {_UNCHANGED} AND revisit))"
"""`is_good`, for a row of `pages`."""


def is_good(status: int | None, has_body: bool) -> bool:
    """Whether the server gave the page itself, or said that a body which we have has not changed."""
    return status in _WHOLE or (status == _UNCHANGED and has_body)
