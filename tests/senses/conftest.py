import pytest

from support.sites import Web


@pytest.fixture
def web(monkeypatch):
    """A proxy that stands for every host, so that no name is resolved."""
    for name in ("http_proxy", "https_proxy", "all_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    with Web() as server:
        yield server
