import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery import disambiguate
from gleanery.errors import UsageError
from gleanery.senses import packaged
from gleanery.senses.wordnet import wordnet
from support import gleanery, jsonl


def sense_in(text):
    """The noun stands in brackets."""
    sense = disambiguate(text.replace("[", "").replace("]", ""), text.index("["), text.index("]") - 1)
    return sense and sense.key


@pytest.mark.parametrize(
    ("written", "lemma"),
    [
        ("Spiders", "spider"),
        ("trap-door spiders", "trap-door spider"),
        ("Trapdoor_Spider", "trap-door spider"),
        ("mice", "mouse"),
        ("firemen", "fireman"),
        ("birds of prey", "bird of prey"),
        ("cafés", "cafe"),
        ("U.S.", "u.s."),
    ],
)
def test_a_written_form_finds_its_lemma(written, lemma):
    assert lemma in {sense.lemma for sense in wordnet().senses(written)}


def test_every_noun_is_found_in_the_sorted_file():
    nouns = wordnet().nouns
    assert len(nouns) > 110_000 and all(map(nouns.__contains__, nouns))
    assert not any(word in nouns for word in ("", "spide", "\uffff"))


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("The [spider] spun a web of silk and caught an insect.", "spider%1:05:00::"),
        ("The [spider] is a program that indexes the internet for a search engine.", "spider%1:10:00::"),
        ("She paid the cheque into her account at the [bank].", "bank%1:14:00::"),
        ("Reeds grow on the muddy [bank] of the river.", "bank%1:17:01::"),
        ("This [plant] has yellow flowers, hairy leaves and a deep root.", "plant%1:03:00::"),
        ("The [plant] employs 300 workers, who manufacture steel.", "plant%1:06:01::"),
        ("The [Zorblatt] boils water.", None),
        ("A [] word.", None),
    ],
)
def test_the_context_chooses_the_sense(text, key):
    assert sense_in(text) == key


def test_the_span_is_never_widened_or_narrowed():
    assert sense_in("A [spider] monkey swings by.").startswith("spider%")
    assert sense_in("A [spider monkey] swings by.").startswith("spider_monkey%")


@pytest.mark.parametrize("span", [(-1, 2), (3, 2), (0, 99)])
def test_a_span_outside_the_text_is_refused(span):
    with pytest.raises(UsageError, match="is not in a text of 6 characters"):
        disambiguate("spider", *span)


@given(st.text(), st.text())
def test_any_context_gives_a_sense_of_the_noun(before, after):
    assert disambiguate(f"{before}banks{after}", len(before), len(before) + 5).lemma in ("bank", "banks")


def test_an_animal_and_its_meat_are_twins_and_a_namesake_is_not():
    def twins(key):
        return [twin.key for twin in wordnet().twins(wordnet().sense(key))]

    assert twins("turkey%1:05:00::") == ["turkey%1:13:00::"]
    assert twins("turkey%1:13:00::") == ["turkey%1:05:00::"]
    assert twins("turkey%1:15:00::") == twins("kiwi%1:05:00::") == []


def test_the_command_lists_senses_with_their_relations():
    animal, program, pan = jsonl("senses", "spiders")
    assert (animal["key"], animal["broader"]) == ("spider%1:05:00::", ["arachnid"])
    assert "tarantula" in animal["narrower"]
    assert program["synonyms"] == ["wanderer"]
    assert pan["gloss"] == "a skillet made of cast iron"
    assert "plain keyword" in gleanery("senses", "zorblatt", status=1).stderr


def test_lines_read_by_block_are_those_of_the_whole_file():
    synsets, nouns = (packaged.unpack(name).decode().split("\n") for name in ("synsets.jsonl", "nouns.tsv"))
    numbered, by_key = packaged.NumberedLines("synsets.jsonl"), packaged.SortedLines("nouns.tsv")
    assert [numbered[number] for number in range(len(synsets))] == synsets
    assert [f"{key}\t{by_key[key]}" for key in by_key] == nouns
    assert not any(key in by_key for key in ("", "spide", "spider ", "zzzzzz"))
