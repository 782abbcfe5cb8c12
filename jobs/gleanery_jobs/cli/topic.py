"""`gleanery topic`: train and evaluate classifiers."""

import sys
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from gleanery_jobs.cli.terminal import print_jsonl, print_table, printable, warn

if TYPE_CHECKING:
    from gleanery.topic.evaluation import Score

topic = typer.Typer(help="Train and evaluate topic classifiers.", no_args_is_help=True, rich_markup_mode=None)

_DOCUMENTS = "A .jsonl file of objects with `text` and `labels`, or folders of pages named for their labels."
Documents = Annotated[list[str], typer.Argument(metavar="DOCS...", help=_DOCUMENTS)]


class Method(StrEnum):
    SVM = "svm"
    NAIVE_BAYES = "naive-bayes"
    RANDOM_FOREST = "random-forest"
    LINEAR_REGRESSION = "linear-regression"
    LOGISTIC_REGRESSION = "logistic-regression"


@topic.command()
def train(
    documents: Documents,
    output: Annotated[str, typer.Option("--output", "-o", metavar="MODEL", help="The file to write.")],
    model: Annotated[Method, typer.Option(case_sensitive=False, help="What learns.")] = Method.SVM,
) -> None:
    """Train a classifier on labelled documents."""
    from gleanery import storage
    from gleanery.errors import UsageError
    from gleanery.topic import train_topic
    from gleanery.topic.documents import read_labelled

    if storage.locate(output) in map(storage.locate, documents):
        raise UsageError(f"{output} holds the documents. Give the model another name.")
    samples = read_labelled(documents, warn)
    classifier = train_topic(samples, model.value)
    classifier.save(output)
    kind = "one of" if classifier.exclusive else "any of"
    said = f"Learned from {len(samples):,} documents to give {kind}: {', '.join(classifier.labels)}."
    print(printable(f"{said}\nWrote {output}."), file=sys.stderr)


@topic.command()
def evaluate(
    model: Annotated[str, typer.Argument(metavar="MODEL", help="A file that `topic train` wrote.")],
    documents: Documents,
    beta: Annotated[
        float, typer.Option(min=0, max=100, help="How many times recall outweighs precision.")
    ] = 1,
    compare: Annotated[
        bool, typer.Option("--compare", help="Give training documents as MODEL: train and score every model.")
    ] = False,
    format: Annotated[Literal["table", "jsonl"], typer.Option(help="How to print.")] = "table",
) -> None:
    """Print precision, recall and F-beta on labelled documents that the model has not seen."""
    from zipfile import is_zipfile

    from gleanery.errors import UsageError
    from gleanery.topic import Classifier, evaluation, train_topic
    from gleanery.topic.documents import read_labelled

    if compare and is_zipfile(model):
        raise UsageError(
            f"--compare trains every model, and {model} is trained already. "
            "Give the training documents in its place: topic evaluate --compare TRAIN TEST."
        )
    tests = read_labelled(documents, warn)
    if compare:
        samples = read_labelled([model], warn)
        found = {
            name: evaluation.evaluate(train_topic(samples, name), tests, beta) for name in map(str, Method)
        }
        rows = [
            {"model": name, **_figures(scores.micro), "macro_f": round(scores.macro.f, 4)}
            for name, scores in found.items()
        ]
    else:
        classifier = Classifier.load(model)
        scores = evaluation.evaluate(classifier, tests, beta)
        if unknown := sorted(set(scores.labels) - set(classifier.labels)):
            warn(f"the model has not learned these labels, which count as missed: {', '.join(unknown)}")
        named = [*scores.labels.items(), ("(micro)", scores.micro), ("(macro)", scores.macro)]
        rows = [{"label": label, **_figures(score)} for label, score in named]
    if format == "jsonl":
        for row in rows:
            print_jsonl(row)
    else:
        header = [name + f"{beta:g}" * (name in ("f", "macro_f")) for name in rows[0]]
        print_table(header, [list(row.values()) for row in rows])


def _figures(score: "Score") -> dict[str, object]:
    return {name: round(value, 4) for name, value in score._asdict().items()}
