import asyncio
import socket

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery import strip_page
from gleanery.boilerplate.stripper import METHODS
from gleanery.boilerplate.subsequence import maximum_subsequence
from gleanery.boilerplate.vips.browser import lay_out
from gleanery.boilerplate.vips.segments import segment
from gleanery.errors import Rejected, UsageError
from gleanery.page import Page
from gleanery.page.blocks import read_document
from support import needs
from support.pages import PARAGRAPHS, STORY, story


@pytest.mark.parametrize("method", METHODS)
def test_every_method_finds_a_plain_story(method):
    if method == "vips":
        needs("chromium")
    article = strip_page(story(), method=method)
    assert article.title == "Harbour to be dredged"
    assert all(paragraph in article.text and paragraph in article.markdown for paragraph in STORY[:3])
    assert "Politics" not in article.text
    assert article.produced_by.partition(":")[0] == method
    assert strip_page("", method=method).reason == "empty"


@given(st.lists(st.integers(-5, 5), max_size=12))
def test_the_maximum_subsequence_is_the_best_of_all(scores):
    start, end = maximum_subsequence(np.array(scores))
    assert sum(scores[start:end]) == max(
        sum(scores[a:b]) for b in range(len(scores) + 1) for a in range(b + 1)
    )


def test_vips_prefers_the_column_that_is_shown_in_the_middle():
    needs("chromium")
    other = PARAGRAPHS.replace("harbour", "school")
    for middle, side in (("one", "two"), ("two", "one")):
        style = f"#{middle} {{ margin: 0 300px }} #{side} {{ position: absolute; top: 0; width: 90px }}"
        html = f"<style>{style}</style><div id=one>{PARAGRAPHS}</div><div id=two>{other}</div>"
        html += "<p><a href=/>Another story from the coast</a>" * 30
        assert ("school" in strip_page(html, method="vips").text) == (middle == "two")


def test_the_visual_tree_divides_at_the_widest_gap_first():
    needs("chromium")
    page = Page.from_html("<p>a<p>b<p style='margin-top: 200px'>c<p>d<p style='font-size: 0'>unseen")
    root = segment(read_document(page), lay_out(page))
    assert [child.blocks for child in root.children] == [[0, 1], [2, 3]]
    assert root.coherence < root.children[0].coherence


def test_vips_runs_no_script_and_connects_to_nothing():
    needs("chromium")
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/"
        head = (
            f'<link rel=stylesheet href="{url}"><link rel=preconnect href="{url}">'
            f'<meta http-equiv=refresh content="0;url={url}"><style>@import "{url}";</style>'
        )
        after = f'<img src="{url}" onerror="document.body.remove()"><iframe src="{url}"></iframe>'
        assert STORY[0] in strip_page(story(after=after, head=head), method="vips").text
        server.settimeout(0.3)
        with pytest.raises(TimeoutError):
            server.accept()


def test_vips_works_inside_an_event_loop():
    async def stripped():
        return strip_page(story(), method="vips")

    needs("chromium")
    assert STORY[0] in asyncio.run(stripped()).text


def test_what_cannot_work_says_why(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(UsageError, match="Chromium on PATH"):
        strip_page(story(), method="vips")
    with pytest.raises(UsageError, match="Choose from learned"):
        strip_page(story(), method="best")
    with pytest.raises(Rejected, match="no text to strip"):
        strip_page(b"\x89PNG\r\n\x1a\n" + bytes(40))
