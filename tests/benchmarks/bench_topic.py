"""Topic classifiers: every model beside a plain SVM, topics given by few examples, and the cost of a page."""

import argparse
import gzip
import json
import os
import time
from pathlib import Path
from statistics import fmean

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.svm import LinearSVC

from gleanery import read_pages, train_topic
from gleanery.page.language import language_of
from gleanery.topic import Sample, learn_topic
from gleanery.topic.documents import read_labelled
from gleanery.topic.evaluation import evaluate
from gleanery.topic.methods import METHODS
from gleanery.topic.sample import TermCounts

# What a user might type for each topic of the wiki.
KEYWORDS = {
    "biology": ["species", "organism", "genus", "cell"],
    "chemistry": ["chemical", "compound", "isotope", "acid"],
    "religion": ["religion", "god", "church", "faith"],
    "railways": ["railway", "railroad", "locomotive"],
    "mathematics": ["mathematics", "theorem", "equation"],
}
SENSES = {
    "biology": ["animal%1:03:00::", "plant%1:03:00::"],
    "chemistry": ["chemical_element%1:27:00::", "compound%1:27:00::"],
    "religion": ["religion%1:09:00::"],
    "railways": ["railway%1:06:01::"],
    "mathematics": ["mathematics%1:09:00::"],
}


def timed(function, *arguments):
    began = time.process_time()
    return function(*arguments), time.process_time() - began


def plain_svm(train, test):
    """Micro and macro F1 of scikit-learn's usual recipe."""
    words, labels = TfidfVectorizer(sublinear_tf=True, stop_words="english", min_df=2), MultiLabelBinarizer()
    truth = labels.fit_transform([sample.labels for sample in train])
    model = OneVsRestClassifier(LinearSVC()).fit(words.fit_transform(s.text for s in train), truth)
    margins = model.decision_function(words.transform(sample.text for sample in test))
    given = margins >= (margins.max(axis=1, keepdims=True) if (truth.sum(axis=1) == 1).all() else 0)
    wanted = labels.transform([sample.labels for sample in test])
    return [f1_score(wanted, given, average=average) for average in ("micro", "macro")]


def corpora(data):
    for name in ("reuters", "newsgroups"):
        train, test = (
            read_labelled([f"{data}/topics/{name}.{part}.jsonl.gz"], print) for part in ("train", "test")
        )
        (micro, macro), peer = timed(plain_svm, train, test)
        print(f"{name} plain SVM: micro F1 {micro:.3f}, macro F1 {macro:.3f}, {peer:.0f} CPU-s", flush=True)
        for method in METHODS:
            classifier, training = timed(train_topic, train, method)
            scores, testing = timed(evaluate, classifier, test)
            precision, recall, f, _ = scores.micro
            print(
                f"{name} {method}: precision {precision:.3f}, recall {recall:.3f}, micro F1 {f:.3f}, "
                f"macro F1 {scores.macro.f:.3f}, {(training + testing) / peer:.1f} times the CPU",
                flush=True,
            )


def definitions(data):
    """F1 at the default threshold on the wiki's pages, less the examples."""
    with gzip.open(data / "web/labels.jsonl.gz") as lines:
        labels = {row["url"]: row["topics"] for row in map(json.loads, lines)}
    samples = {page.url: Sample.of(page) for page in read_pages(data / "web/wiki-*.warc.gz")}
    terms, results = {url: TermCounts.of(sample) for url, sample in samples.items()}, {}
    for topic in json.loads((data / "web/topics.json").read_text())["topics"]:
        if (name := topic["name"]) not in KEYWORDS:
            continue
        examples = topic["relevant_examples"], topic["irrelevant_examples"]
        good, bad = ([samples[url] for url in urls] for urls in examples)
        unseen = [url for url in samples if not any(url in urls for urls in examples)]
        ways = {
            "10 relevant and 30 irrelevant pages": learn_topic(good, bad),
            "10 relevant pages": learn_topic(good),
            "keywords": learn_topic(keywords=KEYWORDS[name]),
            "senses": learn_topic(senses=SENSES[name]),
        }
        for way, model in ways.items():
            (part,) = model.parts
            scores = part.relevance(part.classifier.probabilities([terms[url] for url in unseen]))
            wanted = np.array([name in labels[url] for url in unseen])
            results.setdefault(way, {})[name] = f1_score(wanted, scores >= model.threshold)
    for way, scores in results.items():
        each = ", ".join(f"{name} {score:.2f}" for name, score in scores.items())
        print(f"{way}: mean F1 {fmean(scores.values()):.2f} ({each})")


def cost(data):
    topic = learn_topic(keywords=KEYWORDS["railways"])
    for name, work in {
        "language alone": language_of,
        "with a topic": lambda p: (language_of(p), topic.judge(p)),
    }.items():
        pages = list(read_pages(data / "articles/snippets-*.warc.gz"))
        _, seconds = timed(list, map(work, pages))
        print(f"{name}: {1000 * seconds / len(pages):.2f} ms a page, decoding included")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (corpora, definitions, cost)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=parts)
    options = parser.parse_args()
    for part in [parts[options.only]] if options.only else parts.values():
        part(options.data)
