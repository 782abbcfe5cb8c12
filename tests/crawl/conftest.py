import pytest

from support import needs, sql
from support.days import run_day
from support.sites import Web


@pytest.fixture(autouse=True)
def no_outside_proxy(monkeypatch):
    for name in ("http_proxy", "https_proxy", "all_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.fixture
def web():
    with Web() as server:
        yield server


@pytest.fixture
def chromium():
    return needs("chromium")


class Crawler:
    """Crawls `web`, which is its proxy, so no name is resolved and nothing leaves this machine."""

    def __init__(self, web, folder):
        self.web, self.folder, self.lake = web, folder, folder / "lake"

    def __call__(self, day=1, stages="crawl", topic=None, force=False, backfill=False, **settings):
        """What the web was asked this time."""
        self.web.log.clear()
        crawl = {"seeds": ["http://a.test/"], "delay": 0, "proxy": self.web.address, **settings}
        run_day(self.folder, day, stages, (), force, backfill, lake=str(self.lake), crawl=crawl, topic=topic)
        return self.web.asked

    def frontier(self, column="coalesce(reason, state)"):
        return dict(self.sql(f"select url_key, {column} from frontier"))

    def sql(self, query):
        return sql(self.lake, query)

    def archives(self):
        return sorted(self.lake.glob("archive/*/*/*.warc.gz"))


@pytest.fixture
def crawl(web, tmp_path):
    return Crawler(web, tmp_path)
