"""From examples to a wrapper."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from gleanery.errors import GleaneryError, Rejected
from gleanery.page import JSON, Page
from gleanery.page.mend import whole_words
from gleanery.page.tags import clean, decode_entities
from gleanery.pds.currency import currency_beside
from gleanery.pds.delimiters import SHIPPED, DelimitersTree
from gleanery.pds.json_data import OPENS_AS_JSON
from gleanery.pds.learning.check import Checkup, check
from gleanery.pds.learning.clues import names_amount
from gleanery.pds.learning.field import Learner, Options
from gleanery.pds.learning.given import given_rule
from gleanery.pds.learning.goal import Example, Goal, RuleCandidate
from gleanery.pds.learning.index import SiteIndex
from gleanery.pds.learning.layout import arrange, arrange_json
from gleanery.pds.learning.memory import inferred_type, remembered, shown_order
from gleanery.pds.learning.scoring import weigh_against
from gleanery.pds.search import Guider
from gleanery.pds.source import Source
from gleanery.pds.text import fold
from gleanery.pds.wrapper import Wrapper
from gleanery_schemas.tables.extract import column_name, currency_column
from gleanery_schemas.wrapper import (
    FORMAT,
    Extractor,
    FieldHint,
    PageExamples,
    Place,
    WrapperField,
    WrapperFile,
)

MAX_PAGES = 20
# Unlabelled pages are read until they hold this many tags, or characters of plain text.
_ENOUGH_TAGS = 40_000
_ENOUGH_CHARACTERS = 400_000
_EXCERPT = 20_000


def teach(
    taught: Sequence[tuple[Source, PageExamples]],
    others: Iterable[Source] = (),
    hints: Mapping[str, FieldHint] | None = None,
    locale: str | None = None,
    tree: DelimitersTree | None = None,
) -> Wrapper:
    return teach_and_check(taught, others, hints, locale, tree).wrapper


def teach_and_check(
    taught: Sequence[tuple[Source, PageExamples]],
    others: Iterable[Source] = (),
    hints: Mapping[str, FieldHint] | None = None,
    locale: str | None = None,
    tree: DelimitersTree | None = None,
    guiders: Sequence[Guider] | None = None,
) -> Checkup:
    """Learns from the first of the `others`, and checks the wrapper on all of them."""
    hints = hints or {}
    served_as = taught[0][0].page.media_type
    if not (tree or guiders):
        taught, others = [(as_json(source), own) for source, own in taught], map(as_json, others)
    others = map(_excerpt, others)
    pages = with_others([_excerpt(*pair) for pair in taught], others)
    by_tokens = bool(tree or guiders) or pages[0].sort in ("text", "pdf")
    tree = tree or usual_tree(pages[0].sort)
    learner = Learner(SiteIndex(pages), tree, guiders, by_tokens)
    options = {
        goal.name: _as_given(goal, hint)
        if (hint := hints.get(goal.name)) and hint.is_rule
        else learner.options(goal)
        for goal in goals(pages, [e for _, e in taught], hints)
    }
    if not any(own.candidates for own in options.values()):
        faults = "\n".join(
            f"  {name}: {problem}" for name, own in options.items() for problem in own.problems
        )
        raise GleaneryError(f"No field could be learned.\n{faults}\nGive each example as its page shows it.")
    settle(list(options.values()))
    spec = assembled(pages, options, hints, locale, tree, [examples for _, examples in taught]).spec
    if served_as != JSON and spec.reads == "json":
        spec = spec.model_copy(update={"served_as": served_as})
    return check(Wrapper(spec), options, further(pages, others))


def further(pages: Sequence[Source], others: Iterable[Source]) -> Iterator[Source]:
    """Yields the pages that are left to check. One of broken JSON is among them, so that it is reported."""
    known = {page.text for page in pages}
    return (other for other in others if other.sort == pages[0].sort and other.text not in known)


def usual_tree(sort: str) -> DelimitersTree:
    return DelimitersTree.load("text" if sort == "json" else sort)


def as_json(source: Source) -> Source:
    """Gives a page that is JSON under another media type as JSON, and any other as it is."""
    if source.sort in ("html", "text") and OPENS_AS_JSON(source.text):
        page = replace(
            source.page, body=source.text.encode(), headers={**source.page.headers, "content-type": JSON}
        )
        with suppress(Rejected):
            (retyped := Source(page)).json_trees(None)
            return retyped
    return source


def _as_given(goal: Goal, hint: FieldHint) -> Options:
    if not (rule := given_rule(goal, hint)):
        return Options(goal, [], [f"{hint.css or hint.path} finds no text on these pages"])
    return Options(goal, [rule], [f"it misses {e.text!r}" for e in goal.examples if not e.is_in(rule.values)])


def _excerpt(source: Source, examples: PageExamples | None = None) -> Source:
    """Shortens a long text to its first lines and those around the examples."""
    sides = (examples.values, examples.negatives) if examples else ()
    given = [example for side in sides for own in side.values() for example in own]
    if source.sort != "text" or len(source.text) < 2 * _EXCERPT:
        return source
    places = {source.text.find(own) if isinstance(own, str) else -1 for own in given}
    if -1 in places:
        return source
    lines, end = [], 0
    for start, stop in [(0, _EXCERPT), *((place - 500, place + 500) for place in sorted(places))]:
        start = max(source.text.rfind("\n", 0, max(start, 0)) + 1, end)
        end = max(source.text.find("\n", stop) + 1 or len(source.text), end)
        lines.append(source.text[start:end])
    return Source(
        Page(source.page.url, "".join(lines).encode(), {"content-type": "text/plain; charset=utf-8"})
    )


def with_others(taught: list[Source], others: Iterable[Source]) -> list[Source]:
    """The taught pages, and as many different ones as learning can use."""
    pages, texts = list(taught), {page.text for page in taught}
    for other in islice(others, 10 * MAX_PAGES):
        if other.text not in texts and is_like(other, pages[0] if pages else other):
            pages.append(other)
            texts.add(other.text)
            size = sum(
                len(p.markup.tags) / _ENOUGH_TAGS if p.is_html else len(p.text) / _ENOUGH_CHARACTERS
                for p in pages
            )
            if len(pages) >= MAX_PAGES or (size > 1 and len(pages) > len(taught) + 1):
                break
    return pages


def is_like(page: Source, taught: Source) -> bool:
    """Tells whether a wrapper for one page can read the other."""
    if page.sort != "json" or taught.sort != "json":
        return page.is_html == taught.is_html and "json" not in (page.sort, taught.sort)
    try:
        return bool(page.json_trees(None))
    except Rejected:
        return False


def goals(
    pages: Sequence[Source], taught: Sequence[PageExamples], hints: Mapping[str, FieldHint]
) -> list[Goal]:
    made = []
    shown = (name for examples in taught for name, given in examples.values.items() if given)
    for name in dict.fromkeys((*shown, *(name for name, hint in hints.items() if hint.is_rule))):
        examples = [
            _example(pages, n, g, name) for n, own in enumerate(taught) for g in own.values.get(name, ())
        ]
        negatives = [
            _example(pages, n, g, name) for n, own in enumerate(taught) for g in own.negatives.get(name, ())
        ]
        examples = list(dict.fromkeys(examples))
        many = hints.get(name, FieldHint()).many
        if many is None and len({example.page for example in examples}) < len(examples):
            many = True
        made.append(Goal(name, pages, examples, negatives, many))
    return made


def _example(pages: Sequence[Source], number: int, given: str | Place, field: str) -> Example:
    page = pages[number]
    if isinstance(given, str):
        given = whole_words(given) if page.sort == "pdf" else given
        return Example(number, clean(decode_entities(given, True) if page.is_html else given))
    text = page.value(given.start, given.end).text
    written = decode_entities(page.text[given.start : given.end], True)
    if given.text and fold(given.text) not in (fold(text), fold(written)):
        return _example(pages, number, given.text, field)
    if not text:
        raise GleaneryError(f"{field}: nothing shows between the offsets {given.start} and {given.end}.")
    return Example(number, text, given)


def settle(options: list[Options]) -> None:
    """Sorts each field's candidates again, by their fit with the best of the other fields."""
    live = [own for own in options if own.candidates and "empty" in own.best.features]
    for _ in range(2):
        for own in live:
            others = [other.best for other in live if other is not own][:8]
            for candidate in own.candidates:
                weigh_against(candidate, others)
            own.candidates.sort(key=lambda candidate: -candidate.score)


