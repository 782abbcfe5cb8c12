"""Candidates from the paper's PDS tree: for text, logs and PDFs, and wherever guiders are named."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, islice

from gleanery.page.tags import clean_markup
from gleanery.pds.delimiters import DelimitersTree
from gleanery.pds.guiders import MSYFM, HTMLTree, Lines, Shape
from gleanery.pds.learning.goal import Example, Goal, RuleCandidate
from gleanery.pds.search import Guider, Node, Oracle, SearchTask, beam_search, pds_search, token_value
from gleanery.pds.source import Source
from gleanery.pds.text import Value, fold
from gleanery_schemas.wrapper import TokenExtractor

_MOST_PLACES = 3
_MOST_PAGES = 3


def token_runs(source: Source, tree: DelimitersTree, example: Example) -> list[range]:
    """The tokens of each occurrence of an example; those between tags, or written just so, come first."""
    tokens, is_html = source.tokens(tree), source.is_html
    if example.place:
        return [run] if (run := tokens.covering(example.place.start, example.place.end)) else []
    is_tag = [is_html and "tag" in classes for classes in tokens.classes]
    texts = map(source.spelled.__getitem__, map(slice, tokens.starts, tokens.ends))
    shown = (clean_markup(text) if is_html and "&" in text else text for text in texts)
    pieces = ["" if tag else fold(text) for text, tag in zip(shown, is_tag, strict=True)]
    reached = list(accumulate(map(len, pieces), initial=0))
    starts = {at: index for index, at in enumerate(reached[:-1]) if pieces[index]}
    ends = {at: index + 1 for index, at in enumerate(reached[1:]) if pieces[index]}
    folded, runs = "".join(pieces), list[range]()
    for key in dict.fromkeys(
        (fold(example.text), example.text.replace("&", "&amp;").replace(" ", "").casefold())
    ):
        at = folded.find(key)
        while at >= 0 and len(runs) < 200:
            if at in starts and at + len(key) in ends:
                runs.append(range(starts[at], ends[at + len(key)]))
            at = folded.find(key, at + 1)

    def rank(run: range) -> tuple[bool, int]:
        tags_beside = is_tag[run.start - 1] + is_tag[run.stop]
        return token_value(tokens, run, is_html).text != example.text, -tags_beside

    return sorted(runs, key=rank)


def token_candidates(
    goal: Goal, tree: DelimitersTree, guiders: Sequence[Guider] | None
) -> Iterator[RuleCandidate]:
    """Yields the one result of the paper's search with `guiders`, or else those of a beam search."""
    main = goal.examples[0]
    is_html = goal.pages[main.page].is_html
    taught = list(dict.fromkeys(example.page for example in (*goal.examples, *goal.negatives)))
    others = [page for page in range(len(goal.pages)) if page not in taught and not guiders]
    order = taught + others[: max(_MOST_PAGES - len(taught), 0)]
    pages = [goal.pages[page].tokens(tree) for page in order]

    def on_pages(examples: Sequence[Example]) -> list[list[Value]]:
        return [[_as_written(goal.pages[n], tree, e) for e in examples if e.page == n] for n in order]

    examples, negatives = on_pages(goal.examples), on_pages(goal.negatives)
    for run in islice(token_runs(goal.pages[main.page], tree, main), 1 if guiders else _MOST_PLACES):
        root = Node.root(SearchTask(pages, run, examples, negatives, is_html))
        if guiders:
            nodes = [pds_search(root, Oracle(guiders))]
        else:
            nodes = beam_search(root, Oracle([MSYFM(), Shape(), HTMLTree() if is_html else Lines()]))
        for node in nodes:
            pds = node.pds
            extractor = TokenExtractor(kind="tokens", prefix=pds.prefix, suffix=pds.suffix, breaks=pds.breaks)
            values = [page.find(extractor, tree) for page in goal.pages]
            features = {"tokens": 1.0, "cost": 0.5 * (len(pds.prefix) + len(pds.suffix))}
            yield RuleCandidate([extractor], values, features)


def _as_written(source: Source, tree: DelimitersTree, example: Example) -> Value:
    runs = token_runs(source, tree, example)
    value = token_value(source.tokens(tree), runs[0], source.is_html) if runs else Value(example.text, -1, -1)
    return value if example.place else value._replace(start=-1, end=-1)
