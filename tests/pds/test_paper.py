"""The framework of Reis and others, on a page like their Figure 2."""

import pytest

from gleanery import GleaneryError, Page, learn_wrapper
from gleanery.pds import DelimitersTree, Guider, Node, Verdict
from gleanery.pds.guiders import MSYFM, Count, HTMLTree, Position, named_guider
from gleanery.pds.pattern import PDS
from gleanery.pds.search import Oracle, SearchTask, pds_search
from gleanery.pds.text import Value
from gleanery_schemas.wrapper import Slot

FIGURE_2 = """<HTML><BODY BGCOLOR=FFFFFF>
<B>The Catcher in The Rye</B> by <I>Sallinger, J.D.</I>
<B>Zen and The Art of Motorcycle Maintenance</B> by <I>Pirsig, R. M.</I>
</BODY></HTML>"""
AUTHORS = ["Sallinger, J.D.", "Pirsig, R. M."]
TITLES = ["The Catcher in The Rye", "Zen and The Art of Motorcycle Maintenance"]
# Figure 3(c) asks for a word that ends in "e", so this tree has a class for those.
TREE = DelimitersTree(
    {
        "skip": ["blank"],
        "breaks": ["tag"],
        "nodes": [
            {
                "name": "tag",
                "pattern": "<[^<>]+>",
                "children": [{"name": "open", "pattern": r"<\w+>"}, {"name": "close", "pattern": r"</\w+>"}],
            },
            {"name": "word", "pattern": r"\w+", "children": [{"name": "in-e", "pattern": r"\w*e"}]},
            {"name": "newline", "pattern": r"\n"},
            {"name": "blank", "pattern": r"[^\S\n]+"},
            {"name": "mark", "pattern": r"[^\w\s]"},
        ],
    }
)


def slots(written):
    def slot(word):
        if word[0] != "{":
            return Slot(text=word)
        name, times = word[1:].split("}")
        return Slot(node=name, optional=times in ("?", "*"), repeated=times in ("+", "*"))

    return tuple(map(slot, written.split()))


def root(example, text=FIGURE_2, tree=TREE, others=(), negatives=()):
    tokens, start = tree.tokenize(text), text.index(example)
    given = [[[Value(text, -1, -1) for text in texts]] for texts in (others, negatives)]
    return Node.root(SearchTask([tokens], tokens.covering(start, start + len(example)), *given, markup=True))


def texts(node):
    return [value.text for value in node.values[0]]


@pytest.mark.parametrize(
    ("prefix", "suffix", "expected"),
    [
        pytest.param("<I>", "</I>", AUTHORS, id="a"),
        pytest.param("{open}", "{close} {newline}", AUTHORS, id="b"),
        pytest.param("{in-e} </B> by <I>", "</I>", AUTHORS, id="c"),
        pytest.param("Rye </B> by <I>", "</I>", AUTHORS[:1], id="d: sound, not complete"),
        pytest.param("{open}", "{close}", [TITLES[0], AUTHORS[0], TITLES[1], AUTHORS[1]], id="e: not sound"),
    ],
)
def test_the_extractors_of_figure_3(prefix, suffix, expected):
    assert PDS(slots(prefix), slots(suffix), ("tag",)).extract(TREE.tokenize(FIGURE_2)) == expected


def test_the_nodes_of_figure_7():
    top = root(AUTHORS[0])
    assert str(top.pds) == "'<I>' DATA '</I>'"
    assert "children" not in vars(top), "the tree is built as it is walked"
    children = {str(child.pds) for child in top.children}
    assert {"'by' '<I>' DATA '</I>'", "{word} '<I>' DATA '</I>'", "'<I>' DATA '</I>' {newline}"} <= children
    assert all(AUTHORS[0] in texts(below) for child in top.children for below in (child, *child.children))


