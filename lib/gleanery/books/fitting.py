"""Fit the model to books whose right values are known."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import expit
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from gleanery.books.candidates import Question
from gleanery.books.corrections import as_texts
from gleanery.books.cues import fold
from gleanery.books.model import Model, outcomes, packaged_model, subject
from gleanery.books.names import AUTHORS, EDITORS
from gleanery.books.reader import BookReader
from gleanery.page import Page

_ROUNDS = 3

Grade = Callable[[str, str], float | None]
"""Rates a field's value, where "" is none. The best above 0 are right; None means that nobody knows."""


class Answered(NamedTuple):
    """A question, with the grade of each proposal and then of silence."""

    question: Question
    grades: list[float]
    weight: float = 1

    @property
    def right(self) -> list[bool]:
        """Whether each of the question's `outcomes` is right."""
        return [*(0 < grade == max(self.grades) for grade in self.grades), not any(self.grades)]


@dataclass
class Marker:
    """Takes the model's place while a book is read: it chooses the right values, and notes the questions."""

    grade: Grade
    model: Callable[[Question], Sequence[float]]
    answered: list[Answered] = field(default_factory=list)

    def __call__(self, question: Question) -> Sequence[float]:
        if (unstated := self.grade(question.field, "")) is None:
            return self.model(question)
        grades = [*(self.grade(question.field, one.value) or 0 for one in question.proposals), unstated]
        self.answered.append(Answered(question, grades))
        right = self.answered[-1].right[:-1]
        return [is_right / (sum(right) or 1) for is_right in right]


def answered_by_corrections(reader: BookReader, page: Page) -> list[Answered]:
    """Reads a book, and gives the questions that the user's corrections answer."""
    row = reader.corrections.row_for(page.url)

    def grade(field: str, value: str) -> bool | None:
        if field not in row:
            return None
        found = set(map(fold, value.split("\n")))
        text = "\n".join(as_texts(field, row[field]))
        right = set(map(fold, text.split("; " if field in (AUTHORS, EDITORS) else "\n")))
        return found <= right if field == "isbns" else found == right

    marker = Marker(grade, reader.model or packaged_model())
    if row:
        reader.read(page, marker)
    return marker.answered


def fit(answered: Sequence[Answered], start: Model) -> Model:
    """Moves the weights of `start` as far as the answers bear out."""
    weights = dict(start.weights)
    for name in sorted({subject(one.question.field) for one in answered}):
        own = [one for one in answered if subject(one.question.field) == name]
        weights[name] = _fitted(own, weights.get(name, {}))
    return Model(weights)


def _fitted(answered: Sequence[Answered], start: Mapping[str, float]) -> dict[str, float]:
    """Fits a logistic regression to the differences in signs between right and wrong outcomes."""
    vectorizer = DictVectorizer()
    shown = [start, *(signs for one in answered for signs in outcomes(one.question))]
    signs = sparse.csr_matrix(vectorizer.fit_transform(shown))
    before, signs = signs[0].toarray()[0], signs[1:]
    right = np.concatenate([one.right for one in answered])
    owner = np.repeat(np.arange(len(answered)), [len(one.right) for one in answered])
    counts = np.array([one.weight for one in answered])[owner[~right]]
    weights = before
    for _ in range(_ROUNDS):
        # Several proposals may be right. The likelier ones stand for them, as the last round rates them.
        odds = np.exp(np.clip(signs @ weights, -50, 50)) * right
        shares = sparse.csr_matrix((odds / np.bincount(owner, odds)[owner], (owner, np.arange(len(owner)))))
        gaps = (shares @ signs)[owner[~right]] - signs[~right]
        # Every other row is turned round, since a classifier needs both classes.
        sides = np.arange(len(counts)) % 2 == 0
        gaps = sparse.diags(np.where(sides, 1.0, -1.0)) @ gaps
        # A last column holds the score by `start`, and two heavy rows pin its weight to 1.
        rows = sparse.bmat([[gaps, (gaps @ before)[:, None]], [None, np.ones((2, 1))]], "csr")
        regression = LogisticRegression(fit_intercept=False, solver="liblinear", tol=1e-5, random_state=0)
        regression.fit(rows, [*sides, True, False], [*counts, 1e3 * expit(1), 1e3 * expit(-1)])
        weights = before + regression.coef_[0, :-1]
    named = zip(vectorizer.feature_names_, weights, strict=True)
    return {sign: round(float(weight), 3) for sign, weight in named if abs(weight) > 0.005}