def assembled(
    pages: Sequence[Source],
    options: Mapping[str, Options],
    hints: Mapping[str, FieldHint],
    locale: str | None,
    tree: DelimitersTree,
    examples: list[PageExamples],
) -> Wrapper:
    chosen = {name: _with_fallbacks(own) for name, own in options.items() if own.candidates}
    values = {
        name: [[v for v, _ in page.find_all(own, tree)] for page in pages] for name, own in chosen.items()
    }
    roles, repeating, layout = arrange_json(values, chosen, hints) or arrange(pages, values, hints)
    fields = {}
    for name, own in options.items():
        hint, problem = hints.get(name, FieldHint()), "; ".join(own.problems) or None
        if name not in chosen:
            fields[name] = WrapperField(type=hint.type or "text", problem=problem)
            continue
        echoes = [other.values for other in own.candidates if other.texts == own.best.texts][1:4]
        profile = remembered(pages, [values[name], *echoes], locale or pages[0].locale)
        kind = hint.type or inferred_type(name, profile, chosen[name])
        # Where the currency is a field of its own, that field has the column.
        is_bare = kind in ("integer", "decimal") and currency_column(name) not in map(column_name, options)
        if is_bare and not hint.type and _has_currency(pages, name, chosen[name][0], tree):
            kind = "money"
        texts = [value.text for page in values[name] for value in page]
        fields[name] = WrapperField(
            type=kind,
            role=roles[name],
            repeats=name in repeating or (roles[name] == "page" and bool(own.goal.many)),
            date_order=shown_order(texts, locale or pages[0].locale) if kind == "date" else None,
            confidence=own.confidence(),
            problem=problem,
            extractors=chosen[name],
            profile=profile,
        )
    is_shipped = tree.name in SHIPPED and tree is DelimitersTree.load(tree.name)
    uses_tree = any(extractor.kind == "tokens" for own in chosen.values() for extractor in own)
    kept_tree = (tree.name if is_shipped else tree.given) if uses_tree else None
    return Wrapper(
        WrapperFile(
            format=FORMAT,
            reads=pages[0].sort,
            locale=locale,
            tree=kept_tree,
            fields=fields,
            layout=layout,
            examples=examples,
        )
    )


