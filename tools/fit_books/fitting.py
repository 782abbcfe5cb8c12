"""Fits the packaged weights."""

from collections.abc import Sequence

from gleanery.books.fitting import Answered, fit
from gleanery.books.model import Model

NEARLY = 0.9
"""The grade of a value that is not the best, but that the tests accept."""
_ROUNDS = 8
_CLEAR = 0.55


def fit_packaged(real: Sequence[Answered], composed: Sequence[Answered]) -> Model:
    """Fits both. The tests require the composed styles, so one that is read wrongly gains weight."""
    composed, model = list(composed), Model({})
    waiting = {one.question.field for one in (*real, *composed)}
    for _ in range(_ROUNDS):
        waiting |= {"authors", "editors"} if waiting & {"authors", "editors"} else set()
        part = fit([one for one in (*real, *composed) if one.question.field in waiting], Model({}))
        model, waiting = Model({**model.weights, **part.weights}), set()
        for place, one in enumerate(composed):
            if not one.right[-1] and not _is_clear(one, model):
                composed[place] = one._replace(weight=3 * one.weight)
                waiting.add(one.question.field)
    return model


def _is_clear(one: Answered, model: Model) -> bool:
    shares, enough = model(one.question), min(NEARLY, max(one.grades))
    right = sum(share for share, grade in zip(shares, one.grades, strict=True) if grade >= enough)
    return right > _CLEAR * sum(shares)
