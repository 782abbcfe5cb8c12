"""The URLs that a round finds, and how many findings of one URL become one."""

from datetime import date
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gleanery.crawl import evidence, traps
from gleanery.crawl.columns import Array, flags, lists, matrix, numbers, places_within, ragged, with_columns
from gleanery.crawl.leads import Leads
from gleanery.page.urls import key_of_resolved
from gleanery_schemas.table import TIMESTAMP
from gleanery_schemas.tables.crawl import FRONTIER

Row = dict[str, Any]

ORIGIN = ("url", "via", "found_on", "anchor", "depth", "redirects", "barren", "substance")
"""The columns that tell how a URL was found."""
FINDINGS = pa.schema(
    [
        *map(FRONTIER.file_schema.field, ("url_key", *ORIGIN, "found_order", "evidence", "cues")),
        pa.field("modified", TIMESTAMP),
        # A page that is read again must not vouch for its old links again.
        pa.field("again", pa.bool_()),
    ]
)
_RANKS = {"seed": 0, "redirect": 1, "back-link": 2, "nofollow": 5, "former seed": 6}
_RANKS |= dict.fromkeys(("robots.txt", "sitemap index", "feed link"), 3)
_LINK_RANK = 4
WEAK_RANK = 5
"""From here on, any other finding of the URL is better."""
_PLACE_BITS = 17


class Findings:
    """Gathers by column, since a round finds far more URLs than it fetches."""

    def __init__(self) -> None:
        self._single: list[Row] = []
        self._pages: list[tuple[Row, Leads]] = []

    def add(self, url: str, via: str, depth: int, order: int = 0, **more: object) -> None:
        key, place = key_of_resolved(url), (order << _PLACE_BITS) + len(self._single)
        self._single.append(dict(more, url=url, url_key=key, via=via, depth=depth, found_order=place))

    def add_page(self, row: Row, leads: Leads) -> None:
        """`row` is the page's own, as it was before the visit."""
        if leads.urls:
            self._pages.append((row, leads))

    def table(self) -> pa.Table:
        """Pooled."""
        parts = [pa.Table.from_pylist(self._single, FINDINGS)]
        return pool(pa.concat_tables([*parts, self._links()] if self._pages else parts))

    def _links(self) -> pa.Table:
        rows, all_leads = zip(*self._pages, strict=True)
        lengths = np.array([len(leads.urls) for leads in all_leads])
        page = np.repeat(np.arange(len(rows)), lengths)
        barren, substance = np.zeros(len(page), np.int32), np.zeros(len(page), np.int64)
        for (row, leads), first in zip(self._pages, np.cumsum(lengths) - lengths, strict=True):
            if leads.substance is not None:
                series = first + np.array(leads.series)
                substance[series] = leads.substance
                if traps.is_barren(leads.substance, row["substance"]):
                    barren[series] = (row["barren"] or 0) + 1
        # What a sitemap lists is as near to the seeds as the sitemap.
        depths = [max(row["depth"] + (not leads.is_listing), 1) for row, leads in self._pages]
        columns = {
            "url_key": [key for leads in all_leads for key in leads.keys],
            "url": [url for leads in all_leads for url in leads.urls],
            "via": [via for leads in all_leads for via in leads.vias],
            "anchor": [anchor for leads in all_leads for anchor in leads.anchors],
            "found_on": pa.array([row["url"] for row in rows]).take(page),
            "depth": np.array(depths, np.int32)[page],
            "barren": barren,
            "substance": substance,
            "found_order": (np.array([row["fetch_order"] for row in rows])[page] << _PLACE_BITS)
            + places_within(lengths),
            "again": np.array([row["warc_digest"] is not None for row in rows])[page],
        }
        if any(leads.modified for leads in all_leads):
            columns["modified"] = [t for r in all_leads for t in r.modified or [None] * len(r.urls)]
        if weighed := [leads.evidence for leads in all_leads if leads.evidence is not None]:
            columns["evidence"] = lists(np.concatenate(weighed).ravel(), np.full(len(page), evidence.WIDTH))
            columns["cues"] = [cues for leads in all_leads for cues in leads.cues]
        blank = pa.Table.from_arrays([pa.nulls(len(page), field.type) for field in FINDINGS], schema=FINDINGS)
        return with_columns(blank, **columns)


def via_ranks(via: pa.ChunkedArray) -> Array:
    """The lower, the stronger the claim to be fetched."""
    places = numbers(pc.index_in(via, pa.array(list(_RANKS))), len(_RANKS))
    return np.asarray(np.array([*_RANKS.values(), _LINK_RANK])[places])


def pool(findings: pa.Table) -> pa.Table:
    """One row for each URL, in order of key: its best finding, with the evidence of them all."""
    if not len(findings):
        return findings
    key_ranks = numbers(pc.rank(findings["url_key"], tiebreaker="dense"))
    by = [numbers(findings[name]) for name in ("found_order", "barren", "depth")]
    order = np.lexsort([*by, via_ranks(findings["via"]), key_ranks])
    starts = np.flatnonzero(np.diff(key_ranks[order], prepend=0))
    pooled = findings.take(order[starts])
    again = flags(findings["again"])[order]
    modified = np.maximum.reduceat(numbers(findings["modified"].cast(pa.int64()))[order], starts)
    pooled = with_columns(
        pooled, again=np.minimum.reduceat(again, starts), modified=pa.array(modified, mask=modified == 0)
    )
    if findings["evidence"].null_count == len(findings):
        return pooled
    counts = ~again | np.repeat(flags(pooled["again"]), np.diff(starts, append=len(order)))
    firsts = np.append(0, np.cumsum(counts))[starts]
    return with_columns(
        pooled, **add_evidence(findings.select(["evidence", "cues"]).take(order[counts]), firsts)
    )


def add_evidence(rows: pa.Table, starts: Array) -> dict[str, pa.Array]:
    """`evidence` and `cues` for each run of rows."""
    measures = matrix(rows["evidence"], evidence.WIDTH)
    sums = np.add.reduceat(measures[:, : evidence.SUMS], starts)
    highest = np.maximum.reduceat(measures[:, evidence.SUMS :], starts)
    cues, lengths = ragged(rows["cues"])
    places = places_within(np.add.reduceat(lengths, starts))
    # Only the first link to a URL gives the cues of the URL itself.
    kept = (cues >= 0) | (places == places_within(lengths))
    kept_before = np.append(0, np.cumsum(kept))[np.append(0, np.cumsum(lengths))[starts]]
    cues, lengths = cues[kept], np.diff(kept_before, append=kept.sum())
    return {
        "evidence": lists(np.hstack([sums, highest]).ravel(), np.full(len(starts), evidence.WIDTH)),
        "cues": lists(
            cues[places_within(lengths) < evidence.MAX_CUES], np.minimum(lengths, evidence.MAX_CUES)
        ),
    }


def as_frontier(findings: pa.Table, day: date) -> pa.Table:
    """Rows for URLs that are new, before they are admitted."""
    names = set(findings.column_names)
    schema = FRONTIER.file_schema
    columns = [findings[f.name] if f.name in names else pa.nulls(len(findings), f.type) for f in schema]
    return with_columns(
        pa.Table.from_arrays(columns, schema=schema), found_date=pa.repeat(day, len(findings))
    )