def _has_currency(pages: Sequence[Source], name: str, rule: Extractor, tree: DelimitersTree) -> bool:
    """An object's currency is that of its amounts, and not of a count or a rating beside them."""
    is_declared = rule.kind in ("json", "json-ld") or bool(getattr(rule, "attribute", None))
    if is_declared and not names_amount(f"{name} {getattr(rule, 'path', '').rpartition('.')[2]}"):
        return False
    signs = [currency_beside(page, value, rule) for page in pages for value in page.find(rule, tree)[:5]]
    return sum(map(bool, signs)) >= 0.8 * max(len(signs), 1)


def _with_fallbacks(options: Options) -> list[Extractor]:
    """Adds rules that agree with the best wherever it finds something, and fill pages where it does not."""
    extractors, found = list(options.best.extractors), options.best.texts
    if len({tuple(page) for page in found if page}) < 2:
        return extractors
    for other in options.candidates[1:]:
        if _stands_in(other, options.best, found) and len(extractors) < 4:
            extractors += [extractor.model_copy(update={"fallback": True}) for extractor in other.extractors]
            found = [ours or theirs for ours, theirs in zip(found, other.texts, strict=True)]
    return extractors


def _stands_in(other: RuleCandidate, best: RuleCandidate, found: list[list[str]]) -> bool:
    """Tells whether `other` agrees with the best rule from other places, and fills pages that it misses."""
    pairs = list(zip(found, other.texts, strict=True))
    is_elsewhere = all(a != b for a, b in zip(best.values, other.values, strict=True) if a)
    agrees = all(ours == theirs for ours, theirs in pairs if ours)
    # A piece of some text agrees by chance too easily, and an empty page is better than a wrong value.
    is_piece = other.features.get("cut") or other.features.get("tokens")
    is_firm = not other.features.get("odd") and (
        not is_piece or len({tuple(own) for own in found if own}) > 3
    )
    return is_elsewhere and agrees and is_firm and any(theirs and not ours for ours, theirs in pairs)
