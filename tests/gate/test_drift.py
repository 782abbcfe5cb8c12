import json
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import betabinom

from gleanery.errors import GleaneryError
from gleanery.gate.chance import Share, chance_of_so_few
from gleanery.gate.drift import field_drift
from gleanery.gate.observe import look_at, sum_up
from gleanery.gate.summary import Summary
from gleanery.page import Page
from gleanery.pds import Wrapper
from support import ROOT

PAGES = 30
PRICES = [f"{10 + 7 * n}.{n:02}" for n in range(PAGES)]


def wrapper(kind):
    rule = {"kind": "markup", "tag": "b"}
    return Wrapper.from_json(json.dumps({"format": 1, "fields": {"f": {"type": kind, "extractors": [rule]}}}))


def night(html, known=None, kind="money", pages=PAGES):
    """`html` makes a page of its number and its usual price; `known` makes the earlier value likewise."""
    looks = (
        look_at(
            wrapper(kind),
            Page.from_html(f"<html>{html(n, PRICES[n])}</html>"),
            {"f": [known(n, PRICES[n])]} if known else {},
        )
        for n in range(pages)
    )
    return sum_up(wrapper(kind), looks)["f"]


def price(n, p):
    return f"€{p}"


def usual(n, p):
    return f"<b>€{p}</b>"


def less(p):
    return f"{float(p) * 0.6:.2f}"


DRIFTS = {
    "a value is found on 0 of 30": lambda n, p: f"<i>€{p}</i>",
    "a value is found on 15 of 30": lambda n, p: usual(n, p) * (n % 2),
    "several values on 30 of 30": lambda n, p: f"<b>€{p}</b><b>€{less(p)}</b>",
    "number of values a page is 8": lambda n, p: usual(n, p) * 8,
    "one and the same value": lambda n, p: "<b>€80.00</b>",
    "the type `text`": lambda n, p: f"<b>Ask us {'x' * n}</b>",
    "the shape `$9`": lambda n, p: f"<b>${p}</b>",
    "many times as large": lambda n, p: f"<b>€{p.replace('.', '')}</b>",
    "the earlier one still stands": lambda n, p: f"<b>€{float(p) + 1000 / 128:.2f}</b> <i>€{p}</i>",
    "the markup is new": lambda n, p: (
        f'<main class="a b c"><p class="d e"><b class="f">€{less(p)}</b></p></main>'
    ),
}
CALM = {
    "the same": usual,
    "a sale": lambda n, p: usual(n, less(p)),
    "a sale beside the old price": lambda n, p: f"<del>€{p}</del> {usual(n, less(p))}",
    "dearer": lambda n, p: usual(n, f"{float(p) * 1.11:.2f}"),
    "two sold out": lambda n, p: usual(n, p) * (n > 1),
    "a harmless redesign": lambda n, p: (
        f'<main class="a b c"><p class="d e"><b class="f">€{p}</b></p></main>'
    ),
}


@pytest.mark.parametrize("words", DRIFTS)
def test_what_moved_is_said(words):
    assert words in "\n".join(field_drift(night(DRIFTS[words], price), [night(usual, price)]))


@pytest.mark.parametrize("name", CALM)
def test_ordinary_nights_pass(name):
    assert field_drift(night(CALM[name], price), [night(usual, price)]) == []


@pytest.mark.parametrize(
    ("html", "is_struck"),
    [
        ("<s><b>€9</b></s>", True),
        ('<b class="oldPrice">€9</b>', True),
        ('<b class="bold">€9</b>', False),
        ('<b style="text-decoration: LINE-THROUGH">€9</b>', True),
        (
            "<style>/* { */ h1, .x b.y {text-decoration: line-through}</style><p class=x><b class=y>€9</b>",
            True,
        ),
        ("<style>@media screen { p > b { text-decoration: line-through } }</style><p><b>€9</b>", True),
        ("<style>.sold .y {text-decoration: line-through}</style><p class=x><b class=y>€9</b>", False),
        ("<style>b:hover, b + b {text-decoration: line-through}</style><b>€9</b>", False),
    ],
)
def test_struck_through(html, is_struck):
    assert night(lambda n, p: html, pages=1).counts["struck"] == is_struck


def test_names_do_not_all_change_but_headlines_may():
    def words(seed):
        return lambda n, p: "".join(random.Random(seed * 100 + n).choices("abcdefgh", k=12))

    def of(now, before):
        return night(lambda n, p: f"<b>{words(now)(n, p)}</b>", words(before), "text")

    assert "other words on 30 of 30" in field_drift(of(2, 1), [of(1, 1)])[0]
    assert field_drift(of(3, 2), [of(2, 1)]) == []


def test_one_published_night_makes_a_new_look_normal():
    new = night(DRIFTS["the shape `$9`"])
    assert field_drift(new, [new, *[night(usual)] * 6]) == []


@given(st.integers(1, 400), st.integers(1, 400), st.floats(0, 1), st.floats(0, 1))
def test_the_chance_is_the_beta_binomial_tail(then, now, then_rate, now_rate):
    before, tonight = Share(round(then * then_rate), then), Share(round(now * now_rate), now)
    expected = betabinom.cdf(tonight.hits, now, before.hits + 0.15, then - before.hits + 0.15)
    assert chance_of_so_few(before, tonight) == pytest.approx(expected, abs=1e-6)


def test_nights_of_every_size_and_fill_rate_seldom_trip_it():
    chance, alarms = random.Random(1), 0
    for _ in range(1000):
        rate, pages = chance.random() ** 0.5, chance.choice((5, 12, 50, 400))
        fills = [sum(chance.random() < rate for _ in range(pages)) for _ in range(chance.randint(2, 8))]
        tonight, *nights = (Summary(Counter(pages=pages, filled=filled)) for filled in fills)
        alarms += bool(field_drift(tonight, nights))
    assert alarms <= 5


def test_stored_statistics_judge_as_fresh_ones_do():
    released = json.loads((ROOT / "tests/released/0.1/check.json").read_text())
    for before in (Summary.from_row(night(usual, price).to_row()), Summary.from_row(released)):
        assert all(field_drift(night(html, price), [before]) for html in DRIFTS.values())
        assert field_drift(night(usual, price), [before]) == []
    with pytest.raises(GleaneryError, match="Upgrade gleanery"):
        Summary.from_row(released | {"statistics": '{"format": 2}'})
