"""Nights of the price watch's shop, as archives."""

import runpy
import shutil
from pathlib import Path

from support import EXAMPLES, sql, warcs
from support.days import run_day

shop_page = runpy.run_path(str(EXAMPLES / "price-watch/shop.py"))["page"]
NORMAL, SALE, REDESIGN, LATER = 1, 2, 3, 4


def item(number, look):
    return shop_page(f"item-{number}.html", look)


def items(look, numbers=range(1, 13)):
    return {f"item-{number}": item(number, look) for number in numbers}


class Watch:
    """A harvest of archives in `folder`, with the demo's wrapper as shop.json."""

    def __init__(self, folder, lake=None, stages="ingest classify extract"):
        self.folder, self.lake, self.stages = folder, Path(lake or folder / "lake"), stages
        self.extract = [{"wrapper": "shop.json", "table": "products"}]
        shutil.copy(EXAMPLES / "shop.json", folder)

    def archive(self, day, pages, hour=2, host="shop.example"):
        """A page is its HTML, a status, or None for 404."""
        when = f"2025-01-{day:02}T{hour:02}:00:00Z"
        records = (
            warcs.response(f"http://{host}/{name}", page, when)
            if isinstance(page, str)
            else warcs.response(f"http://{host}/{name}", "", when, page or 404)
            for name, page in pages.items()
        )
        warcs.write(self.folder / f"2025-01-{day:02}-{host}-{hour}.warc.gz", *records)

    def night(self, day, pages=None, **settings):
        """The state of the last stage."""
        if pages is not None:
            self.archive(day, pages)
        settings = {
            "extract": self.extract,
            "strip": {"method": "shallow"},
            "lake": str(self.lake),
            **settings,
        }
        states = run_day(self.folder, day, self.stages, archives="{date}-*.warc.gz", **settings)
        return states[self.stages.split()[-1]]

    def sql(self, query):
        return sql(self.lake, query)

    def verdicts(self, day):
        return dict(self.sql(f"select distinct subject, verdict from checks where day(harvest_date) = {day}"))

    def detail(self, stage="extract"):
        return self.sql(f"select detail from runs where stage = '{stage}' order by recorded_at desc")[0][0]

    def price(self, number=1):
        """What `_latest` shows, and of which day."""
        query = "select price::double, day(harvest_date) from records_products_latest where wrapper = 'shop'"
        return self.sql(f"{query} and url like '%/item-{number}'")
