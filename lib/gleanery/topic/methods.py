"""Fits each kind of model with scikit-learn, and gives it back as plain arrays."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gleanery.topic.scorers import Forest, Linear
from gleanery.topic.vocabulary import Floats

Matrix = Any
"""This is a scipy CSR matrix with a row for each document."""

Truth = NDArray[np.bool_]
"""This says which documents (the rows) have which labels (the columns)."""

_TREES = 100
_FOREST_TERMS = 10_000
# With fewer documents than this, the ratios of counts are noise, and rare labels need their weight raised.
FEW = 200


def _log_ratios(matrix: Matrix, truth: Truth, smoothing: float) -> Floats:
    """Gives the log of how much likelier each term is under a label than outside it."""
    inside, outside = matrix.T @ truth + smoothing, matrix.T @ ~truth + smoothing
    return np.asarray(np.log(inside / inside.sum()) - np.log(outside / outside.sum()))


def _against_the_rest(estimator: Callable[..., Any], matrix: Matrix, truth: Truth, exclusive: bool) -> Linear:
    """Fits one model a label, on terms scaled by their naive Bayes ratio (Wang and Manning, 2012)."""
    few = len(truth) < FEW
    present = matrix.sign()
    coefficients = np.zeros((truth.shape[1], matrix.shape[1]), np.float32)
    intercepts = np.where(truth.all(axis=0), 1, -1).astype(np.float32)
    for label, wanted in enumerate(truth.T):
        if wanted.any() and not wanted.all():
            scale = np.ones(matrix.shape[1]) if few else abs(_log_ratios(present, wanted, 0.25)) ** 0.6
            scaled = matrix.astype(np.float64)
            scaled.data *= scale[scaled.indices]
            fitted = estimator(class_weight="balanced" if few else None, random_state=0).fit(scaled, wanted)
            coefficients[label], intercepts[label] = fitted.coef_.ravel() * scale, fitted.intercept_.item()
    return Linear(coefficients, intercepts)


def svm(matrix: Matrix, truth: Truth, exclusive: bool) -> Linear:
    from sklearn.svm import LinearSVC

    return _against_the_rest(
        partial(LinearSVC, tol=0.01, dual=True, max_iter=10_000), matrix, truth, exclusive
    )


def logistic_regression(matrix: Matrix, truth: Truth, exclusive: bool) -> Linear:
    from sklearn.linear_model import LogisticRegression

    estimator = partial(LogisticRegression, C=30, solver="liblinear", dual=True, tol=0.01, max_iter=10_000)
    return _against_the_rest(estimator, matrix, truth, exclusive)


def linear_regression(matrix: Matrix, truth: Truth, exclusive: bool) -> Linear:
    from sklearn.linear_model import RidgeClassifier

    estimator = partial(RidgeClassifier, alpha=0.7, solver="sparse_cg", tol=0.01)
    return _against_the_rest(estimator, matrix, truth, exclusive)


def naive_bayes(matrix: Matrix, truth: Truth, exclusive: bool) -> Linear:
    from sklearn.naive_bayes import MultinomialNB

    def likelihoods(wanted: Truth) -> Floats:
        counted = MultinomialNB(alpha=0.01, fit_prior=False).partial_fit(matrix, wanted, [False, True])
        outside, inside = counted.feature_log_prob_
        return np.asarray(inside if exclusive else inside - outside)

    priors = np.log((truth.sum(axis=0) + 0.5) / ((~truth).sum(axis=0) + 0.5))
    return Linear(
        np.array([likelihoods(wanted) for wanted in truth.T], np.float32), priors.astype(np.float32)
    )


def random_forest(matrix: Matrix, truth: Truth, exclusive: bool) -> Forest:
    """Fits regression trees, which split 0 and 1 as classification trees do, and take many labels at once."""
    from sklearn.ensemble import RandomForestRegressor
    from sklearn.feature_selection import chi2

    telling = (
        np.nan_to_num(chi2(matrix, truth)[0]) if matrix.shape[1] > _FOREST_TERMS else np.ones(matrix.shape[1])
    )
    kept = np.argsort(-telling, kind="stable")[:_FOREST_TERMS]
    forest = RandomForestRegressor(_TREES, max_features="sqrt", random_state=0)
    forest.fit(matrix[:, kept], truth if truth.shape[1] > 1 else truth.ravel())
    trees = [estimator.tree_ for estimator in forest.estimators_]
    sizes = [tree.node_count for tree in trees]
    roots = np.cumsum([0, *sizes[:-1]])

    def joined(name: str) -> Any:
        return np.concatenate([getattr(tree, name) for tree in trees])

    leaves, starts = joined("children_left") < 0, np.repeat(roots, sizes)
    return Forest(
        roots=roots.astype(np.int32),
        columns=kept[np.maximum(joined("feature"), 0)].astype(np.int32),
        limits=joined("threshold"),
        left=np.where(leaves, -1, joined("children_left") + starts).astype(np.int32),
        right=np.where(leaves, np.cumsum(leaves) - 1, joined("children_right") + starts).astype(np.int32),
        votes=joined("value")[leaves, :, 0].astype(np.float16),
    )


METHODS: dict[str, Callable[[Matrix, Truth, bool], Linear | Forest]] = {
    "svm": svm,
    "naive-bayes": naive_bayes,
    "random-forest": random_forest,
    "linear-regression": linear_regression,
    "logistic-regression": logistic_regression,
}
