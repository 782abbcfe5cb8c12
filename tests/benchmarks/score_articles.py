"""Scores of main content. A pair is a page's labels and what was found: `text`, `title` and `comments`."""

import re
from collections import Counter
from statistics import fmean

_WORDS = {"word": re.compile(r"\w+"), "word-han": re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+")}


def words(text, metric="word"):
    return _WORDS[metric].findall(text.lower())


def squeezed(text):
    return " ".join(text.split())


def word_f1(wanted, found, metric="word"):
    want, got = Counter(words(wanted, metric)), Counter(words(found, metric))
    return 2 * (want & got).total() / (want.total() + got.total()) if want or got else 1.0


def text_f1(pairs):
    """Of snippets, pooled over the pages; of words, the pages' mean."""
    if pairs[0][0]["metric"] != "snippet":
        return fmean(word_f1(gold["text"], _led(gold, found), gold["metric"]) for gold, found in pairs)
    hits, noise = (
        sum(squeezed(snippet) in squeezed(found["text"]) for gold, found in pairs for snippet in gold[key])
        for key in ("with", "without")
    )
    return 2 * hits / (hits + noise + sum(len(gold["with"]) for gold, _ in pairs))


def _led(gold, found):
    """By the title, where the labelled text holds the headline."""
    text, title = found["text"], found["title"]
    lacks_it = gold.get("title_in_text") and text and squeezed(title) not in squeezed(text)
    return f"{title}\n{text}" if lacks_it else text


def comments_f1(pairs):
    return fmean(word_f1(gold["comments"], found["comments"]) for gold, found in pairs if gold["comments"])


def false_comments(pairs):
    return fmean(bool(words(found["comments"])) for gold, found in pairs if not gold["comments"])


def exact_titles(pairs):
    return fmean(words(gold["title"]) == words(found["title"]) for gold, found in pairs if gold.get("title"))