def test_optional_and_repeated_slots():
    tokens = TREE.tokenize("id: 7;\nid 8;\nid::: 9;\nother: 1;")
    assert PDS(slots("id {mark}"), slots(";"), ("newline", "mark")).extract(tokens) == ["7"]
    assert PDS(slots("id {mark}?"), slots(";"), ("newline", "mark")).extract(tokens) == ["7", "8"]
    assert PDS(slots("id {mark}+"), slots(";"), ("newline", "mark")).extract(tokens) == ["7", "9"]
    assert PDS(slots("id {mark}*"), slots(";"), ("newline", "mark")).extract(tokens) == ["7", "8", "9"]


class Fixed(Guider):
    def __init__(self, verdicts, otherwise):
        self.verdicts, self.otherwise = verdicts, otherwise

    def judge(self, node):
        return self.verdicts.get(node, self.otherwise)


def test_the_oracle_heeds_the_highest_level_and_breaks_a_draw_with_the_next():
    top = root(AUTHORS[0])
    one, two, three = top.children[:3]
    sure = Fixed({two: Verdict(0.6, 0, 2), three: Verdict(0.6, 0, 2)}, Verdict(0.5, 0, 2))
    unsure = Fixed({one: Verdict(1, 1), three: Verdict(0.2, 1)}, Verdict(0.1, 1))
    assert Oracle([unsure]).choose_child(top) is one
    assert Oracle([sure, unsure]).choose_child(top) is three
    assert Oracle([unsure]).stop(top)
    assert not Oracle([sure, unsure]).stop(top)


def test_stop_values_of_one_level_are_averaged_against_the_threshold():
    guiders = [Fixed({}, Verdict(0, 1)), Fixed({}, Verdict(0, 0.7))]
    assert Oracle(guiders, threshold=0.8).stop(root(AUTHORS[0]))
    assert not Oracle(guiders, threshold=0.9).stop(root(AUTHORS[0]))


SHELF = (
    "<p><i>New!</i></p><ul>"
    + "".join(f"<li><b>Book {n}</b> by <i>Writer {name}</i></li>" for n, name in enumerate("ABCDEFGHIJKL"))
    + "</ul><p>"
    + "Filler. " * 60
    + "<i>Terms</i> and <i>privacy</i></p>"
)


@pytest.mark.parametrize("guider", [Position(), Count(12), HTMLTree()], ids=lambda g: type(g).__name__)
def test_each_guider_leads_from_an_unsound_root_to_a_sound_and_complete_node(guider):
    top = root("Writer A", SHELF, DelimitersTree.load("html"))
    assert "Terms" in texts(top)
    assert texts(pds_search(top, Oracle([guider]))) == [f"Writer {name}" for name in "ABCDEFGHIJKL"]


def test_msyfm_goes_on_until_all_examples_are_found_and_no_negative_one():
    text = "<p><b>one</b><em>two</em></p>"
    eager = Fixed({}, Verdict(1, 1))
    top = root("one", text, others=["two"])
    assert texts(pds_search(top, Oracle([eager]))) == ["one"]
    top = root("Writer A", SHELF, DelimitersTree.load("html"), others=["Writer L"], negatives=["Terms"])
    found = texts(pds_search(top, Oracle([MSYFM(), eager])))
    assert "Writer L" in found and "Terms" not in found


def test_a_users_guider_steers_the_search():
    class Writers(Guider):
        def judge(self, node):
            right = sum(text.startswith("Writer") for text in texts(node))
            share = right / max(len(texts(node)), 12)
            return Verdict(vote=share, stop=share)

    page = Page.from_html(SHELF)
    wrapper = learn_wrapper([{"page": page, "values": {"author": "Writer A"}}], guiders=[Writers()])
    assert wrapper.fields["author"].extractors[0].kind == "tokens"
    assert len(wrapper.extract(page).values["author"]) == 12


@pytest.mark.parametrize("name", ["postion", "counter", "counter=0", "tree=3"])
def test_an_unknown_guider_is_refused_with_the_choices(name):
    with pytest.raises(GleaneryError, match="Choose among position, tree, msyfm"):
        named_guider(name)
