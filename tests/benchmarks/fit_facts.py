"""Fits the model that finds a product on the visible page: fit_facts.py DATA [--write]

It prints figures for sites that the model was not fitted to. Prices, SKUs and stock are labelled in Zyte's
pages; WCXB tells product pages from others, and its product pages are labelled by their own markup. Few shops
are too little to learn every cue from, so each weight starts from a guess and is drawn back towards it.
"""

import json
import sys
import zlib
from decimal import Decimal
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from fact_pages import bare, f1, is_held_out, labelled, site_of
from scipy.optimize import minimize

from gleanery import GleaneryError
from gleanery.facts import Facts
from gleanery.facts.products.model import NONE_OF_THEM, Candidate
from gleanery.facts.products.visible import ProductPage
from gleanery.facts.source import FactSource, likeness, words_of

FOLDS = 5
# How far a weight may stray from its guess, as a standard deviation.
FREEDOM = 0.7
_PLACED = """before_name -1 far_in_text -1 far_in_tree -0.5 other -2 tile -0.7 frame -2 dialog -1.5 hidden -1
    link -1.5 review -1"""
_GUESSES = {
    "name": """none 1 h1 3 first_h1 0.5 heading 1 like_title 4 starts_title 1 ends_title -1 one_word -1
        title 0.7 product 1 logo -2 li -1 other -1.5 tile -0.5 frame -2 dialog -1.5 hidden -1 link -1.5
        review -0.5""",
    "price": f"""none -1 sign 2 words -1 price_class 1.5 price_class_above 1 current_class 0.7
        former_class -1.5 without_tax -1.5 struck -4 extra_class -1.5 former_words -2.5 extra_words -2.5
        price_words 0.7 product_class 0.5 option -1 lower_beside -0.7 higher_beside 0.3 many_alike -1
        repeated 0.5 in_title 1.5 in_state 2 prices_before -1 near_button 1.5 extra_label -3 {_PLACED}""",
    "sku": f"""none 0 label 4 says_sku 1 inside -1 sku_class 2 attribute 1.5 called_id 0.5 in_url 2
        in_state 2 repeated 0.5 many -0.5 short -1.5 in_name -1.5 {_PLACED} far_in_text -0.5
        far_in_tree -0.3""",
    "availability": f"""none -1 says_out 4 says_in 3.5 button 3 disabled_button -3 on_button 1
        beside_sold_out -3 option -3.5 stock_class 1 words -0.7 {_PLACED} hidden -4""",
    "page": """any -5 declared 2.5 declared_price 2.5 declared_sku 1 declared_others -1 says_product 2
        says_article -2 says_list -2 product_path 1 other_path -1.5 button 2.5 many_buttons -1
        name_class 1 sorting -2 prose -1 sku 2 quantity 1 price 4 price_price_class_above 1
        price_many_alike -1.5 price_far_in_text -0.5 price_words -0.7 price_link -1 price_tile -0.5
        price_in_state 1 price_in_title 1 stock 1""",
}
GUESSES = {
    question: dict(zip(text.split()[::2], map(float, text.split()[1::2]), strict=True))
    for question, text in _GUESSES.items()
}


class Lesson(NamedTuple):
    gold: dict
    question: str
    rows: np.ndarray
    """The features of each candidate, and last those of choosing none."""
    values: np.ndarray
    """A number that candidates with the same value share."""
    is_right: np.ndarray


def lesson(gold, question, candidates, is_right):
    rows = [one.features for one in candidates] + [NONE_OF_THEM]
    matrix = np.array([[row.get(name, 0) for name in GUESSES[question]] for row in rows], float)
    values, rights = [one.value for one in candidates], [is_right(one.value) for one in candidates]
    numbers = [*map(values.index, values), len(values)]
    return Lesson(gold, question, matrix, np.array(numbers), np.array([*rights, not any(rights)]))


