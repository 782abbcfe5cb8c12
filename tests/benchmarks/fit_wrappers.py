"""Refits the weights by which wrappers are learned or repaired: fit_wrappers.py DATA learn|repair [--write]

It uses the sites for tuning and invented ones, never those held out. Each field is one choice among its
candidates; the weights move from the shipped ones to where the best candidates are most likely.
"""

import json
import sys
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from invented_sites import invented_redesigns, invented_sites
from scipy.optimize import minimize
from scipy.sparse import csr_array, vstack
from wrapper_sites import f1, read_sites

from gleanery import GleaneryError, learn_wrapper
from gleanery.pds import DelimitersTree
from gleanery.pds.learning import repair
from gleanery.pds.learning.field import Learner
from gleanery.pds.learning.index import SiteIndex
from gleanery.pds.learning.scoring import weights
from gleanery.pds.learning.teach import goals, settle, with_others
from gleanery.pds.source import Source
from gleanery_schemas.wrapper import PageExamples

FOLDS = 4
# How far a weight may stray from the shipped one, as a standard deviation.
FREEDOM = 1.0


class Choice(NamedTuple):
    site: str
    field: str
    weight: float
    candidates: list
    """Features, whether it is a list, and F1."""


def rated(site, field, sources, candidates):
    names = [source.page.url.split("/", 4)[4] for source in sources]
    found = (
        {n: texts for n, texts in zip(names, c.texts, strict=True) if n in site.gold} for c in candidates
    )
    return [
        (c.features, c.plural, f1(site.tally(field, own))) for c, own in zip(candidates, found, strict=True)
    ]


