"""Learns wrappers from examples."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from gleanery.pds.delimiters import DelimitersTree
from gleanery.pds.guiders import named_guider
from gleanery.pds.learning.check import Checkup
from gleanery.pds.learning.examples import read_examples
from gleanery.pds.learning.pages import PageLike, unlabelled
from gleanery.pds.learning.teach import teach_and_check
from gleanery.pds.search import Guider
from gleanery.pds.wrapper import Wrapper


def learn_wrapper(
    examples: str | os.PathLike[str] | Sequence[Mapping[str, Any]] | Mapping[str, Any],
    pages: Iterable[PageLike] = (),
    *,
    guiders: Sequence[Guider | str] | None = None,
    tree: DelimitersTree | str | os.PathLike[str] | None = None,
) -> Wrapper:
    """Learn from an examples file, or from its content, in which a `page` may also be a `Page`.

    `pages` are unlabelled pages of the site, or paths to them. With `guiders` the paper's greedy search is
    run; with `tree` values are found among its tokens. A field that cannot be learned stays empty and has a
    `problem`; if none can, `GleaneryError` is raised. A field whose rule may be wrong has `warnings`.
    """
    return learn_and_check(examples, pages, guiders, tree).wrapper


def learn_and_check(
    examples: str | os.PathLike[str] | Sequence[Mapping[str, Any]] | Mapping[str, Any],
    pages: Iterable[PageLike],
    guiders: Sequence[Guider | str] | None = None,
    tree: DelimitersTree | str | os.PathLike[str] | None = None,
    urls: Sequence[str] = (),
    hints: Mapping[str, Mapping[str, str]] | None = None,
) -> Checkup:
    """Does what `learn_wrapper` does, on the pages that match `urls`, and tells what the check found."""
    pages = [pages] if isinstance(pages, str | os.PathLike) else pages
    among = pages if isinstance(pages, Sequence) else ()
    steering = [named_guider(guider) if isinstance(guider, str) else guider for guider in guiders or ()]
    if tree is not None and not isinstance(tree, DelimitersTree):
        tree = DelimitersTree.load(os.fspath(tree))
    file, taught = read_examples(examples, among, hints)
    return teach_and_check(taught, unlabelled(pages, urls), file.fields, file.locale, tree, steering or None)
