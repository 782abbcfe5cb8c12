import random

import pytest

WORDS = {
    "rail": "train railway locomotive platform signal track carriage station",
    "food": "soup onion butter oven recipe flour garlic saucepan",
    "sky": "planet orbit comet telescope galaxy moon star eclipse",
}
FILLER = "today people good small place week said make long new old house friend morning"


def _documents(count, seed, several=False):
    """With `several`, a document has none, one or two of the labels."""
    chance, names = random.Random(seed), list(WORDS)
    for number in range(count):
        labels = chance.sample(names, number % 3) if several else [names[number % 3]]
        words = [word for label in labels for word in chance.choices(WORDS[label].split(), k=10)]
        words += chance.choices(FILLER.split(), k=20)
        chance.shuffle(words)
        yield {"id": f"doc-{number}", "text": " ".join(words), "labels": sorted(labels)}


@pytest.fixture(scope="session")
def documents():
    return lambda *arguments: list(_documents(*arguments))