def lessons_of(page, gold):
    is_product = "price" in gold or gold.get("page_type") == "product"
    try:
        marked, stripped = (ProductPage(FactSource(one), GUESSES) for one in (page, bare(page)))
    except GleaneryError:
        return
    for one in (marked, stripped):
        if features := one.page_features():
            yield lesson(gold, "page", [Candidate(True, 0, features)], lambda _: is_product)
    if not is_product:
        return
    offers = [offer for product in marked.markup for offer in product.offers]
    labels = {
        "price": set(map(Decimal, gold.get("price", ()))) or {offer.price for offer in offers},
        "sku": set(gold["sku"]) if "sku" in gold else set(),
        "availability": set(gold.get("availability", ())) or {offer.availability for offer in offers},
    }
    if name := gold.get("title") or next((product.name for product in marked.own), None):
        is_name = lambda text: likeness(words_of(text), words_of(name)) > 0.75  # noqa: E731
        yield lesson(gold, "name", stripped.candidates("name"), is_name)
    for question, right in labels.items():
        if right - {None} or question in gold:
            yield lesson(gold, question, stripped.candidates(question), right.__contains__)


def fit(lessons):
    return {
        question: _fit(question, [one for one in lessons if one.question == question]) for question in GUESSES
    }


def _fit(question, lessons):
    guess, sites = np.array(list(GUESSES[question].values())), [site_of(one.gold) for one in lessons]
    # A site counts about as much as two pages, however many it has.
    shares = [min(1, 2 / sites.count(site)) for site in sites]

    def loss(weights):
        total, slope = ((weights - guess) ** 2).sum() / FREEDOM**2 / 2, (weights - guess) / FREEDOM**2
        for one, share in zip(lessons, shares, strict=True):
            order = np.argsort(-(one.rows @ weights))
            best = order[np.unique(one.values[order], return_index=True)[1]]
            for rows, sign in ((one.rows[best], share), (one.rows[best[one.is_right[best]]], -share)):
                scores = rows @ weights
                whole = np.logaddexp.reduce(scores)
                total, slope = total + sign * whole, slope + sign * np.exp(scores - whole) @ rows
        return total, slope

    found = minimize(loss, guess, jac=True, method="L-BFGS-B", options={"maxiter": 40}).x
    return dict(zip(GUESSES[question], found.round(2).tolist(), strict=True))


def fold_of(gold):
    return zlib.crc32(site_of(gold).encode()) // 3 % FOLDS


def main_product(page, weights):
    return next((one for one in Facts(page, weights).entities() if one["is_main"] and "sku" in one), {})


def report(title, pages, weights_for):
    for form, shape in (("with markup", lambda page: page), ("without", bare)):
        pairs = [(gold, main_product(shape(page), weights_for(gold))) for page, gold in pages]
        print(
            title, form, {field: f1(field, pairs) for field in ("price", "sku", "availability", "currency")}
        )


def report_kinds(lessons, weights_for):
    taken = {}
    for one in lessons:
        if one.question == "page" and "page_type" in one.gold:
            weights = np.array(list(weights_for(one.gold)["page"].values()))
            taken.setdefault(one.gold["page_type"], []).append(one.rows[0] @ weights > 0)
    print("taken for one product, with markup and without", {kind: int(sum(n)) for kind, n in taken.items()})


def main(data, *flags):
    shops, others = labelled(data, "facts/products"), labelled(data, "articles/wcxb")
    lessons = [one for page, gold in shops + others for one in lessons_of(page, gold)]
    folds = [fit([one for one in lessons if fold_of(one.gold) != fold]) for fold in range(FOLDS)]
    report("all sites, each fifth by a model of the others,", shops, lambda gold: folds[fold_of(gold)])
    report_kinds(lessons, lambda gold: folds[fold_of(gold)])
    unseen = fit([one for one in lessons if not is_held_out(one.gold)])
    report("held-out sites,", [pair for pair in shops if is_held_out(pair[1])], lambda _: unseen)
    if "--write" in flags:
        files("gleanery.facts.products").joinpath("weights.json").write_text(
            json.dumps(fit(lessons), indent=1) + "\n"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
