"""Builds a topic's model from the examples, keywords and senses that a user gives."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from gleanery.errors import GleaneryError, Rejected, UsageError
from gleanery.page import Page
from gleanery.topic import model_file
from gleanery.topic.classifier import Classifier
from gleanery.topic.described import RELEVANT, from_keywords, from_likeness
from gleanery.topic.from_senses import from_senses
from gleanery.topic.model import TopicModel, TopicPart
from gleanery.topic.sample import Readable, Sample, as_sample
from gleanery.topic.training import train_topic

if TYPE_CHECKING:
    from gleanery_schemas.harvest.topic import TopicSettings

VERSION = 1
"""Raise this when the same definition would give another model."""

Fetch = Callable[[list[str]], Sequence[Page | Rejected]]


def learn_topic(
    relevant: Iterable[Readable] = (),
    irrelevant: Iterable[Readable] = (),
    keywords: Sequence[str] = (),
    senses: Sequence[str] = (),
    method: str = "svm",
) -> TopicModel:
    """Gives a model that accepts pages that are like the examples, use the keywords or are about a sense."""
    good = [replace(as_sample(page), labels=(RELEVANT,)) for page in relevant]
    bad = [replace(as_sample(page), labels=()) for page in irrelevant]
    classifiers = [train_topic(good + bad, method) if bad else from_likeness(good)] if good else []
    if keywords:
        classifiers.append(from_keywords(keywords))
    if senses:
        classifiers.append(from_senses(senses))
    return TopicModel(tuple(TopicPart(classifier, classifier.labels) for classifier in classifiers))


def topic_from_settings(
    settings: "TopicSettings", fetch: Fetch, warn: Callable[[str], None] = lambda message: None
) -> TopicModel:
    """Builds a harvest's topic. `fetch` gets the example URLs, and `warn` hears of unusable examples."""
    urls = settings.example_urls
    fetched = dict(zip(urls, fetch(urls), strict=True)) if urls else {}
    relevant = _examples("relevant", settings.relevant, fetched, warn)
    irrelevant = _examples("irrelevant", settings.irrelevant, fetched, warn)
    parts = learn_topic(relevant, irrelevant, settings.keywords, settings.senses, settings.classifier).parts
    if settings.model:
        parts += (_trained_part(settings.model, settings.labels),)
    return TopicModel(parts, settings.threshold)


def topic_signature(settings: "TopicSettings") -> str:
    """Gives a digest that is equal for settings that give the same model, wherever their files lie."""
    said = settings.model_dump_json(exclude={"relevant", "irrelevant", "model", "searches"})
    digest = hashlib.sha256(f"{VERSION} {said}".encode())
    for places in (settings.relevant, settings.irrelevant):
        for place in places:
            is_url = place in settings.example_urls
            for data in [place.encode()] if is_url else (page.body for page in _pages(place)):
                digest.update(hashlib.sha256(data).digest())
        digest.update(b"\n")
    if settings.model:
        digest.update(model_file.read(settings.model))
    return digest.hexdigest()[:24]


def _pages(place: str) -> Iterator[Page]:
    from gleanery.archive import read_pages

    return iter(read_pages(place))


def _examples(
    kind: str, places: Sequence[str], fetched: dict[str, Page | Rejected], warn: Callable[[str], None]
) -> list[Sample]:
    samples, faults = [], []
    for place in places:
        for page in [fetched[place]] if place in fetched else _pages(place):
            try:
                samples.append(_usable(page))
            except Rejected as rejected:
                faults.append(f"{page.url if isinstance(page, Page) else place} ({rejected})")
    if places and not samples:
        why = "; ".join(faults[:3]) or "no page found"
        raise GleaneryError(
            f"none of the examples under `topic.{kind}` can be used: {why}. "
            "Name HTML, PDF or text pages that can be read."
        )
    for fault in faults:
        warn(f"the topic is learned without the {kind} example {fault}")
    return samples


def _usable(page: Page | Rejected) -> Sample:
    if isinstance(page, Rejected):
        raise page
    if not page.is_good:
        raise Rejected("http_status", f"it answered {page.status}")
    sample = Sample.of(page)
    if not (sample.text + sample.title).strip():
        raise Rejected("no_text", "it holds no text")
    return sample


def _trained_part(place: str, labels: Sequence[str]) -> TopicPart:
    classifier = Classifier.load(place)
    if unknown := [label for label in labels if label not in classifier.labels]:
        raise UsageError(
            f"{place} has no label {unknown[0]!r}. Its labels are: {', '.join(classifier.labels)}."
        )
    default = (RELEVANT,) if RELEVANT in classifier.labels else classifier.labels
    return TopicPart(classifier, tuple(dict.fromkeys(labels)) or default)
