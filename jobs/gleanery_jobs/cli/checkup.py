"""What `learn` and `repair` print: the rules, what they find, and where they may be wrong."""

from collections.abc import Iterator

from gleanery.explain.queries import counted
from gleanery.pds.learning.check import MAX_CHECKED, CheckedPage, Checkup
from gleanery.pds.learning.doubts import Evidence, listed, page_name
from gleanery.pds.wrapper import in_words
from gleanery_jobs.cli.extract import show
from gleanery_jobs.cli.terminal import printable, warn
from gleanery_schemas.tables.extract import column_clashes, column_name

_SHOWN_PAGES = 3
_SHOWN_RECORDS = 3


def report(checkup: Checkup, output: str) -> None:
    fields, pages = checkup.wrapper.fields, checkup.pages
    for name, field in fields.items():
        found = _found(checkup.evidence[name]) if name in checkup.evidence else ()
        print(printable("\n".join((*in_words(name, field), *found))))
    for page in _telling_pages(checkup):
        print()
        show(page.url, page.records, most=_SHOWN_RECORDS)
    records = counted(sum(len(page.records) for page in pages), "record")
    first = "the first " * (len(pages) + len(checkup.unread) == MAX_CHECKED)
    print(f"\nWrote {printable(output)}. It finds {records} on {first}{counted(len(pages), 'page')}.")
    for said in _warnings(checkup):
        warn(said)


def _found(evidence: Evidence) -> Iterator[str]:
    empty, pages = evidence.empty_pages, len(evidence.texts)
    values = counted(sum(map(len, evidence.texts)), "value")
    yield f"    {values} on {pages - len(empty):,} of {counted(pages, 'page')}" + (
        f"; none on {listed([page_name(evidence.urls[page]) for page in empty])}" if empty else ""
    )
    if odd := [f"{text[:60]!r} on {page_name(evidence.urls[page])}" for page, text in evidence.outliers]:
        yield f"    unlike the others: {listed(odd)}"


def _telling_pages(checkup: Checkup) -> list[CheckedPage]:
    """Gives the pages with a doubt, an outlier or an empty field; if there are none, one usual page."""
    doubted = (page for own in checkup.doubts.values() for doubt in own for page in doubt.pages[:1])
    odd = (page for own in checkup.evidence.values() for page, _ in own.outliers[:1])
    empty = (page for own in checkup.evidence.values() for page in own.empty_pages[:1])
    usual = next((number for number, page in enumerate(checkup.pages) if not page.is_taught), 0)
    numbers = list(dict.fromkeys((*doubted, *odd, *empty))) or [usual]
    return [checkup.pages[number] for number in numbers[:_SHOWN_PAGES]]


def _warnings(checkup: Checkup) -> Iterator[str]:
    fields = checkup.wrapper.fields
    for name, field in fields.items():
        if field.problem:
            yield f"{name}{'' if field.extractors else ' stays empty'}: {field.problem}"
        yield from (f"{name} may be wrong: {said}" for said in field.warnings)
        if column_name(name) != name:
            yield f"The field {name!r} will be the column {column_name(name)} in a lake."
    yield from column_clashes({name: field.type for name, field in fields.items()})
    for url, rejected in list(checkup.unread.items())[:_SHOWN_PAGES]:
        yield f"{url}: {rejected}"
    if best := checkup.page_to_teach():
        yield f"One more example would help most on {best[0].url}: of {', '.join(best[1])}."
    elif len(checkup.pages) == 1:
        yield "The rules were checked on one page only. Give more pages of the site, if it has them."
