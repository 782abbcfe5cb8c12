"""Wrappers for JSON documents, and for the state that a page embeds."""

import json
import random
from decimal import Decimal

import pytest

from gleanery import GleaneryError, Page, Wrapper, learn_wrapper
from gleanery.errors import Rejected
from gleanery.pds.json_data import read_document
from gleanery.pds.json_path import ALL, Every, parse_path, show_path
from gleanery.pds.learning.repair import repair_wrapper
from support import gleanery, jsonl, sql, warcs

FIRST = [
    {"name": "Tank engine", "price": 49.9, "currency": "EUR", "tags": ["steam", "green"], "stock": 4},
    {"name": 'Wagon "Emil"', "price": 12.5, "currency": "EUR", "tags": ["goods"], "stock": 7},
]
SECOND = [
    {"price": 1.125, "currency": "KWD", "name": "Signal", "tags": [], "stock": 1},
    {"name": "Café kit", "price": None, "tags": ["house", "red"], "stock": 2},
    {"price": 7, "currency": "CHF", "stock": 3},
]
RECORDS = [
    {"name": "Signal", "price": "1.125"},
    {"name": "Café kit", "tags": ["house", "red"]},
    {"price": "7"},
]
EXAMPLES = {"name": "Tank engine", "price": "49.90", "tags": "steam"}


def document(data, media_type="application/json", url=""):
    return Page(url, json.dumps(data).encode(), {"content-type": media_type})


def learned(values, *pages):
    return Wrapper.from_json(learn_wrapper([{"page": pages[0], "values": values}], pages).to_json())


@pytest.mark.parametrize(
    "media_type", ["application/json", "application/vnd.api+json", "text/plain", "text/html"]
)
def test_an_array_gives_records_whatever_keys_its_members_have(media_type):
    first, second = (document({"items": items}, media_type) for items in (FIRST, SECOND))
    wrapper = learned(EXAMPLES, first)
    found = wrapper.extract(second)
    assert found.records == RECORDS
    assert second.media_type in wrapper.media_types
    prices = [found.typed("price", value) for value in found.matches["price"]]
    assert prices == [(Decimal("1.125"), "KWD"), (7, "CHF")]


@pytest.mark.parametrize(
    "script",
    [
        lambda text: f'<script id="__NEXT_DATA__" type="application/json">{text}</script>',
        lambda text: f"<script>window.__STATE__ = {text};</script>",
        lambda text: f"<script>var state = JSON.parse({json.dumps(text)})</script>",
        lambda text: f"<script>start({text.replace(chr(34) + 'name' + chr(34), 'name')})</script>",
    ],
)
def test_embedded_state_gives_the_same_records_with_their_offsets(script):
    first, second = (
        Page.from_html(f"<html lang=de><h1>Shop</h1>{script(json.dumps({'list': items}))}")
        for items in (FIRST, SECOND)
    )
    found = learned(
        {"name": ["Tank engine", 'Wagon "Emil"'], "price": [49.9, 12.5], "tags": ["steam", "green"]}, first
    ).extract(second)
    assert found.records == RECORDS
    values = (*found.matches["price"], *found.matches["tags"])
    assert [second.text[value.start : value.end] for value in values] == ["1.125", "7", "house", "red"]
    assert found.typed("price", values[0]) == (Decimal("1.125"), "KWD")


def test_an_outer_array_heads_the_records_even_where_its_key_comes_last():
    groups = [{"items": FIRST, "title": "Trains"}, {"items": SECOND[:1], "title": "Parts"}]
    page = document({"groups": groups, "shop": "Bahnhof"})
    wrapper = learned({"shop": "Bahnhof", "group": "Trains", "name": "Tank engine", "stock": 4}, page)
    assert [list(record.values()) for record in wrapper.extract(page).records] == [
        ["Bahnhof", "Trains", "Tank engine", "4"],
        ["Bahnhof", "Trains", 'Wagon "Emil"', "7"],
        ["Bahnhof", "Parts", "Signal", "1"],
    ]
    assert wrapper.fields["stock"].type == "integer"


def test_ids_and_positions_are_not_taken_for_the_template():
    def item(number, *specs):
        product = {
            "specs": [{"name": name, "value": value} for name, value in specs],
            "url": f"/p/{number}?a&copy",
        }
        return document({"cache": {f"Product:{number}": product}})

    wrapper = learned(
        {"colour": "green", "id": "101", "url": "/p/101?a&copy"},
        item(101, ("Colour", "green"), ("Scale", "H0")),
    )
    found = wrapper.extract(item(202, ("Era", "III"), ("Colour", "red")))
    assert found.records == [{"colour": "red", "id": "202", "url": "/p/202?a&copy"}]


