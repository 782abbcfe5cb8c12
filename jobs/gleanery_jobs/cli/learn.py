"""`gleanery learn`: make a wrapper from examples."""

import os
from typing import Annotated, Any

import typer

from gleanery.errors import UsageError
from gleanery_jobs.cli.options import Render

Repeated = list[str] | None


def learn(
    source: Annotated[
        str,
        typer.Argument(
            metavar="EXAMPLES.json|PAGE|PAGES",
            help="An examples file; one page, as a file or a URL; or a folder, an archive or a lake.",
        ),
    ],
    values: Annotated[
        Repeated,
        typer.Argument(
            metavar="[FIELD=VALUE|PAGE]...",
            help="Examples on the page named before them. FIELD!=VALUE is a negative one.",
        ),
    ] = None,
    output: Annotated[
        str, typer.Option("--output", "-o", help="Where to write the wrapper.")
    ] = "wrapper.json",
    pages: Annotated[
        Repeated, typer.Option(metavar="PATH", help="Unlabelled pages of the site. May be repeated.")
    ] = None,
    urls: Annotated[
        Repeated, typer.Option(metavar="PATTERN", help="Only pages whose URL matches, as */item/*.")
    ] = None,
    types: Annotated[
        Repeated,
        typer.Option("--type", metavar="FIELD=TYPE", help="text, integer, decimal, money, date or url."),
    ] = None,
    css: Annotated[
        Repeated, typer.Option(metavar="FIELD=SELECTOR", help="Take a field by a CSS selector.")
    ] = None,
    path: Annotated[
        Repeated, typer.Option(metavar="FIELD=PATH", help="Take a field by a JSON path, as $.items[*].id.")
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
    render: Render = False,
) -> None:
    """Learn a wrapper from one or two examples of each field."""
    from gleanery import storage
    from gleanery.pds.learning import learn_and_check
    from gleanery.pds.learning.auto import own_examples
    from gleanery.pds.learning.examples import placed
    from gleanery.pds.learning.pages import holds_pages, is_url, unlabelled
    from gleanery_jobs.cli.checkup import report

    first, *further = entries = _entries(source, values or [])
    for name in (entry["page"] for entry in entries):
        if "://" not in name and storage.locate(name) == storage.locate(output):
            raise UsageError(f"The wrapper would overwrite {name}. Name another file with -o.")
    is_stored = holds_pages(source)
    paths, patterns = [source] * (is_stored or auto) + (pages or []), urls or []
    hints = _hints(type=types, css=css, path=path)
    examples: Any = source
    if values or auto or path or (css and not source.lower().endswith(".json")):
        examples = own_examples(unlabelled(paths, patterns)) if auto else []
        if is_stored and (first["values"] or first["negatives"] or not (further or auto)):
            examples += placed(first, unlabelled([source], patterns), source, patterns)
        elif not is_stored:
            examples.append(first)
        examples += further
    elif is_stored or source.lower().endswith((".html", ".htm", ".pdf", ".log")) or is_url(source):
        raise UsageError(f"No examples for {source}. Add some, such as price=49.90, or pass --auto.")
    checkup = learn_and_check(examples, paths, guiders.split(",") if guiders else None, tree, patterns, hints)
    checkup.wrapper.save(output)
    report(checkup, output)


def _entries(source: str, words: list[str]) -> list[dict[str, Any]]:
    """Gives an entry of an examples file for the source, and one for each page among the words."""
    entries: list[dict[str, Any]] = [{"page": source, "values": {}, "negatives": {}}]
    for word in words:
        if "://" in word.partition("=")[0] or os.path.isfile(word):
            entries.append({"page": word, "values": {}, "negatives": {}})
            continue
        field, value = _pair(word, "FIELD=VALUE, nor a page that exists. Quote a value with spaces")
        side = entries[-1]["negatives" if field.endswith("!") else "values"]
        side.setdefault(field.removesuffix("!"), []).append(value)
    if len(entries) > 1 and not (entries[-1]["values"] or entries[-1]["negatives"]):
        raise UsageError(
            f"No example follows {entries[-1]['page']}. Add one, or put --pages before each path."
        )
    return entries


def _hints(**options: Repeated) -> dict[str, dict[str, str]]:
    hints: dict[str, dict[str, str]] = {}
    for key, words in options.items():
        for word in words or ():
            field, value = _pair(word, f"FIELD={key.upper()}. Start --{key} with the field's name")
            hints.setdefault(field.strip(), {})[key] = value.lower() if key == "type" else value
    return hints


def _pair(word: str, wanted: str) -> tuple[str, str]:
    field, is_pair, value = word.partition("=")
    if not is_pair or not value.strip():
        raise UsageError(f"{word!r} is not {wanted}.")
    return field, value
