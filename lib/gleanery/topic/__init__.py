"""Judges what a page is about. Models are trained with scikit-learn, and applied with numpy alone."""

from gleanery.topic.classifier import Classifier, Verdict
from gleanery.topic.definition import learn_topic, topic_from_settings, topic_signature
from gleanery.topic.model import Relevance, TopicModel
from gleanery.topic.sample import Sample
from gleanery.topic.training import train_topic
from gleanery.words import words

__all__ = [
    "Classifier",
    "Relevance",
    "Sample",
    "TopicModel",
    "Verdict",
    "learn_topic",
    "topic_from_settings",
    "topic_signature",
    "train_topic",
    "words",
]
