from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from gleanery.boilerplate.writing import write
from gleanery.page import Page
from gleanery.page.blocks import read_document
from gleanery.page.metadata import Metadata

RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def written(html):
    document = read_document(Page.from_html(html))
    return write(
        document,
        Metadata(Page("https://coast.example/news/", b""), document.tree).base,
        "",
        list(range(len(document.blocks))),
    )


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("<h2>Tides</h2><p>High <b>and </b><i>low</i>.", "## Tides\n\nHigh **and** *low*."),
        ('<a href="../map (1)">the map</a>', "[the map](https://coast.example/map%20%281%29)"),
        ('<base href="//cdn.example/"><a href=a>x</a>', "[x](https://cdn.example/a)"),
        ('<a href="javascript:go()">go</a> <a href=" JaVa\nscript:go()">on</a>', "go on"),
        ("<ol reversed><li>a<li>b<li value=7>c<li>d</ol>", "4. a\n3. b\n7. c\n6. d"),
        ("<ul><li>a<ol start=3><li>b<li>c</ol><li>d</ul>", "- a\n\n  3. b\n  4. c\n- d"),
        ("<blockquote><p>a<p>b</blockquote>", "> a\n>\n> b"),
        ('<pre><code class="language-py">if x:\n    ```</code></pre>', "````py\nif x:\n    ```\n````"),
        ("<p>Call <code>a`b</code></p>", "Call `` a`b ``"),
        (
            "<table><tr><th>Port<th>Depth<tr><td><td>3|4<tr><td colspan=10000000>Hull</table>",
            "| Port | Depth |\n| --- | --- |\n|  | 3\\|4 |\n| Hull |  |",
        ),
        ("<table><tr><td><p>Only layout</table>", "Only layout"),
        ("<p># 1. *not* &lt;b&gt; [a](b) snake_case</p>", "\\# 1. \\*not\\* \\<b> \\[a\\](b) snake_case"),
    ],
)
def test_markdown(html, markdown):
    assert written(html)[1] == markdown


def test_plain_text_keeps_lines_cells_and_indentation():
    html = "<p>One <b>two</b><ul><li>a<li>b</ul><table><tr><td>c<td>d<tr><td>e<td>f</table><pre>g\n  h</pre>"
    assert written(html)[0] == "One two\n\na\nb\n\nc\td\ne\tf\n\ng\n  h"


WORDS = st.lists(st.sampled_from([*"*_`[]()<>#-+=|~!\\&;:. a1é", "amp;", "<img>", "1. ", "---"]), max_size=6)
RUNS = st.lists(st.tuples(st.sampled_from(["span", "b", "i", "code", "del", "a", "br"]), WORDS), max_size=5)
FRAMES = ["<p>{}", "<h2>{}</h2>", "<ul><li>{}<li>x</ul>", "<table><tr><td>{}<td>x<tr><td>y<td>z</table>"]


@given(RUNS, st.sampled_from(FRAMES))
def test_rendered_markdown_shows_the_text_and_nothing_else(runs, frame):
    inside = "".join(f"<{tag} href=/x>{escape(''.join(words))}</{tag}>" for tag, words in runs)
    text, markdown = written(frame.format(inside))
    shown = LexborHTMLParser(RENDERER.render(markdown)).body
    assert "".join(shown.text().split()) == "".join(text.split())
    assert not shown.css("img, hr, blockquote, ol, h1")
