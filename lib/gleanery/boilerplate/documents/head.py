"""Writes what a document says of itself as the head of a page."""

from html import escape


def head(title: str = "", author: str = "", date: str = "") -> str:
    metas = (
        f'<meta name={name} content="{escape(said)}">'
        for name, said in (("author", author), ("date", date))
        if said
    )
    return f"<!doctype html><title>{escape(title)}</title>{''.join(metas)}<body>"
