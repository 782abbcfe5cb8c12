"""`gleanery strip`: the main content of pages, with no lake."""

import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from gleanery.errors import GleaneryError, UsageError
from gleanery_jobs.cli.options import Render
from gleanery_jobs.cli.terminal import print_jsonl, printable, warn
from gleanery_schemas.captures import DOCUMENTS, HTML

if TYPE_CHECKING:
    from gleanery.boilerplate import Article, Stripper

_TYPES = (HTML, *DOCUMENTS)

Method = Literal["learned", "shallow", "subsequence", "vips", "trafilatura"]


def strip(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Pages, folders, archives or URLs.")],
    method: Annotated[Method, typer.Option(help="How the body is found.")] = "learned",
    format: Annotated[Literal["text", "markdown", "jsonl"], typer.Option(help="How to print.")] = "text",
    workers: Annotated[int | None, typer.Option(min=1, help="Processes; with 1, only this one.")] = None,
    model: Annotated[str | None, typer.Option(metavar="FILE", help="A model that --train wrote.")] = None,
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="SELECTOR", help="Where it matches, that is the body. May be repeated."),
    ] = None,
    drop: Annotated[
        list[str] | None, typer.Option(metavar="SELECTOR", help="Leave out what it matches. May be repeated.")
    ] = None,
    images: Annotated[bool, typer.Option("--images", help="Keep the body's images in the Markdown.")] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show, as HTML, what is kept of one page and why.")
    ] = False,
    url: Annotated[
        str | None, typer.Option("--url", metavar="URL", help="The page of an archive or a lake to explain.")
    ] = None,
    train: Annotated[
        list[str] | None,
        typer.Option(metavar="LABELS.jsonl", help="Train a model on the pages, by their `url` and `text`."),
    ] = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="Where --explain or --train writes.")
    ] = None,
    render: Render = False,
) -> None:
    """Print the main content of pages and documents, without menus, advertisements and comments."""
    from gleanery.boilerplate import Stripper
    from gleanery.boilerplate.selectors import everywhere

    if url and not explain:
        raise UsageError("--url chooses the page for --explain. To fetch a page, give its URL as a PATH.")
    if train:
        if explain or model or keep or drop or not output:
            raise UsageError(
                "--train needs -o MODEL, and goes with none of --explain, --model, --keep and --drop."
            )
        _train(paths, train, output)
        return
    if output and not explain:
        raise UsageError("-o goes with --explain or --train. Redirect the output instead: > FILE")
    stripper = Stripper.named(method, model, everywhere(keep or (), drop or ()), images)
    matched = _explain(paths, url, stripper, output) if explain else _print(paths, stripper, format, workers)
    for flag, selectors in (("--keep", keep), ("--drop", drop)):
        for selector in selectors or ():
            if selector not in matched:
                warn(f"{flag} {selector!r} matched no page. Compare it with the pages' markup.")


def _print(paths: list[str], stripper: "Stripper", format: str, workers: int | None) -> set[str]:
    """Prints each article, and gives the selectors that matched."""
    from gleanery_jobs.cli.inputs import each_page

    matched, stripper = set[str](), replace(stripper, lists_blocks=False)
    for number, (_, article) in enumerate(each_page(paths, stripper, media_types=_TYPES, workers=workers)):
        matched.update(article.selectors)
        if format == "jsonl":
            print_jsonl(article.row())
        else:
            _show(article, format, number > 0)
    return matched


def _show(article: "Article", format: str, follows: bool) -> None:
    if not article.has_content:
        warn(f"{article.url} has no content of its own: {article.reason}")
    text = "\n\n".join(filter(None, [article.title, article.text])) if format == "text" else article.markdown
    print(("\n---\n\n" if follows else "") + printable(text))


def _explain(paths: list[str], url: str | None, stripper: "Stripper", output: str | None) -> set[str]:
    from gleanery.boilerplate.explain import explain
    from gleanery_jobs.cli.chosen_page import choose_page

    html, matched = explain(stripper, choose_page(paths, url, _TYPES))
    _write(html, output)
    return set(matched)


def _write(html: str, output: str | None) -> None:
    from gleanery import storage

    data = printable(html).encode()
    if output is None and not sys.stdout.isatty():
        sys.stdout.buffer.write(data)
        return
    location = storage.locate(output or "explained.html")
    if output is None and storage.stat(location):
        raise UsageError(f"{location} exists. Name the file to write with -o.")
    storage.write_bytes(location, data)
    print(f"Wrote {printable(storage.as_url(location))}", file=sys.stderr)


def _train(paths: list[str], label_files: list[str], output: str) -> None:
    from gleanery import storage
    from gleanery.boilerplate.labels import read_labels
    from gleanery.boilerplate.training import TrainingPage, train
    from gleanery.errors import Rejected
    from gleanery_jobs.cli.inputs import each_page

    labels, lessons = read_labels(label_files), {}
    for url, page in each_page(paths, lambda page: page, workers=1):
        if url in labels:
            try:
                lessons[url] = TrainingPage.of(page, labels.pop(url))
            except Rejected as rejected:
                warn(f"{url}: {rejected}")
    if labels:
        warn(f"{len(labels)} labels are of no page given, such as {next(iter(labels))}")
    if not lessons:
        raise GleaneryError("No page has labels that fit it. Each `url` must be a page's URL, or its path.")
    storage.write_bytes(storage.locate(output), train([lessons[url] for url in sorted(lessons)]))
    print(f"Trained on {len(lessons)} pages. Use it with --model {printable(output)}", file=sys.stderr)
