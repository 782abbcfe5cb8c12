import pytest

from gleanery import Page, Wrapper, learn_wrapper
from gleanery.books.pdf import open_pdf
from gleanery.errors import Rejected
from gleanery.page.pdf import pdf_text
from support.books import as_pdf

PDF = as_pdf(["Cargo: old rail-\nway sleepers;\nAgent: Jean-\nPaul Roux;"])


def test_a_word_that_a_line_end_broke_is_whole():
    assert pdf_text(PDF, 100).splitlines() == ["Cargo: old railway sleepers;", "Agent: Jean-Paul Roux;"]
    with open_pdf(PDF) as (file, _):
        assert "old railway sleepers" in file.front[0].prose


def test_a_wrapper_is_taught_the_words_as_they_are_read():
    values = {"cargo": ["old railway sleepers"], "agent": ["Jean-Paul Roux"]}
    assert learn_wrapper([{"page": Page("", PDF), "values": values}]).extract(PDF).values == values


def test_a_saved_wrapper_finds_the_tokens_and_offsets_that_it_was_taught():
    wrapper = Wrapper.from_json(r"""{"format": 1, "reads": "pdf", "tree": "pdf", "fields": {
        "cargo": {"extractors": [{"kind": "tokens", "prefix": [{"text": "old"}], "suffix": [{"text": ";"}]}]},
        "rest": {"extractors": [{"kind": "tokens", "prefix": [{"text": "rail"}, {"text": "\u0002"}],
                                 "suffix": [{"text": ";"}]}]}}}""")
    found = {name: values[0][:3] for name, values in wrapper.extract(PDF).matches.items()}
    assert found == {"cargo": ("railway sleepers", 11, 28), "rest": ("way sleepers", 16, 28)}


def test_a_pdf_that_cannot_be_read_says_why():
    with pytest.raises(Rejected, match="ends early") as caught:
        pdf_text(PDF[:200], 100)
    assert caught.value.reason == "unreadable_pdf"
