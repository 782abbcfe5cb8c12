import time

import pytest

from support.store import imitated_store


@pytest.fixture
def store(monkeypatch):
    """The store of every bucket that has no `endpoint` of its own."""
    with imitated_store() as store:
        monkeypatch.setenv("AWS_ENDPOINT_URL", store.address)
        yield store


@pytest.fixture
def pauses(monkeypatch):
    monkeypatch.setattr(time, "sleep", (slept := []).append)
    return slept
