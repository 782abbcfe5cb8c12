import pytest

from gleanery.page import detectors
from support.pages import STORY

TEXTS = {
    STORY[0]: "en",
    "Der Hafen wird im März ausgebaggert, weil die Boote nur noch bei Flut auslaufen können.": "de",
    "Порт углубят в марте, потому что лодки могут выходить в море только во время прилива.": "ru",
    "港口将在三月疏浚，因为渔船现在只能在涨潮的时候出海，船长们对这个决定表示欢迎。": "zh",
    "12 34 \x00 56 \ud800 78 90 12 34 56 78 90 12 34 56": None,
    "": None,
}


@pytest.mark.parametrize(("module", "name"), [("pycld2", "by_cld2"), ("py3langid", "by_langid")])
def test_both_detectors_tell_the_same(module, name):
    pytest.importorskip(module)
    assert {text: getattr(detectors, name)(text) for text in TEXTS} == TEXTS


@pytest.mark.parametrize(
    ("module", "name"), [("chardetng_py", "by_chardetng"), ("turbohtml", "by_turbohtml")]
)
@pytest.mark.parametrize(
    ("text", "encoding"),
    [("a.pdf,Zoë Smith", "cp1252"), ("José Peña", "cp1252"), ("a.pdf,Иван Петров", "cp1251")],
)
def test_both_guessers_read_a_few_letters_rightly(module, name, text, encoding):
    pytest.importorskip(module)
    data = text.encode(encoding)
    assert data.decode(getattr(detectors, name)(data)) == text
