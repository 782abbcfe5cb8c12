"""The newest capture of each URL in a lake, for commands that take a lake in place of pages."""

import logging
import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from gleanery.errors import Rejected
from gleanery.lake import Lake
from gleanery.lake.sql import Database
from gleanery.lake.stored import StoredPages
from gleanery.page import Page
from gleanery.storage.buckets import remembered
from gleanery_schemas.captures import GOOD_SQL

MAX_PAGES = 2000

_log = logging.getLogger("gleanery")


def newest_pages(location: str, urls: Sequence[str], media_types: Sequence[str]) -> Iterator[Page]:
    """Yields up to `MAX_PAGES` good pages whose URLs match a pattern in any case, the latest day's first."""
    lake = Lake.existing(location)
    patterns = [re.sub(r"[%_\\]", r"\\\g<0>", url).replace("*", "%") for url in urls]
    matches = " OR ".join(["url ILIKE ? ESCAPE '\\'"] * len(patterns))
    query = f"""
        SELECT * FROM pages WHERE {GOOD_SQL} AND list_contains(?, media_type) AND ({matches})
        QUALIFY row_number() OVER (PARTITION BY url ORDER BY fetched_at DESC, harvest_date DESC, page_id) = 1
        ORDER BY harvest_date DESC, harvest, archive, "offset" LIMIT {MAX_PAGES}
    """
    with Database(lake) as database:
        rows = database.query(query, [list(media_types), *patterns]).to_pylist()
    for harvest, own in groupby(rows, lambda row: row["harvest"]):
        with remembered(lake.location, harvest), StoredPages(lake.location) as archives:
            for row in own:
                try:
                    yield archives.fetch(row).page()
                except Rejected as rejected:
                    _log.warning("passed over %r: %s", row["url"], rejected)
