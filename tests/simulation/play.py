"""Plays changing shops against a plain model of what is true: `python play.py NIGHTS SEED [FOLDER]`."""

import random
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack, nullcontext
from datetime import date, timedelta
from pathlib import Path

from commands import dying_at, gc, run
from shops import TROUBLES, Shop

from gleanery import Page, learn_wrapper, open_lake

STAGES = ["crawl", "ingest", "classify", "extract"]
LATEST = "select url, field, value from attributes_latest"
CHANGES = "select harvest_date, url, key, field, old_value, new_value from changes"
EVENTS = {
    "ordinary": 60,
    "trouble": 8,
    "move": 2,
    "kill": 6,
    "skip": 4,
    "repeat": 4,
    "slip": 3,
    "late slip": 3,
}
EVENTS |= {"rename": 2, "backfill": 4, "gc": 4}


class Play:
    """`known` is the model: each URL's values. With an odd seed, the records have a key."""

    def __init__(self, folder, seed, shops):
        self.folder, self.random, self.shops, self.has_key = folder, random.Random(seed), shops, seed % 2
        self.day, self.wrapper, self.known, self.counts = date(2020, 1, 1), "shop.json", {}, Counter()
        pages = [Page.from_html(item.page()) for item in shops[0].items.values()]
        example = {"page": pages[0], "values": shops[0].items[1].values}
        learn_wrapper([example], pages).save(folder / self.wrapper)

    def night(self, event):
        self.day += timedelta(1)
        self.counts[event] += 1
        for shop in self.shops:
            shop.go_on()
        getattr(self, f"_{event.replace(' ', '_')}")()

    def _ordinary(self):
        status, said = self._run()
        if status:
            self.counts["ordinary and held"] += 1
            assert status == 3, said
            self._check_unharmed()
        else:
            self._check()

    def _trouble(self):
        shop = self.random.choice(self.shops)
        shop.trouble = self.random.choice(list(TROUBLES))
        for _ in range(self.random.randint(1, 4)):
            status, said = self._run()
            assert status == 3 and TROUBLES[shop.trouble] in said, (shop.trouble, status, said)
            self._check_unharmed(shop)
            self.day += timedelta(1)
            self.counts["trouble"] += 1
        shop.trouble = None
        self._expect_good()

    def _move(self):
        self.random.choice(self.shops).move_all()
        self._expect_good()

    def _kill(self):
        self._run(fatal=self.random.randint(1, 150))
        self.day += timedelta(self.random.randint(0, 1))
        self._expect_good()

    def _skip(self):
        self.day += timedelta(self.random.randint(1, 9))
        self._expect_good()

    def _repeat(self):
        self._expect_good()
        self._expect_good(force=self.random.random() < 0.5)

    def _slip(self):
        status, said = self._run(urls="*/items/*")
        assert status == 3 and "`urls`" in said, (status, said)
        self._check_unharmed()
        self._expect_good()

    def _late_slip(self):
        self._expect_good()
        status, said = self._run(urls="*/items/*")
        assert status and "`urls`" in said, (status, said)
        self._check()
        self.day += timedelta(self.random.randint(0, 1))
        self._expect_good()

    def _rename(self):
        self.wrapper = (self.folder / self.wrapper).rename(self.folder / f"shop-{self.day}.json").name
        self._expect_good()

    def _backfill(self):
        self._expect_good()
        last = self.day - timedelta(self.random.randint(0, 12))
        days = [last - timedelta(back) for back in (2, 1, 0)]
        status, said = self._run(days, backfill=True, force=self.random.random() < 0.5)
        assert status in (0, 3), said
        self._check()

    def _gc(self):
        self._expect_good()
        gc(self.folder, "watch", self.day - timedelta(self.random.randint(0, 20)))
        self._check()

    def _run(self, days=None, fatal=None, urls="*/item/*", **flags):
        crawl = {"seeds": [f"{shop.address}/" for shop in self.shops], "revisit": "always"}
        settings = {
            "name": "watch",
            "crawl": crawl | {"delay": 0, "allow_private": True, "sitemaps": False},
            "extract": {
                "wrapper": self.wrapper,
                "urls": urls,
                "table": "items",
                "key": ["sku"] * self.has_key,
            },
        }
        with dying_at(fatal) if fatal else nullcontext():
            return run(self.folder, settings, days or [self.day], STAGES, **flags)

    def _expect_good(self, **flags):
        status, said = self._run(**flags)
        assert status == 0, said
        self._check()

    def _true(self):
        """A page that fails keeps what was known of it."""
        true = {}
        for shop in self.shops:
            for number, item in shop.items.items():
                url = shop.address + item.path
                true[url] = self.known.get(url) if number in shop.failing else item.values
        return {url: values for url, values in true.items() if values}

    def _check(self):
        self.known = self._true()
        assert_equal(self._latest(), self.known)
        self._check_changes()

    def _check_unharmed(self, troubled=None):
        """After a night that was not all published: nothing is lost, and no value is wrong."""
        shown, true = self._latest(), self._true()
        for url in shown.keys() | self.known.keys():
            is_troubled = troubled and url.startswith(troubled.address) and troubled.trouble != "redesign"
            right = [self.known.get(url)] + [true.get(url)] * (not is_troubled)
            assert shown.get(url) in right, (url, shown.get(url), right)
        self.known = shown
        self._check_changes()

    def _check_changes(self):
        """All changes, applied in their order to nothing, give the model. Each starts from the one before."""
        state = {}
        for row in self._rows(f"{CHANGES} order by harvest_date, new_value is not null"):
            place = self._record(row["url"], row["key"]), row["field"]
            assert state.pop(place, None) == row["old_value"] != row["new_value"], row
            state |= {place: row["new_value"]} if row["new_value"] else {}
        assert_equal(
            state,
            {
                (self._record(url, values["sku"]), field): value
                for url, values in self.known.items()
                for field, value in values.items()
            },
        )

    def _record(self, url, key):
        return (url.split("/")[2], key) if self.has_key else url

    def _latest(self):
        shown = {}
        for row in self._rows(LATEST):
            assert row["field"] not in shown.setdefault(row["url"], {}), row
            shown[row["url"]][row["field"]] = row["value"]
        return shown

    def _rows(self, query):
        return open_lake(self.folder / "lake").sql(query).to_pylist()


def assert_equal(found, expected):
    wrong = {key: (found.get(key), expected.get(key)) for key in found.keys() | expected.keys()}
    assert found == expected, {key: pair for key, pair in wrong.items() if pair[0] != pair[1]}


def play(folder, seed, events):
    """Counts of what happened."""
    with ExitStack() as stack:
        shops = [stack.enter_context(Shop(random.Random(f"{seed} {n}"))) for n in range(2)]
        played = Play(folder, seed, shops)
        for event in ("ordinary", *events):
            try:
                played.night(event)
            except AssertionError as error:
                error.add_note(f"on {played.day}, in the event {event!r}, with the seed {seed}")
                raise
    return played.counts


def drawn(seed, nights):
    return random.Random(seed).choices(list(EVENTS), list(EVENTS.values()), k=nights)


if __name__ == "__main__":
    nights, seed = map(int, sys.argv[1:3])
    with tempfile.TemporaryDirectory() as scratch:
        print(dict(play(Path(sys.argv[3] if sys.argv[3:] else scratch), seed, drawn(seed, nights))))
