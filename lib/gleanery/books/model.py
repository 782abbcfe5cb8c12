"""The weights of the signs, which turn a field's proposals into probabilities."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from gleanery.books.candidates import Question, Signs
from gleanery.errors import UsageError

FORMAT = 1


@dataclass(frozen=True)
class Model:
    """For each subject, a weight for each sign. A sign without a weight counts for nothing."""

    weights: Mapping[str, Mapping[str, float]]

    def __call__(self, question: Question) -> list[float]:
        """Gives the probability of each proposal, and then that the book does not state the field."""
        weights = self.weights.get(subject(question.field), {})
        scores = [sum(weights.get(sign, 0) * one[sign] for sign in one) for one in outcomes(question)]
        best = max(scores)
        odds = [math.exp(score - best) for score in scores]
        total = sum(odds)
        return [one / total for one in odds[:-1]]

    def dumps(self) -> str:
        arrays = {name: {"signs": [*own], "weights": [*own.values()]} for name, own in self.weights.items()}
        return json.dumps({"books_model": FORMAT, "subjects": arrays}) + "\n"

    @classmethod
    def parse(cls, text: str, name: str) -> "Model":
        try:
            content = json.loads(text)
            if content["books_model"] > FORMAT:
                raise UsageError(f"The model {name} is from a later release. Upgrade gleanery.")
            weights = {
                field: dict(zip(own["signs"], map(float, own["weights"]), strict=True))
                for field, own in content["subjects"].items()
            }
            if not all(abs(weight) < 1e6 for own in weights.values() for weight in own.values()):
                raise ValueError("a weight is out of range")
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            remedy = "`gleanery books --fit` writes one."
            raise UsageError(f"{name} is no model for books, or is damaged ({error}). {remedy}") from None
        return cls(weights)


@cache
def packaged_model() -> Model:
    return Model.parse(files("gleanery.books").joinpath("model.json").read_text("utf-8"), "model.json")


def subject(field: str) -> str:
    """Names the weights that judge a field. Authors and editors share theirs, as editors are rare."""
    return "people" if field in ("authors", "editors") else field


def outcomes(question: Question) -> list[Signs]:
    """Gives the signs of each proposal, of "the book does not say", and of "no rule found what it says"."""
    book = {question.field: 1, **question.book}
    found = [one.signs for one in question.proposals]
    found += [{f"{outcome}: {sign}": book[sign] for sign in book} for outcome in ("unstated", "missed")]
    if not question.book["plain"]:
        return found
    # Without type sizes, the other signs weigh differently.
    return [{**signs, **{f"plain: {sign}": 0.6 * signs[sign] for sign in signs}} for signs in found]
