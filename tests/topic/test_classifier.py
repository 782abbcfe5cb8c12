import io
import json
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery import train_topic
from gleanery.errors import UsageError
from gleanery.page import Page
from gleanery.topic import Classifier, Sample, TopicModel, learn_topic, words
from gleanery.topic.evaluation import evaluate
from gleanery.topic.methods import METHODS, random_forest
from gleanery.topic.vocabulary import Vectors
from support import ROOT
from support.subjects import TEXTS, text_of

RELEASED = ROOT / "tests/released/0.1"


@pytest.fixture(scope="module")
def classifier(documents):
    return train_topic(documents(30, 1))


@pytest.mark.parametrize("several", [False, True], ids=["one label", "several"])
@pytest.mark.parametrize("method", METHODS)
def test_every_method_learns_and_survives_saving(documents, tmp_path, method, several):
    trained, tests = train_topic(documents(60, 1, several), method), documents(30, 2, several)
    trained.save(tmp_path / "model")
    verdicts = list(Classifier.load(tmp_path / "model").classify_all(test["text"] for test in tests))
    assert verdicts == list(trained.classify_all(test["text"] for test in tests))
    assert trained.exclusive != several
    assert sum(sorted(v.labels) == test["labels"] for v, test in zip(verdicts, tests, strict=True)) >= 27


def test_the_stored_forest_votes_as_scikit_learns_does():
    from scipy.sparse import random as sparse
    from sklearn.ensemble import RandomForestRegressor

    matrix = sparse(60, 20, 0.4, "csr", np.float32, random_state=0)
    truth = matrix[:, :2].toarray() > 0.3
    theirs = (
        RandomForestRegressor(100, max_features="sqrt", random_state=0).fit(matrix, truth).predict(matrix)
    )
    cells = matrix.tocoo()
    margins = random_forest(matrix, truth, False).margins(Vectors(60, cells.row, cells.col, cells.data))
    assert np.allclose(margins, np.log((theirs + 0.02) / (1.02 - theirs)), atol=0.01)


def test_scores_are_calibrated_where_labels_are_noisy(documents):
    noisy = documents(600, 3)
    for number, document in enumerate(noisy):
        document["labels"] = ["rail"] * (document["labels"] == ["rail"] and number % 5 > 0)
    trained = train_topic(noisy)
    fresh = [document["text"] for document in documents(150, 4) if document["labels"] == ["rail"]]
    assert 0.65 < np.mean([verdict.scores["rail"] for verdict in trained.classify_all(fresh)]) < 0.9


@pytest.mark.parametrize("field", ["title", "headings", "url", "anchors"])
def test_each_part_of_a_page_counts(classifier, field):
    for label, said in (("sky", "comet"), ("food", "garlic")):
        assert classifier.classify(Sample("good morning", **{field: f"http://a.test/{said}"})).labels == [
            label
        ]


def test_a_page_is_read_without_its_scripts(classifier):
    body = b"<html><title>Soup</title><script>" + b"comet planet " * 50 + b"</script><p>Fry an onion.</p>"
    assert classifier.classify(Page("http://a.test/", body, {"content-type": "text/html"})).labels == ["food"]


@pytest.mark.parametrize(
    ("rail", "food", "asked"),
    [
        ("火车在铁路上行驶到车站", "我们用洋葱和黄油做汤", "这条铁路很长"),
        ("電車が駅に着きました", "玉ねぎでスープを作ります", "駅で電車を待つ"),
        ("รถไฟวิ่งบนรางไปสถานี", "ต้มซุปหัวหอมกับเนย", "ฉันชอบรถไฟ"),
        ("रेलगाड़ी स्टेशन पर आई", "प्याज़ का सूप बनाओ", "रेलगाड़ी तेज़ है"),
    ],
    ids=["zh", "ja", "th", "hi"],
)
def test_other_scripts(rail, food, asked):
    scores = train_topic([(rail, "rail"), (food, "food")]).classify(asked).scores
    assert scores["rail"] > 0.6


def test_words_ignore_case_width_and_plurals():
    assert words("The ＲＡＩＬＷＡＹＳ and cities' boxes") == ["railway", "city", "box"]


@given(st.text())
def test_any_text_gets_probabilities(classifier, text):
    assert sum(classifier.classify(text).scores.values()) == pytest.approx(1)


