import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.senses.keywords import MAX_KEYWORDS, all_words, keywords
from gleanery.senses.wordnet import wordnet
from support.subjects import TEXTS, text_of


def by_lemma(title, text):
    return {keyword.lemma: keyword for keyword in keywords(title, text)}


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("garden-spider", "spider%1:05:00::"),
        ("web-spider", "spider%1:10:00::"),
        ("planet", "mercury%1:17:00::"),
        ("metal", "mercury%1:27:00::"),
    ],
)
def test_the_whole_page_chooses_the_sense_of_its_subject(name, key):
    first, second, *_ = keywords(TEXTS[name][0], text_of(name))
    assert key in (first.sense.key, second.sense.key)


def test_compounds_plurals_and_their_parts():
    found = by_lemma(
        "", "The power plants stand by the river. Two spider monkeys watch the birds of prey and field mice."
    )
    assert {"power plant", "plant", "spider monkey", "monkey", "bird of prey", "field mouse"} <= set(found)
    assert "spider" not in found
    assert by_lemma("", "The power plant burns coal.")["plant"].sense.key == "plant%1:06:01::"


def test_a_compound_does_not_span_lines_or_sentences():
    assert not {"spider monkey", "power plant"} & set(
        by_lemma("The spider", "Monkeys have power. Plants do not.")
    )


def test_a_seed_is_not_a_form_of_seeing():
    found = by_lemma(
        "", "The seed falls to the ground, and the seeds sprout among the weeds. Each weed has a root."
    )
    assert (found["seed"].mentions, found["weed"].mentions) == (2, 2)
    assert "see" not in found


@pytest.mark.parametrize(
    ("name", "word"), [("german", "spinne"), ("japanese", "東京"), ("brand", "zorblatt")]
)
def test_other_languages_and_unknown_words_have_no_sense(name, word):
    found = by_lemma(TEXTS[name][0], text_of(name))
    assert found[word].sense is None
    assert any(keyword.sense for keyword in found.values()) == (name == "brand")


def test_a_long_page_keeps_its_weightiest_keywords():
    nouns = [noun for noun in wordnet().nouns if noun.isalpha()][::100]
    text = " ".join(f"There is a {noun} in the house that we can see." for noun in nouns) + " The zebra." * 9
    found = by_lemma("", text)
    assert len(found) == MAX_KEYWORDS
    assert "zebra" in found


_PIECES = st.sampled_from(
    ["the", "spider", "monkeys", "of", "Bank", "İ", "'s", ".", "\n", "-", "_", "é", "7", "東"]
)


@given(st.text() | st.lists(_PIECES).map(" ".join), st.text() | st.lists(_PIECES).map(" ".join))
def test_any_text_gives_weights_in_range(title, text):
    found = keywords(title, text)
    assert all(0 < keyword.weight <= 1 and keyword.mentions for keyword in found)
    assert len({(keyword.lemma, keyword.sense) for keyword in found}) == len(found)


def test_a_word_that_is_used_in_passing_is_indexed_too():
    text = " ".join(
        f"quux{first}{second}. " * 3 for first in "abcdefghijklmno" for second in "abcdefghijklmno"
    )
    keywords, others = all_words("Errors", f"It is one of the cases in which there is a TypeError. {text}")
    assert "typeerror" not in [keyword.lemma for keyword in keywords]
    assert "typeerror" in [word.lemma for word in others]
