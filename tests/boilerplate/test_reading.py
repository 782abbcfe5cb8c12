"""Code, formulas, marks and hidden parts, however a page marks them up."""

from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from gleanery.boilerplate import Stripper
from gleanery.boilerplate.selectors import everywhere
from gleanery.page import Page

WHOLE = Stripper(sites=tuple(everywhere(["main"], [])), images=True)
CODE = "if tide:\n    sail()"


def read(html):
    return WHOLE(Page.from_html(f"<main>{html}</main>", "https://coast.example/docs/"))


@pytest.mark.parametrize(
    ("html", "language"),
    [
        (f'<div class="highlight-python"><pre>{CODE}</pre></div>', "python"),
        ('<pre class="lang-py"><div>if tide:</div><div>    sail()</div></pre>', "py"),
        ("<div class=code><div class=line>if tide:</div><div class=line>    sail()</div></div>", ""),
        (f'<div style="white-space: pre; font-family: monospace">{CODE}</div>', ""),
        (f"<figure><table><tr><td class=gutter><pre>1\n2</pre><td><pre>{CODE}</pre></table></figure>", ""),
        ("<pre><span class=lineno>1</span>if tide:\n<span class=lineno>2</span>    sail()</pre>", ""),
        (f"<pre><button>Copy</button><code data-lang=python>{CODE}</code></pre>", "python"),
    ],
)
def test_code_keeps_its_lines_and_language_and_has_no_numbers(html, language):
    assert read(html).markdown == f"```{language}\n{CODE}\n```"


@pytest.mark.parametrize(
    "html",
    [
        r"\(x_{i}^{2}\)",
        "$x_{i}^{2}$",
        '<span class=MathJax_Preview>xi2</span><script type="math/tex">x_{i}^{2}</script>',
        '<span class=katex><span><math><semantics><mi>x</mi><annotation encoding="application/x-tex">'
        "x_{i}^{2}</annotation></semantics></math></span><span aria-hidden=true>xi2</span></span>",
        "<math><msubsup><mi>x</mi><mi>i</mi><mn>2</mn></msubsup></math>",
        '<img class=math src=f.png alt="x_{i}^{2}">',
    ],
)
def test_a_formula_stands_once_as_tex(html):
    assert read(f"<p>Take {html} here.").markdown == "Take $x_{i}^{2}$ here."


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("10<sup>5</sup> and x<sub>i</sub>", "10^5 and x_i"),
        ("the 1<sup>st</sup> of CO<sub>2</sub>", "the 1st of CO2"),
        ('<del>9</del> <span style="text-decoration: line-through">8</span> 7', "~~9~~ ~~8~~ 7"),
        ("From $5 to $10", "From $5 to $10"),
        ('<h2>Tides<a class=headerlink href="#t">¶</a></h2>', "Tides"),
        ("<p>One<div role=tabpanel hidden>Two</div><div hidden>Three</div>", "One\n\nTwo"),
        ("<x-y><template shadowrootmode=open><p>In <slot></slot></p></template>port</x-y>", "In port"),
    ],
)
def test_text_is_what_a_reader_sees(html, text):
    assert read(html).text == text


def test_a_streamed_part_takes_the_place_of_its_placeholder():
    html = '<p>One</p><!--$?--><template id="B:0"></template>Wait<!--/$--><p>Three</main>'
    html += '<div hidden id="S:0"><p>Two</div><script>$RC("B:0","S:0")</script>'
    assert read(html).text == "One\n\nTwo\n\nThree"


@pytest.mark.parametrize(
    "image",
    [
        "src=map.png",
        'src="data:image/gif;base64,R0lG" data-src=map.png',
        'src=placeholder.gif srcset="small.png 100w, map.png 900w"',
    ],
)
def test_an_image_has_its_real_address(image):
    markdown = read(f"<p>One</p><img {image} alt=Map><p>Two").markdown
    assert markdown == "One\n\n![Map](https://coast.example/docs/map.png)\n\nTwo"


SIGNS = [*"$`\\\n []()<>!#x", "```", "<script>", "<img src=x>", "](javascript:x)", "\n\n# "]
HOLDERS = ["<pre>{}</pre>", '<p>A <math alttext="{}"></math>', '<p>A<p><img src="a.png{0}" alt="{0}"><p>B']


@given(st.lists(st.sampled_from(SIGNS), max_size=8), st.sampled_from(HOLDERS))
def test_code_tex_and_addresses_cannot_break_out_of_markdown(signs, holder):
    markdown = read(holder.format(escape("".join(signs)))).markdown
    shown = LexborHTMLParser(MarkdownIt("commonmark").render(markdown))
    assert not shown.css("script, a, h1")
    assert len(shown.css("img")) <= ("<img" in holder)


def test_a_style_raises_and_lowers_text():
    html = '10<span style="vertical-align: super">5</span> x<span style="vertical-align:sub">i</span>'
    assert read(html).text == "10^5 x_i"


def test_a_picture_that_stands_for_a_word_gives_that_word():
    cells = (
        "<img alt=No src=n.png>",
        "<i><svg><title>Yes</title></svg></i>",
        "<i aria-label=✓></i>",
        "<img alt=Tug src=t.png>",
        "Soon <img alt=No src=n.png>",
    )
    rows = "".join(f"<tr><td>{number}<td>{cell}" for number, cell in enumerate(cells))
    assert read(f"<table><tr><th>Lock<th>Open{rows}</table>").text.splitlines()[1:] == [
        *("0\tNo", "1\tYes", "2\t✓", "3", "4\tSoon")
    ]
    assert read("Open <img class=emoji alt=✅ src=a.png> now").text == "Open ✅ now"
