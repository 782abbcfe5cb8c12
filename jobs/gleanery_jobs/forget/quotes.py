"""Sentences about a run quote values without saying of which page, so every such quote goes."""

import re
from functools import partial

import pyarrow as pa

from gleanery.crawl.columns import with_columns
from gleanery.lake.forgotten import Forgotten
from gleanery_jobs.forget.edits import Edit

_VALUE = r'"(?s:.{0,41}?)"'
_EXAMPLE = re.compile(rf', such as (?:{_VALUE}(?: became {_VALUE})?(?=\.?$)|".*)', re.M)
# The message of an exception, or of the learner, may hold anything.
_CAUSE = re.compile(r"(The commonest cause: )(?s:.*)|(It could not be relearned: ).*")
_URL = re.compile(r"\b[a-z][a-z0-9]*://\S+", re.I)
_GONE = "(erased)"


def without_quotes(forgotten: Forgotten, text: str) -> str:
    text = _CAUSE.sub(lambda found: (found[1] or found[2]) + _GONE, _EXAMPLE.sub("", text))
    return "\n".join(_before_url(forgotten, line) for line in text.split("\n"))


def unquoting(forgotten: Forgotten, *columns: str) -> Edit:
    """For columns of sentences, or of lists of them. A file of an earlier release may lack some."""

    def clean(said: str | list[str] | None) -> object:
        one = partial(without_quotes, forgotten)
        return list(map(one, said)) if isinstance(said, list) else said and one(said)

    def apply(rows: pa.Table) -> pa.Table:
        present = (name for name in columns if name in rows.column_names)
        return with_columns(rows, **{name: list(map(clean, rows[name].to_pylist())) for name in present})

    return Edit(columns, apply)


def _before_url(forgotten: Forgotten, line: str) -> str:
    """What follows a page's URL is about that page."""
    for found in _URL.finditer(line):
        if forgotten.has(found[0]) or forgotten.has(found[0].rstrip(".,:;)'\"")):
            return line[: found.start()] + _GONE
    return line
