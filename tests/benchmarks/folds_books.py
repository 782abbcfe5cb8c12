"""Cross-validates the model for books, and measures how far its confidence can be trusted."""

import hashlib
from collections import Counter

from score_books import answers, company, score

from gleanery.books.describe import describe
from gleanery.books.rules import rules_with
from tools.fit_books.fitting import fit_packaged

FOLDS = 5
# Translations of one book, and the reports of one consortium, name no common publisher.
SERIES = ("csev/py4e", "consortium/hybrid-publishing-research")
FIRST_FILES = 43
REVIEWED = ("title", "subtitle", "authors", "editors", "publisher", "year", "edition")


def group(gold):
    """Names the publisher or series, whose books share a fold."""
    repository = gold["source"].get("repository")
    publisher = next(filter(None, answers(gold, "publisher")), None)
    return repository if repository in SERIES else company(publisher) if publisher else gold["file"]


def set_aside(golds):
    """Picks a third of the publishers that are not among the files on which the first rules were written."""
    known = {group(gold) for gold in list(golds.values())[:FIRST_FILES]}
    return {
        name
        for name, gold in golds.items()
        if group(gold) not in known and hashlib.sha256(group(gold).encode()).digest()[0] % 3 == 0
    }


def cross_validated(examples, answered, styles):
    """Reads each book with a model that saw no book of its publisher."""
    groups = sorted({group(one.gold) for one in examples.values()})
    folds = {name: groups.index(group(one.gold)) % FOLDS for name, one in examples.items()}
    found = {}
    for fold in range(FOLDS):
        model = fit_packaged(
            [one for name in examples if folds[name] != fold for one in answered[name]], styles
        )
        found |= {
            name: describe(one.file, rules_with(), model)
            for name, one in examples.items()
            if folds[name] == fold
        }
    return found


def proposed(answered):
    """Counts how often a right value is among the proposals, where the book states one."""
    stated = [one for one in answered if one.question.field in REVIEWED and one.grades[-1] < 1]
    found = Counter(one.question.field for one in stated if any(one.grades[:-1]))
    wanted = Counter(one.question.field for one in stated)
    return {field: f"{found[field]} of {wanted[field]}" for field in REVIEWED}


def is_right(gold, book, field):
    figures = score({"": gold}, {"": book.as_dict()})
    return figures.get({"authors": "authors_f1", "editors": "editors_f1"}.get(field, field), 1) == 1


def confidence_figures(golds, found):
    """Measures the values given for the fields that rules compete for, and the fields left empty."""
    values, empty, rows = [], [], Counter()
    for name, gold in golds.items():
        if gold["is_book"]:
            book = found[name]
            right = {field: is_right(gold, book, field) for field in REVIEWED}
            values += [(one.confidence, right[one.field]) for one in book.evidence if one.field in right]
            empty += [
                (one.field in book.review, right[one.field]) for one in book.missing if one.field in right
            ]
            rows.update({(bool(book.review), all(right.values()))})
    values.sort(key=lambda value: value[0])

    def wrong(some):
        return sum(not right for _, right in some)

    bands = {
        f"{low} to {high}": [value for value in values if low < value[0] <= high]
        for low, high in ((0, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 1))
    }
    return {
        "values": len(values),
        "wrong in the least confident fifth": f"{wrong(values[: len(values) // 5])} of {wrong(values)}",
        "right, by confidence": {
            name: f"{len(band) - wrong(band)} of {len(band)}" for name, band in bands.items()
        },
        "missed fields marked": f"{wrong(one for one in empty if one[0])} of {wrong(empty)}",
        "wrong rows marked": f"{rows[True, False]} of {rows[True, False] + rows[False, False]}",
        "right rows marked": f"{rows[True, True]} of {rows[True, True] + rows[False, True]}",
    }