def test_an_example_that_is_not_there_is_reported_with_the_nearest_value():
    with pytest.raises(GleaneryError, match="the nearest text is 'Tank engine'"):
        learned({"name": "Tank engin"}, document(FIRST))


def test_renamed_keys_are_repaired():
    wrapper = learned({"name": "Tank engine", "price": "49.9"}, document({"items": FIRST}))
    moved = document({"data": [{"title": one["name"], "cost": {"amount": one["price"]}} for one in FIRST]})
    assert repair_wrapper(wrapper, [moved]).extract(moved).records == [
        {"name": "Tank engine", "price": "49.9"},
        {"name": 'Wagon "Emil"', "price": "12.5"},
    ]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (b'{"items": [{"na', "not_json"),
        (b"{} {}", "not_json"),
        (b"[" * 201 + b"]" * 201, "too_deep"),
        (b"[" * 10**6, "too_deep"),
    ],
    ids=range(4),
)
def test_broken_json_is_refused_with_a_reason(body, reason):
    with pytest.raises(Rejected, match=reason):
        learned(EXAMPLES, document({"items": FIRST})).extract(
            Page("", body, {"content-type": "application/json"})
        )


@pytest.mark.parametrize(
    "saved",
    [
        lambda t: t.encode("utf-8-sig"),
        lambda t: t.encode("utf-16"),
        lambda t: b")]}',\n" + t.replace("\n", "\r\n").encode(),
    ],
)
def test_json_reads_the_same_however_it_was_saved(saved):
    body = saved(json.dumps({"items": SECOND}, indent=2, ensure_ascii=False))
    assert learned(EXAMPLES, document({"items": FIRST})).extract(body).records == RECORDS


def test_any_path_reads_back_and_finds_its_value():
    rng = random.Random(2)
    for _ in range(200):
        path = [rng.choice([0, ALL, "".join(rng.choices("a.'\"\\] é*1", k=3))]) for _ in range(4)]
        data = "needle"
        for step in reversed(path):
            data = {"other": [1, "]"], step: data} if isinstance(step, str) else [data]
        text = json.dumps(data, indent=rng.choice([None, 1]))
        (value,) = read_document(text).find(parse_path(show_path(path)))
        assert text[value.start : value.end] == "needle"
    assert parse_path("$.a[?(@.b == 'c d')][-1].*") == ("a", Every("b", "c d"), -1, ALL)


def test_json_reaches_wrappers_on_the_command_line_and_in_a_harvest(tmp_path):
    for name, items in (("1.json", FIRST), ("2.json", SECOND)):
        (tmp_path / name).write_text(json.dumps({"items": items}))
    gleanery("learn", "1.json", "name=Tank engine", "--path", "price=$.items[*].price", cwd=tmp_path)
    (row,) = jsonl("extract", "wrapper.json", "2.json", cwd=tmp_path)
    assert row["records"] == [{key: own[key] for key in own if key != "tags"} for own in RECORDS]
    bodies = (json.dumps({"items": FIRST}), '{"items": [')
    warcs.write(tmp_path / "a.warc.gz", *(api(number, body) for number, body in enumerate(bodies)))
    (tmp_path / "h.yaml").write_text(
        "name: h\nlake: lake\narchives: [a.warc.gz]\nextract: [{wrapper: wrapper.json, table: items}]"
    )
    gleanery("run", "h.yaml", "--workers", 1, cwd=tmp_path)
    assert sql(
        tmp_path / "lake", "select name, price::double, price_currency from records_items order by record"
    ) == [
        ("Tank engine", 49.9, "EUR"),
        ('Wagon "Emil"', 12.5, "EUR"),
    ]
    assert sql(tmp_path / "lake", "select reason from rejections where stage = 'extract'") == [("not_json",)]
    said = gleanery("learn", "lake", "--urls", "*/api/*", "stock=7", "-o", "2.wrapper", cwd=tmp_path)
    assert "$.items[*].stock in the JSON" in said.stdout and "2 records" in said.stdout


def api(number, body):
    return warcs.response(
        f"http://shop.example/api/{number}", body, headers=[("Content-Type", "application/json")]
    )
