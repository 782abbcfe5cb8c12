"""Pages as they come: loose, broken, or made to be slow."""

from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery import Page, Wrapper
from gleanery.errors import Rejected
from gleanery.page.markup import Markup
from gleanery.pds.source import MAX_BYTES
from gleanery_schemas.wrapper import Probe, WrapperFile

PIECES = [
    "<p>",
    "</p>",
    "<a href='",
    '<b x="',
    '"',
    "'",
    ">",
    "<",
    "<!--",
    "-->",
    "<script>",
    "</script",
    "<td>",
]
SOUP = st.lists(st.sampled_from([*PIECES, "<table>", "<br>", "<li>", "&amp;", "a: 1", " ", "="])).map("".join)


def wrapper_of(*extractors):
    fields = {f"f{n}": {"role": "item", "extractors": [extractor]} for n, extractor in enumerate(extractors)}
    return Wrapper(WrapperFile(format=1, tree="html", fields=fields, layout={"key": "f0"}))


EVERY_KIND = wrapper_of(
    *({"kind": "markup", "tag": "p", "take": take} for take in ("element", "lines", "line", "text", "tail")),
    *(
        {"kind": "markup", "tag": "td", "where": [{"probe": probe, "at": 2, "value": "x", "negated": True}]}
        for probe in get_args(Probe)
    ),
    {"kind": "markup", "tag": "a", "take": "attribute", "attribute": "href"},
    {
        "kind": "markup",
        "tag": "p",
        "cut": {"prefix": [{"node": "word", "optional": True}] * 30 + [{"text": ":"}]},
    },
    {
        "kind": "markup",
        "tag": "p",
        "cut": {"data": [{"node": "run"}], "suffix": [{"text": "!"}], "last": True},
    },
    {"kind": "json-ld", "path": "A.b.b.b"},
    {
        "kind": "tokens",
        "prefix": [{"node": "any", "repeated": True, "optional": True}] * 9,
        "suffix": [{"text": "!"}],
    },
)


@given(SOUP)
def test_tags_and_texts_rejoin_to_the_page(source):
    markup = Markup(source)
    assert "".join(tag + text for tag, text in zip(markup.tags, markup.texts, strict=True)) == source
    assert [markup.start(node) for node in range(len(markup.tags), -1, -1)][::-1] == markup.starts


@given(SOUP)
def test_every_value_lies_in_the_page(source):
    found = EVERY_KIND.extract(Page.from_html(source))
    for value in (value for values in found.matches.values() for value in values):
        assert value.text and 0 <= value.start < value.end <= len(source)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<P>one<p>two<div>three</div>", ["one", "two"]),
        ('<p title="a > b">one</p>', ["one"]),
        ("<p>a<script>if (1<2) w('<p>no</p>')</script>b<!-- <p>no -->c</p>", ["abc"]),
        ("<p>1 < 2 &amp; <b>x</b>y<br>z</p>", ["1 < 2 & xy z"]),
        ("<table><tr><td><p>one<td>two</table>", ["one"]),
    ],
)
def test_elements_end_where_a_browser_ends_them(source, expected):
    assert wrapper_of({"kind": "markup", "tag": "p"}).extract(Page.from_html(source)).values["f0"] == expected


@pytest.mark.parametrize(
    "piece",
    [
        "<div>",
        "</b>",
        '<a x="',
        "<!-- -",
        "<script ",
        "a ",
        "1,",
        "&a",
        "<table><td>x",
        '<script type=ld+json>{"b":[',
    ],
)
def test_a_page_made_to_be_slow_is_read(piece):
    """Work that grew with the square of these pages would take many minutes."""
    page = Page.from_html("<p>first: 1</p><p>" + piece * (60_000 // len(piece)))
    assert EVERY_KIND.extract(page).records[0]["f0"] == "first: 1"


def test_a_page_over_the_limit_is_refused():
    with pytest.raises(Rejected, match="wrappers read up to"):
        EVERY_KIND.extract(Page.from_html(b"<p>" + b" " * MAX_BYTES))
