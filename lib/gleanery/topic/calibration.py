"""Turns a scorer's margins into probabilities (Platt, 1999), by documents that it did not see."""

import numpy as np

from gleanery.topic.classifier import squash
from gleanery.topic.methods import Truth
from gleanery.topic.vocabulary import Floats

UNFITTED = (4.0, 0.0)
"""A label gets this slope and bias when it has too few examples to set any aside."""


def calibrate(margins: Floats, truth: Truth, exclusive: bool) -> Floats:
    """Gives a row of slopes and a row of biases, with a column for each label."""
    if exclusive:
        return np.array([[_temperature(margins, truth)], [0.0]]).repeat(truth.shape[1], axis=1)
    return np.array([_sigmoid(*columns) for columns in zip(margins.T, truth.T, strict=True)]).T


def _sigmoid(margins: Floats, wanted: Truth) -> tuple[float, float]:
    from scipy.optimize import minimize

    inside, outside = int(wanted.sum()), int((~wanted).sum())
    if min(inside, outside) < 2:
        return UNFITTED
    # Targets short of 0 and 1 keep the curve finite when the examples part cleanly.
    targets = np.where(wanted, (inside + 1) / (inside + 2), 1 / (outside + 2))
    centre, spread = margins.mean(), max(float(margins.std()), 1e-6)
    design = np.column_stack([(margins - centre) / spread, np.ones(len(margins))])

    def loss(line: Floats) -> tuple[float, Floats]:
        logits = design @ line
        return (np.logaddexp(0, logits) - targets * logits).mean(), (
            squash(logits, False) - targets
        ) @ design / len(design)

    slope, bias = minimize(loss, [1.0, 0.0], jac=True, bounds=[(0, None), (None, None)]).x
    if slope < 0.05:
        # Held-out scores that say nothing, as from a handful of examples, must not flatten the model.
        return UNFITTED
    return slope / spread, bias - slope * centre / spread


def _temperature(margins: Floats, truth: Truth) -> float:
    from scipy.optimize import minimize_scalar

    doubt = 1 / (len(truth) + 2)
    targets = truth * (1 - doubt) + doubt / truth.shape[1]

    def loss(log_slope: float) -> float:
        return float(-(targets * np.log(squash(margins * np.exp(log_slope), True) + 1e-12)).sum())

    return float(np.exp(minimize_scalar(loss, bounds=(-4, 4), method="bounded").x))
