import pytest

from gleanery import strip_page
from support.pages import PARAGRAPHS, STORY, story

URL = "https://harbour.example/docs/signals.html"
SIDEBAR = "".join(f'<li><a href="../{name}.html">{name}</a>' for name in ("Install", "Berths", "Locks"))
MANUAL = f"""<title>Signals - Harbour 2.1 documentation</title><div class=sidebar><ul>{SIDEBAR}</ul></div>
<div role=main><h1 id=top>Signals</h1><p>{STORY[0]}</p>
<section id=kinds><h2>Kinds</h2><dl>
<dt id=halt><code>HALT</code><dd>Stops every boat.
<dt id=slow><a href="speed.html">SLOW</a><dd>Stops every boat.
</dl><h3 id=lamps>Lamps</h3><table><tr><th>Lamp<th>See<tr><td>red<td><a href="red.html">Red</a></table>
</section>
<h2 id=use>Use</h2><pre>hoist(HALT)</pre></div>
<footer><a href="locks.html">Next</a> © 2025 Harbour</footer>"""


def test_a_manual_keeps_its_terms_tables_and_listings_and_nothing_around_them():
    article = strip_page(MANUAL, URL)
    assert article.title == "Signals"
    assert article.text.split("\n\n")[1:] == [
        *("Kinds", "HALT", "Stops every boat.", "SLOW", "Stops every boat."),
        *("Lamps", "Lamp\tSee\nred\tRed", "Use", "hoist(HALT)"),
    ]


def test_the_number_of_a_section_is_no_date():
    assert strip_page(MANUAL.replace("Kinds", "38.10.10. Kinds"), URL).published is None


def test_each_block_has_its_section_and_anchor():
    places = {block.text: (block.section, block.anchor) for block in strip_page(MANUAL, URL).blocks}
    assert places[STORY[0]] == (("Signals",), "top")
    assert places["HALT"] == (("Signals", "Kinds"), "halt")
    assert places["red"] == (("Signals", "Kinds", "Lamps"), "lamps")
    assert places["hoist(HALT)"] == (("Signals", "Use"), "use")


def test_a_note_is_kept_with_the_text_that_refers_to_it():
    marked = PARAGRAPHS.replace("March", '<sup><a href="#n1">1</a></sup>')
    assert "Ice allowing." in strip_page(story(marked, "<aside><p id=n1>Ice allowing.</aside>")).text


def test_the_title_is_not_the_longer_name_of_the_manual():
    name = "Harbour Control Server Version 2.4"
    html = f"<title>mod_lock - {name}</title><p>{name}<h1>Module mod_lock</h1>{PARAGRAPHS}"
    assert strip_page(html, URL).title == "Module mod_lock"
    assert (
        strip_page(f"<title>Locks | {name}</title><h1>{name}</h1><h2>Locks</h2>{PARAGRAPHS}").title == "Locks"
    )


@pytest.mark.parametrize(
    ("lines", "author", "day"),
    [
        ("<p class=byline>By Ann Marsh and Tom Reed</p>", "Ann Marsh; Tom Reed", None),
        ("<figure><figcaption>Photo by Tom Reed</figcaption></figure>", None, None),
        ("<p>Updated 9 May 2025</p>", None, None),
        ("<time datetime=2025-05-09>Last updated 9 May 2025</time>", None, None),
        ("<p>Updated 9 May 2025</p><p>Published 3 May 2025</p>", None, "2025-05-03"),
    ],
)
def test_a_byline_names_the_writer_and_the_day_of_publication(lines, author, day):
    head = '<meta property=og:site_name content="Coast Courier"><meta name=author content="Coast Courier">'
    article = strip_page(story(lines + PARAGRAPHS, head=head))
    assert (article.author, article.published and str(article.published)) == (author, day)


SAID = [
    "I had to log in twice to say that the mud will be back by winter.",
    "My father dredged that basin by hand, and it never cost him this much.",
    "Will the ferry still run while the barges are in the way?",
]


@pytest.mark.parametrize(
    "shape",
    [
        "<div class=comment><b>gull</b><p>{}</div>",
        "<div class=entry><div>gull, 3.5.2025 10:45</div><p>{}</div>",
    ],
)
def test_comments_are_found_by_their_shape_whatever_they_say(shape):
    article = strip_page(story(after=f"</main><div>{''.join(map(shape.format, SAID))}</div>"))
    assert all(remark in article.comments for remark in SAID)
    assert article.text == "\n\n".join(STORY)


def test_the_organisation_that_publishes_a_page_is_not_its_author():
    linked = '{"@type": "NewsArticle", "publisher": {"@type": "Organization", "name": "Coast Courier"}}'
    head = f'<meta name=author content="Coast Courier"><script type="application/ld+json">{linked}</script>'
    assert strip_page(story(head=head)).author is None


MENU = "".join(f'<div><a href="b{n}.html">The berths of quay {n}</a></div>' for n in range(8))


def test_a_heading_stays_when_its_text_comes_after_a_box_of_links():
    html = MANUAL.replace("<h2 id=use>Use</h2>", f"<h2>Use</h2><div class=toc>{MENU}</div><p>{STORY[1]}</p>")
    assert f"Use\n\n{STORY[1]}" in strip_page(html, URL).text


def test_a_short_reference_page_is_no_index_for_the_menu_inside_it():
    html = f"""<title>hoist</title><meta name=generator content=mkdocs><main><h1>hoist</h1>
        <p>Hoists a signal on the mast of the harbour office, where every boat can see it from afar.</p>
        <div class=navbar>{MENU}</div><pre>hoist(signal)</pre><h2>Returns</h2>
        <p>The signal that was shown before, or nothing at all if the mast was bare until now.</p></main>"""
    article = strip_page(html, URL)
    assert article.has_content and "hoist(signal)" in article.text and "berths" not in article.text
