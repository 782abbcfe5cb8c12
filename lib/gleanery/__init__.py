"""Turns the web and web archives into SQL tables.

The names below, and the extension points of `gleanery.pds`, are public. All else is private.
"""

from importlib import import_module
from typing import Any

# Imported on first use, so that the command line starts quickly.
_HOMES = {
    "Article": "gleanery.boilerplate.article",
    "GleaneryError": "gleanery.errors",
    "Page": "gleanery.page",
    "Wrapper": "gleanery.pds",
    "disambiguate": "gleanery.senses.span",
    "learn_wrapper": "gleanery.pds",
    "open_lake": "gleanery.lake.opened",
    "read_book": "gleanery.books",
    "read_facts": "gleanery.facts",
    "read_pages": "gleanery.archive",
    "strip_page": "gleanery.boilerplate",
    "train_topic": "gleanery.topic",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'gleanery' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
