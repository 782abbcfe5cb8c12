import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery import GleaneryError
from gleanery.pds import DelimitersTree
from gleanery.pds.automaton import Automaton
from gleanery.pds.delimiters import SHIPPED

WORD, REST = {"name": "word", "pattern": r"\w+"}, {"name": "rest", "pattern": r"\W"}
PIECES = st.sampled_from(
    ["<", ">", '<a href="', '"', "</b>", "<!--", "&nbsp;", "\n", "\f", " ", "1.5", "Ab", "..."]
)


def tokens(tree, text):
    return [(text[start:end], classes[-1]) for start, end, classes in tree.scan(text)]


@pytest.mark.parametrize("name", SHIPPED)
def test_the_shipped_trees_meet_definition_2(name):
    assert DelimitersTree(DelimitersTree.load(name).given).names


@given(st.sampled_from(SHIPPED), st.lists(PIECES | st.text(max_size=3)).map("".join))
def test_tokens_rejoin_to_the_input(name, text):
    assert "".join(token for token, _ in tokens(DelimitersTree.load(name), text)) == text


def test_the_longest_token_wins():
    assert tokens(DelimitersTree.load("text"), "2024-03-01 10.0.0.1 2024-03") == [
        ("2024-03-01", "date"),
        (" ", "blank"),
        ("10.0.0.1", "address"),
        (" ", "blank"),
        ("2024", "integer"),
        ("-", "mark"),
        ("03", "integer"),
    ]


@pytest.mark.parametrize(
    ("nodes", "message"),
    [
        ([WORD], "must cover every text"),
        ([WORD, REST, {"name": "digit", "pattern": r"\d"}], "siblings 'word' and 'digit' both match '0'"),
        ([{**WORD, "children": [{"name": "cost", "pattern": r"\$\d"}]}, REST], "its parent 'word' does not"),
        ([{**WORD, "pattern": r"\w*"}, REST], "matches the empty text"),
        ([WORD, {**REST, "name": "word"}], "the name 'word' is taken"),
        ([{**WORD, "pattern": r"(?=a)\w+"}, REST], "no anchors, flags or look-around"),
        ([{**WORD, "pattern": "(a{9999}){9999}"}, REST], "too long"),
    ],
)
def test_a_tree_that_breaks_definition_2_is_refused_with_a_witness(nodes, message):
    with pytest.raises(GleaneryError, match=message):
        DelimitersTree({"nodes": nodes})


def test_a_tree_from_a_file_extends_a_shipped_one(tmp_path):
    path = tmp_path / "tree.yaml"
    text = "extends: text\r\nnodes:\r\n  - {name: ticket, pattern: '[A-Z]+-\\d+'}\r\n"
    path.write_text(text, "utf-8-sig", newline="")
    assert tokens(DelimitersTree.load(path), "OPS-12 ok") == [
        ("OPS-12", "ticket"),
        (" ", "blank"),
        ("ok", "lower"),
    ]


PATTERNS = st.recursive(
    st.sampled_from(["a", "b", "[ab]", "[^a]", "."]),
    lambda inner: st.one_of(
        st.builds("{}{}".format, inner, inner),
        st.builds("({}|{})".format, inner, inner),
        st.builds("({}){}".format, inner, st.sampled_from(["*", "+", "?", "{2}", "{1,3}", "{2,}"])),
    ),
    max_leaves=5,
)


@given(PATTERNS, st.text("abc", max_size=6))
def test_the_automaton_agrees_with_re(pattern, text):
    state = Automaton([pattern]).start
    for character in text:
        state = state[character]
    assert bool(state.accepts) == bool(re.fullmatch(pattern, text))


def test_a_pattern_that_would_backtrack_for_ever_is_scanned_once():
    nodes = [{"name": "run", "pattern": "(a+)+b"}, {"name": "one", "pattern": "."}]
    assert len(tokens(DelimitersTree({"nodes": nodes}), "a" * 60_000)) == 60_000
