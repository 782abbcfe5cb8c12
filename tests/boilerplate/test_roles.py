import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery import strip_page
from support.pages import PARAGRAPHS, STORY, framed, remarks, story

REMARKS = [
    "About time too. My father said that the basin needed dredging when I was still at school.",
    "And who will pay when the reserves have gone? The same people as always, I should think.",
]
FIRST, *_, LAST = (f"<p>{paragraph}</p>" for paragraph in STORY)


def test_each_kind_of_block_has_its_role():
    article = strip_page(
        story(
            f'<div class="byline">By Ada Marsh</div>{PARAGRAPHS}',
            '<div class="related"><h3>Related</h3><ul><li><a href="/1">Pier lost in the storm</a></li>'
            '<li><a href="/2">Ferry fares to rise</a></li></ul></div>'
            f'<section id="comments"><h2>2 comments</h2>{remarks(*REMARKS)}</section>',
        )
    )
    roles = {block.text: block.role for block in article.blocks}
    assert roles["Harbour to be dredged"] == "headline"
    assert roles["By Ada Marsh"] == "supplemental"
    assert roles["Ferry fares to rise"] == "related"
    assert roles[REMARKS[1]] == "comment"
    assert "Terms" not in roles
    assert article.text == "\n\n".join(STORY)
    assert all(remark in article.comments for remark in REMARKS)


def test_long_comments_do_not_outweigh_a_short_post():
    article = strip_page(story(FIRST, f'<div id="comments">{remarks(*REMARKS * 20)}</div>'))
    assert article.text == STORY[0]


def test_an_invitation_to_comment_is_no_comment():
    form = '<div id="comments"><h3>Leave a reply</h3><p>Your email address will not be published.</p></div>'
    assert strip_page(story(after=form)).comments == ""


def test_on_a_forum_the_posts_are_the_body():
    html = framed(f"<h1>Dredging</h1><div>{remarks(STORY[0], *REMARKS)}</div>", "Dredging")
    article = strip_page(html, "https://forum.coast.example/threads/12")
    assert all(remark in article.text for remark in REMARKS)
    assert article.comments == ""


@pytest.mark.parametrize(
    "intruder",
    [
        "<p hidden>Your comment has been sent to the editor, who will read it before the next edition.</p>",
        "<div><button>Copy</button></div>",
        FIRST,
    ],
    ids=["hidden", "button", "repeated"],
)
def test_what_a_reader_would_not_read_is_left_out(intruder):
    assert strip_page(story(PARAGRAPHS.replace(LAST, intruder + LAST))).text == "\n\n".join(STORY)


def test_a_list_of_links_that_the_story_announces_is_body():
    links = "".join(f'<li><a href="/{name}">{name}</a></li>' for name in ("Minutes", "Survey", "Budget"))
    inside = f"{FIRST}<p>The board has published three of the papers behind it:</p><ul>{links}</ul>{LAST}"
    assert (
        "- [Survey](https://coast.example/Survey)"
        in strip_page(story(inside), "https://coast.example").markdown
    )


def test_a_story_that_is_hidden_until_a_script_runs_is_kept():
    assert STORY[1] in strip_page(story(f'<div style="display:none">{PARAGRAPHS}</div>')).text


PIECES = [
    "<h1>",
    "<p>",
    "<ul>",
    "<li>",
    "<a href=/x>",
    "</a>",
    "<table>",
    "<td>",
    "<pre>",
    "<div hidden>",
    "</div>",
]
PIECES += [
    "<div class=comments>",
    "<title>",
    "</title>",
    "<br>",
    "404",
    "By ",
    "港",
    "\ud800",
    "\0",
    " ",
    *STORY[:2],
]


@pytest.mark.filterwarnings("error")
@given(st.lists(st.sampled_from(PIECES), max_size=30), st.sampled_from(["learned", "shallow", "subsequence"]))
def test_any_markup_gives_a_consistent_article(pieces, method):
    article = strip_page("<html>" + "".join(pieces), method=method)
    body = "".join(block.text for block in article.blocks if block.role == "body")
    assert "".join(article.text.split()) == "".join(body.split())
    assert article.has_content == (article.reason is None)
    assert article.text or not article.has_content