def retaught(site):
    """The site as it is given, and as it would be if the examples came from a later page."""
    yield site
    names = list(site.gold)
    if len(names) > 1 and not site.is_redesign:
        page = names[len(names) // 2]
        given = site.gold[page]["values"]
        values = {field: list(dict.fromkeys(given[field]))[:2] for field in site.fields if given.get(field)}
        yield replace(site, examples=[{"page": page, "values": values}])


def learning_choices(tuning):
    real = [(own, 1.0) for site in tuning for own in retaught(site)]
    for site, weight in (*real, *((site, 0.4) for site in invented_sites(80))):
        sources = {name: Source(page) for name, page in site.pages.items()}
        taught = [sources[entry["page"]] for entry in site.examples]
        pages = with_others(taught, [] if site.is_redesign else sources.values())
        learner = Learner(SiteIndex(pages), DelimitersTree.load("html"), None, False)
        options = [
            learner.options(own) for own in goals(pages, [PageExamples(**e) for e in site.examples], {})
        ]
        settle(options)
        for own in options:
            yield Choice(site.name, own.goal.name, weight, rated(site, own.goal.name, pages, own.candidates))


def redesigns(tuning):
    """Real ones, invented ones, and as a harder case two sites about the same things."""
    for site in tuning:
        if site.is_redesign:
            old, new = ({name: site.pages[name]} for name in site.pages)
            yield replace(site, pages=old), replace(site, pages=new), 1.5
    yield from ((before, after, 0.5) for before, after in invented_redesigns(60))
    for kind, own in groupby(
        tuning,
        lambda site: site.name.rsplit("-", 1)[0] if site.name.startswith("swde") else site.name.split("-")[0],
    ):
        for one, other in pairwise(own if kind not in ("redesign", "wien", "exalg") else ()):
            few = [replace(site, pages=dict(list(site.pages.items())[:2])) for site in (one, other)]
            yield replace(few[0], pages=one.pages), few[1], 0.5


def repair_choices(tuning):
    for before, after, weight in redesigns(tuning):
        with suppress(GleaneryError):
            wrapper = learn_wrapper(before.lessons, list(before.pages.values())[:4])
            pages = list(map(Source, after.pages.values()))
            found = repair.candidates(wrapper, pages, DelimitersTree.load("html"), {})
            repair.settled(found, wrapper.fields)
            for field, candidates in found.items():
                is_gone = field not in after.fields
                # A real site may show a field of which its gold says nothing.
                if not is_gone or after.name.startswith("invented"):
                    own = [
                        (features | {"found": 1}, *rest)
                        for features, *rest in rated(after, field, pages, candidates)
                    ]
                    yield Choice(after.name, field, weight, [*own, ({}, False, 1.0 if is_gone else 0.3)])


class Problem:
    def __init__(self, task, choices):
        self.names = list(weights(task))
        self.shipped = np.array([weights(task)[name] for name in self.names], float).ravel()
        self.choices = [choice for choice in choices if choice.candidates]
        self.rows = [self._rows(choice) for choice in self.choices]
        self.quality = [np.array([own[2] for own in choice.candidates]) for choice in self.choices]

    def _rows(self, choice):
        rows = np.zeros((len(choice.candidates), len(self.names), 2))
        for row, (features, is_list, _) in zip(rows, choice.candidates, strict=True):
            row[:, int(is_list)] = [features.get(name, 0) for name in self.names]
        return csr_array(rows.reshape(len(rows), -1))

    def fit(self, numbers, freedom=FREEDOM):
        rows = vstack([self.rows[number] for number in numbers], format="csr")
        qualities = [self.quality[number] for number in numbers]
        sizes = np.array(list(map(len, qualities)))
        starts = sizes.cumsum() - sizes
        shortfall = np.concatenate([own.max() - own for own in qualities])
        # Where no candidate is right, the nearest says less.
        weight = np.array(
            [self.choices[n].weight * (1 if self.quality[n].max() == 1 else 0.3) for n in numbers]
        )

        def loss(vector):
            scores, moved = rows @ vector, (vector - self.shipped) / freedom
            best = scores - 30 * shortfall - 2 * (shortfall > 0)
            every, wanted = (np.logaddexp.reduceat(own, starts) for own in (scores, best))
            excess = np.exp(scores - every.repeat(sizes)) - np.exp(best - wanted.repeat(sizes))
            return moved @ moved / 2 + weight @ (every - wanted), moved / freedom + (
                excess * weight.repeat(sizes)
            ) @ rows

        return minimize(loss, self.shipped, jac=True, method="L-BFGS-B", options={"maxiter": 40}).x

    def outcomes(self, vector, numbers):
        return {number: self.quality[number][np.argmax(self.rows[number] @ vector)] for number in numbers}

    def cross_validated(self, freedom=FREEDOM):
        folds = {site: n % FOLDS for n, site in enumerate(dict.fromkeys(c.site for c in self.choices))}
        outcomes = {}
        for fold in range(FOLDS):
            inside = [n for n, choice in enumerate(self.choices) if folds[choice.site] == fold]
            outcomes |= self.outcomes(
                self.fit(sorted({*range(len(self.choices))} - {*inside}), freedom), inside
            )
        return outcomes

    def report(self, title, outcomes):
        for sort in ("real", "invented"):
            own = np.array(
                [q for n, q in outcomes.items() if self.choices[n].site.startswith("inv") == (sort != "real")]
            )
            print(
                f"{title:16} {sort:9} {len(own):4} fields, exact {np.mean(own == 1):.3f}, F1 {own.mean():.3f}"
            )

    def write(self, task, vector):
        pairs = zip(self.names, vector.reshape(-1, 2).round(2).tolist(), strict=True)
        lines = ",\n".join(f"  {json.dumps(name)}: {pair}" for name, pair in sorted(pairs))
        files("gleanery.pds.learning").joinpath("weights", f"{task}.json").write_text(f"{{\n{lines}\n}}\n")


if __name__ == "__main__":
    data, task, *options = sys.argv[1:]
    problem = Problem(task, {"learn": learning_choices, "repair": repair_choices}[task](read_sites(data)[0]))
    every = range(len(problem.choices))
    fitted = problem.fit(every)
    problem.report("shipped", problem.outcomes(problem.shipped, every))
    problem.report("cross-validated", problem.cross_validated())
    problem.report("fitted", problem.outcomes(fitted, every))
    if options == ["--write"]:
        problem.write(task, fitted)
