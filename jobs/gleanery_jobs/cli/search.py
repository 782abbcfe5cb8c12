"""`gleanery search`: find the pages that use a word in one sense."""

import sys
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from gleanery_jobs.cli.options import LakeArgument
from gleanery_jobs.cli.terminal import print_jsonl, printable, warn

if TYPE_CHECKING:
    from gleanery.senses.query import Term
    from gleanery.senses.wordnet import Sense


def search(
    lake: LakeArgument,
    words: Annotated[list[str], typer.Argument(metavar="WORD...", help="A page must have them all.")],
    sense: Annotated[
        list[str] | None, typer.Option(metavar="KEY", help="The sense that is meant. May be repeated.")
    ] = None,
    narrower: Annotated[
        bool, typer.Option("--narrower", help="Also find narrower terms: tarantula for spider.")
    ] = False,
    harvest: Annotated[str | None, typer.Option(metavar="NAME", help="Search only this harvest.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="The most pages to show.")] = 10,
    format: Annotated[Literal["text", "jsonl"], typer.Option(help="How to print.")] = "text",
) -> None:
    """Find pages by the meaning of their words. It needs a harvest with `senses: true`."""
    from gleanery.lake import Lake
    from gleanery.senses.query import read_query
    from gleanery.senses.search import IndexSearch

    query = " ".join(words)
    terms, opened = read_query(query, sense or (), narrower), Lake.existing(lake)
    index = IndexSearch(opened, terms, harvest)
    given = {key.strip().lower() for key in sense or ()}
    for place, term in enumerate(terms):
        if len(term.senses) > 1 and term.senses[0].key not in given:
            _show_senses(term, index.pages_by_sense(term))
            terms[place] = _ask(term) if sys.stdin.isatty() and sys.stderr.isatty() else term
    total, results = index.results(terms, limit)
    for rank, result in enumerate(results, 1):
        if format == "jsonl":
            print_jsonl(result._asdict())
        else:
            title = " ".join((result.title or "(no title)").split())
            matched = ", ".join(result.senses or result.lemmas)
            print(
                printable(
                    f"{rank}. {title}  [{matched}]\n   {' '.join(result.url.split())}\n   {result.snippet}"
                )
            )
    sys.stdout.flush()
    if total:
        _say(f"{len(results):,} of {total:,} pages." if total > 1 else "1 page.")
    else:
        _remember(opened.location, query, terms, harvest)


def _show_senses(term: "Term", pages: "dict[Sense | None, int]") -> None:
    _say(f"{term.written} has {len(term.senses)} senses; --sense KEY chooses one.")
    width = max(len(sense.key) for sense in term.senses)
    for number, (sense, count) in enumerate(pages.items(), 1):
        pages_said = f"{count:>5,} page" + "s" * (count != 1)
        if sense:
            _say(f"{number:>3}. {sense.key:<{width}} {pages_said:<11}  {sense.gloss}")
        else:
            _say(f"     {'':<{width}} {pages_said:<11}  with no sense: in passing, or in another language")


def _ask(term: "Term") -> "Term":
    choices = {name: s for number, s in enumerate(term.senses, 1) for name in (str(number), s.key)}
    while True:
        print(f"Which one? 1 to {len(term.senses)}, or Enter for all: ", end="", file=sys.stderr, flush=True)
        answer = sys.stdin.readline().strip().removesuffix(".").lower()
        if not answer:
            return term
        if answer in choices:
            return term.only([choices[answer]])


def _remember(lake: str, query: str, terms: "list[Term]", harvest: str | None) -> None:
    from gleanery.errors import GleaneryError
    from gleanery.senses.missed import Missed, remember

    senses = [sense.key for term in terms for sense in term.senses]
    missed = Missed(senses, [term.written for term in terms if not term.senses])
    try:
        remember(lake, query, missed, harvest)
    except (OSError, GleaneryError) as error:
        _say("No page found.")
        warn(f"the search could not be remembered in the lake: {error}")
    else:
        _say("No page found. The search is remembered: a harvest with `topic.searches: true` crawls for it.")


def _say(line: str) -> None:
    print(printable(line), file=sys.stderr)