def test_training_twice_gives_the_same_file(classifier, documents, tmp_path):
    classifier.save(tmp_path / "a")
    train_topic(documents(30, 1)).save(tmp_path / "b")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_evaluation_counts_every_decision(classifier):
    tests = [
        Sample("comet", labels=("sky",)),
        Sample("comet", labels=("food",)),
        Sample("soup", labels=("food",)),
    ]
    scores = evaluate(classifier, tests, beta=2)
    assert scores.labels["sky"] == pytest.approx((0.5, 1, 5 / 6, 1))
    assert scores.labels["food"] == pytest.approx((1, 0.5, 5 / 9, 2))
    assert (scores.micro.f, scores.macro.precision) == pytest.approx((2 / 3, 0.75))


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ([], "there are none"),
        ([("a b", "x"), ("c d", "x")], "the same labels"),
        ([("", "x"), ("", "y")], "no words"),
    ],
)
def test_what_cannot_be_learned_is_refused(given, said):
    with pytest.raises(UsageError, match=said):
        train_topic(given)


@pytest.mark.parametrize(
    "definition",
    [
        {"keywords": ["spider", "tarantula"]},
        {"relevant": ["garden-spider"]},
        {"relevant": ["garden-spider"], "irrelevant": ["metal", "web-spider", "brand"]},
    ],
    ids=["keywords", "relevant alone", "both kinds"],
)
def test_ways_to_give_a_topic(definition):
    topic = learn_topic(
        **{way: [text_of(n) if n in TEXTS else n for n in said] for way, said in definition.items()}
    )
    on = "A spider waits in its web of silk for insects. The spider has eight legs, and venom in its fangs."
    assert [topic.judge(text).relevant for text in (on, text_of("planet"), "")] == [True, False, False]
    anchors = topic.relevance_of_texts(["spider silk", "contact us"])
    assert anchors[0] > anchors[1]


def test_a_keyword_of_two_words_counts_when_they_stand_together():
    topic = learn_topic(keywords=["steam engine"])
    filler = text_of("planet")
    assert topic.judge(f"{filler} A steam engine. Two steam engines.").relevant
    assert not topic.judge(f"{filler} Steam rises, steam falls. An engine, two engines.").relevant


@pytest.mark.parametrize("name", ["topic.model", "topic-forest.model"])
def test_released_models_give_their_scores(name):
    expected = json.loads((RELEASED / "topic.json").read_text())[name]
    for text, scores in expected.items():
        assert Classifier.load(RELEASED / name).classify(text).scores == pytest.approx(scores, abs=1e-4)
    assert TopicModel.from_bytes((RELEASED / name).read_bytes()).judge("a train at the station").labels == [
        "rail"
    ]


def changed(name, member, data):
    with zipfile.ZipFile(RELEASED / name) as old, zipfile.ZipFile(packed := io.BytesIO(), "w") as new:
        for each in old.namelist():
            new.writestr(each, data(old.read(each)) if each == member else old.read(each))
    return packed.getvalue()


def array(values):
    np.save(saved := io.BytesIO(), values, allow_pickle=True)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("name", "member", "data", "said"),
    [
        ("topic.model", "topic.json", lambda old: old.replace(b'"format": 1', b'"format": 2'), "Upgrade"),
        ("topic.model", "topic.json", lambda old: old[:-9], "damaged"),
        ("topic.model", "0/weights.npy", lambda old: array(np.array([{}], object)), "damaged"),
        ("topic.model", "0/coefficients.npy", lambda old: array(np.zeros((1, 1))), "do not fit"),
        ("topic-forest.model", "0/left.npy", lambda old: array(np.load(io.BytesIO(old)) * 0), "do not fit"),
    ],
    ids=["newer", "cut", "pickle", "wrong shape", "endless tree"],
)
def test_bad_model_files_are_refused(name, member, data, said):
    with pytest.raises(UsageError, match=said):
        Classifier.from_bytes(changed(name, member, data))


def test_a_label_in_another_case_or_unicode_form_is_the_same_label():
    spellings = ["CAFÉ", "café", "café", "cafe\u0301"]
    classifier = train_topic([*(("coffee and cake", name) for name in spellings), ("night trains", "rail")])
    assert classifier.labels == ("café", "rail")
    assert evaluate(classifier, [Sample("night trains", labels=("Rail",))]).micro.f == 1
