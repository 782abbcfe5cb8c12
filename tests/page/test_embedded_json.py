import json
import random
from decimal import Decimal

import pytest

from gleanery.errors import Rejected
from gleanery.page.embedded_json import page_states
from gleanery.page.json_text import MAX_DEPTH, read_json, read_literal, read_quoted
from gleanery.page.markup import Markup


def states(html):
    return [(state.name, state.value) for state in page_states(Markup(html))]


@pytest.mark.parametrize(
    ("script", "name"),
    [
        ('<script id="__NEXT_DATA__" type="application/json">{"a": [1.50, "x"]}', "__NEXT_DATA__"),
        ('<SCRIPT type="text/x-config"><!--{"a": [1.50, "x"]}-->', "script"),
        ('<script>go(); window.__STATE__ = {"a": [1.50, "x"]}; go()', "__STATE__"),
        ("<script>window['shop'].meta={a: [1.50, 'x',], // why\n}", "shop.meta"),
        (r'<script>const s = JSON.parse("{\"a\":[1.50,\"\x78\"]}")', "s"),
        ("<script>f = {g: function () {}}; dataLayer.push({'a': [1.50, `x`]})", "dataLayer.push"),
    ],
)
def test_state_is_found_however_a_script_writes_it(script, name):
    assert states(f"<p>{script}</script>") == [(name, {"a": [Decimal("1.50"), "x"]})]


@pytest.mark.parametrize(
    "script",
    [
        '<script type="application/ld+json">{"a": 1}',
        '<script type="text/template">x = {"a": 1}',
        '<script>x = {"a": 1 + 1}',
        "<script>x = {a: 1 2}",
        '<script>x = {"a": "cut',
        '<script>x = {"a":' + "[" * 100_000,
    ],
    ids=range(6),
)
def test_what_is_no_state_is_passed_over(script):
    assert states(f"{script}</script><script>y = {{b: !0}}</script>") == [("y", {"b": True})]


def test_depth_is_limited_and_brackets_in_strings_do_not_count():
    assert read_json("[" * MAX_DEPTH + json.dumps('\\"' + "[" * 500) + "]" * MAX_DEPTH).value
    with pytest.raises(Rejected, match="depth of 200"):
        read_json("[" * (MAX_DEPTH + 1) + "]" * (MAX_DEPTH + 1))


def test_any_json_reads_the_same_as_a_literal_and_as_a_string():
    rng = random.Random(1)

    def invent(depth):
        word = "".join(rng.choices("a'\"\\/\n{]é,: ", k=4))
        if not depth:
            return rng.choice([word, rng.randint(-9, 999), None, True])
        return rng.choice([[invent(depth - 1), invent(0)], {word: invent(depth - 1)}])

    for _ in range(200):
        value = [invent(3), "needle"]
        text = json.dumps(value, indent=rng.choice([None, 1]))
        for source, reader in ((text, read_literal), (json.dumps(text), read_quoted)):
            read = reader(source, 0)
            assert read.value == value
            assert source.startswith("needle", read.source_offset(read.text.index("needle")))
