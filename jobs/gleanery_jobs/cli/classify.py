"""`gleanery classify`: apply a trained classifier."""

from collections.abc import Iterator
from itertools import groupby, tee
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from gleanery_jobs.cli.terminal import print_jsonl, printable

if TYPE_CHECKING:
    from gleanery.topic import Sample


def classify(
    model: Annotated[str, typer.Argument(metavar="MODEL", help="A file that `topic train` wrote.")],
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Pages, archives, URLs, or .jsonl documents.")
    ],
    format: Annotated[Literal["text", "jsonl"], typer.Option(help="How to print.")] = "text",
    workers: Annotated[int | None, typer.Option(min=1, help="Processes that read pages.")] = None,
) -> None:
    """Label pages or documents with a trained classifier."""
    from gleanery.topic import Classifier

    classifier = Classifier.load(model)
    named, to_judge = tee(_samples(paths, workers))
    verdicts = classifier.classify_all(sample for _, _, sample in to_judge)
    for (field, name, _), (labels, scores) in zip(named, verdicts, strict=True):
        if format == "jsonl":
            rounded = {label: round(score, 4) for label, score in scores.items()}
            print_jsonl({field: name, "labels": labels, "scores": rounded})
        else:
            said = ", ".join(f"{label} {scores[label]:.2f}" for label in labels) or "-"
            print(printable(" ".join(str(name).split()) + "\t" + " ".join(said.split())))


def _samples(paths: list[str], workers: int | None) -> Iterator[tuple[str, object, "Sample"]]:
    from gleanery.page import HTML, PDF, TEXT
    from gleanery.topic import Sample
    from gleanery.topic.documents import is_documents, read_documents
    from gleanery_jobs.cli.inputs import each_page

    for documents, group in groupby(paths, is_documents):
        if documents:
            yield from (("id", name, sample) for path in group for name, sample in read_documents(path))
        else:
            pages = each_page(list(group), Sample.of, media_types=(HTML, PDF, TEXT), workers=workers)
            yield from (("url", url, sample) for url, sample in pages)
