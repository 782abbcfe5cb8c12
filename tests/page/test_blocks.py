import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.errors import Rejected
from gleanery.page import Page
from gleanery.page.anchors import find_anchors
from gleanery.page.blocks import read_document
from gleanery.page.parse import MAX_BYTES, MAX_DEPTH
from support.pages import MENU


def read(html, **options):
    return read_document(Page.from_html(html), **options)


def texts(html, **options):
    return [block.text for block in read(html, **options).blocks]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>one</p><p>two</p>", ["one", "two"]),
        ("<p>un<b>break</b>able <i>and</i> <i>apart</i></p>", ["unbreakable and apart"]),
        ("<div>before<p>inside</p>after</div>", ["before", "inside", "after"]),
        ("before<hr>after<div></div>last", ["before", "after", "last"]),
        ("<td>no<td>table", ["notable"]),
        ("<table><tr><td>a<td>b</table>", ["a", "b"]),
        ("one<br>two<br> <br>three", ["one\ntwo", "three"]),
        ("<p> wide\n\t gaps\xa0too </p>", ["wide gaps too"]),
        ("a<script>x</script><style>y</style><!-- z --><template>t</template>b", ["ab"]),
        ("<pre>\n  if x:\n    <b>go</b>()\n</pre>", ["  if x:\n    go()"]),
        ("<pre><div>one</div><div>  two</div></pre>", ["one\n  two"]),
        ("<p>Open<span hidden> secret</span> daily.</p>", ["Open daily."]),
        ("<p><ruby>港<rt>みなと</rt></ruby>へ</p>", ["港へ"]),
        ("<p>first</p></body></html><p>late</p>", ["first", "late"]),
        ("", []),
    ],
)
def test_blocks(html, expected):
    assert texts(html) == expected


@pytest.mark.parametrize(
    ("attribute", "hidden"),
    [
        ("hidden", True),
        ('style="color: red; DISPLAY : none"', True),
        ('style="visibility:hidden"', True),
        ('hidden="until-found"', False),
        ('style="--share-display:none; overflow: hidden"', False),
    ],
)
def test_hidden_blocks_are_marked(attribute, hidden):
    assert [block.hidden for block in read(f"<div {attribute}><p>a</p></div>b").blocks] == [hidden, False]


TAGS = ["div", "p", "li", "ul", "nav", "table", "td", "a", "b", "span", "pre", "h2", "br", "blockquote"]
SOUP = st.lists(st.sampled_from([*(f"<{slash}{tag}>" for tag in TAGS for slash in ("", "/")), *[None] * 12]))


@given(SOUP, st.booleans())
def test_each_text_comes_out_once_and_in_the_order_of_the_tree(soup, whole_menus):
    document = read("".join(tag or f"w{at}; " for at, tag in enumerate(soup)), whole_menus=whole_menus)
    assert re.findall(r"w\d+;", document.text) == re.findall(r"w\d+;", document.tree.body.text())
    for index, block in enumerate(document.blocks):
        assert block.element.first <= index < block.element.end


def test_links_know_their_place():
    document = read(
        '<p>See  <a href="/a" rel=NoFollow>the <b>map</b></a> or <a href="/b"><img alt=Tides></a>'
    )
    first, second = find_anchors(document)
    assert (first.href, first.rel, first.text, second.text) == ("/a", "nofollow", "the map", "Tides")
    assert document.blocks[first.block].text[first.start : first.end] == "the map"


def test_only_a_marked_list_of_short_links_is_a_whole_menu():
    assert texts(f"<nav><ul>{MENU}</ul></nav>", whole_menus=True) == [
        "Home Politics Business Sport Culture Weather"
    ]
    assert len(texts(f"<nav><ul>{MENU}</ul></nav>")) == 6
    assert len(texts(f"<ul>{MENU}</ul>", whole_menus=True)) == 6
    assert len(texts(f"<ul class=menu>{MENU}<li>{'Soup of the day. ' * 20}</ul>", whole_menus=True)) == 7


@pytest.mark.parametrize(
    ("html", "reason"),
    [
        ("x" * (MAX_BYTES + 1), "too_large"),
        ("<div>" * 500_000 + "x", "too_deep"),
        ("<table>" + "<div>" * 500_000, "too_deep"),
        ("<template>" + "<div>" * 500_000, "too_deep"),
        ("<b>" * (MAX_DEPTH + 1) + "x", "too_deep"),
        ("<p " + " ".join(f"a{n}=1" for n in range(100_000)) + ">x", "too_many_attributes"),
    ],
    ids=lambda value: value[:20],
)
def test_a_page_over_a_limit_is_refused(html, reason):
    with pytest.raises(Rejected) as refused:
        read(html)
    assert refused.value.reason == reason


def test_pages_within_the_limits_are_read_whole():
    assert texts("<div>" * (MAX_DEPTH - 10) + "deep") == ["deep"]
    assert len(texts(("<div>word" * 1000 + "</div>" * 1000) * 8)) == 8000
    assert len(texts("<p>unclosed" * 20_000)) == 20_000
