"""`gleanery learn`: make a wrapper from examples."""

import os
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gleanery.errors import UsageError
from gleanery_jobs.cli.terminal import printable, warn

if TYPE_CHECKING:
    from gleanery.pds import Wrapper

_PREVIEW_PAGES = 3


def learn(
    source: Annotated[
        str,
        typer.Argument(metavar="EXAMPLES.json|PAGE", help="An examples file, or one page: a file or a URL."),
    ],
    values: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FIELD=VALUE]...", help="Examples on PAGE. FIELD!=VALUE is a negative one."),
    ] = None,
    output: Annotated[
        str, typer.Option("--output", "-o", help="Where to write the wrapper.")
    ] = "wrapper.json",
    pages: Annotated[
        list[str] | None, typer.Option(metavar="PATH", help="Unlabelled pages of the site. May be repeated.")
    ] = None,
    auto: Annotated[
        bool,
        typer.Option("--auto", help="Take the examples from the JSON-LD, microdata and Open Graph of PAGE."),
    ] = False,
    guiders: Annotated[
        str | None,
        typer.Option(
            help="Run the paper's greedy search with these: msyfm,tree,position,counter=N,shape,lines."
        ),
    ] = None,
    tree: Annotated[
        str | None,
        typer.Option(help="Find values among the tokens of this delimiters tree: html, text, pdf or a file."),
    ] = None,
) -> None:
    """Learn a wrapper from one or two examples of each field."""
    from gleanery import storage
    from gleanery.pds import learn_wrapper
    from gleanery.pds.learning.examples import unlabelled

    if "://" not in source and storage.locate(source) == storage.locate(output):
        raise UsageError(f"The wrapper would overwrite {source}. Name another file with -o.")
    paths = pages or []
    examples: Any = source
    if auto:
        from gleanery.pds.learning.auto import own_examples

        paths = [source, *paths]
        examples = [*own_examples(unlabelled(paths)), *([_entry(source, values)] if values else [])]
    elif values:
        examples = [_entry(source, values)]
    elif (
        source.lower().endswith((".html", ".htm", ".pdf", ".log"))
        or source.lower().startswith("http:")
        or os.path.isdir(source)
    ):
        raise UsageError(f"No examples for {source}. Add some, such as price=49.90, or pass --auto.")
    wrapper = learn_wrapper(examples, paths, guiders=guiders.split(",") if guiders else None, tree=tree)
    wrapper.save(output)
    report(wrapper, paths, output)


def _entry(page: str, pairs: list[str]) -> dict[str, Any]:
    entry: dict[str, Any] = {"page": page, "values": {}, "negatives": {}}
    for pair in pairs:
        field, is_pair, value = pair.partition("=")
        if not is_pair or not value.strip():
            raise UsageError(
                f"{pair!r} is not FIELD=VALUE. Quote a value with spaces, and put --pages before each path."
            )
        entry["negatives" if field.endswith("!") else "values"].setdefault(
            field.removesuffix("!"), []
        ).append(value)
    return entry


def report(wrapper: "Wrapper", paths: list[str], output: str) -> None:
    """Each extractor in words, what the wrapper finds on a few untaught pages, and what went wrong."""
    from urllib.parse import unquote

    from gleanery.pds.learning.examples import unlabelled
    from gleanery_jobs.cli.extract import show

    print(printable(str(wrapper)))
    taught = tuple(entry.page.replace("\\", "/").lstrip("./") for entry in wrapper.spec.examples)
    untaught = (source.page for source in unlabelled(paths) if not unquote(source.page.url).endswith(taught))
    for page in islice(untaught, _PREVIEW_PAGES):
        print()
        show(page.url, wrapper.extract(page).records, most=3)
    print(f"\nWrote {printable(output)}.")
    for name, field in wrapper.fields.items():
        if field.problem:
            warn(f"{name}{'' if field.extractors else ' stays empty'}: {field.problem}")
