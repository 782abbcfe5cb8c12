"""One shard of the frontier, and how a round changes it. A shard is sorted by `url_key`."""

from collections.abc import Collection
from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gleanery.crawl.columns import Array, among, flags, numbers, with_columns
from gleanery.crawl.findings import ORIGIN, WEAK_RANK, add_evidence, as_frontier, via_ranks
from gleanery.crawl.scope import LISTING_SOURCES, Scope
from gleanery.page.urls import host_of
from gleanery_schemas.tables.crawl import FRONTIER

VISITS = pa.schema(field for field in FRONTIER.file_schema if field.name not in ("evidence", "cues"))
"""What a worker is given of a URL, and gives back."""


def merge(shard: pa.Table, visits: pa.Table, findings: pa.Table, scope: Scope, day: date) -> pa.Table:
    """`findings` are pooled."""
    shard = _replaced(shard, _places(visits, shard), visits)
    places = _places(findings, shard)
    if (known := places >= 0).any():
        found = findings.filter(known)
        shard = _replaced(shard, places[known], _found_again(shard.take(places[known]), found, scope, day))
    if known.all():
        return shard
    new = as_frontier(findings.filter(~known), day)
    new = with_columns(
        new,
        host=list(map(host_of, new["url_key"].to_pylist())),
        listing=among(new["via"], LISTING_SOURCES),
        failures=np.zeros(len(new), np.int32),
    )
    return pa.concat_tables([shard, _admitted(new, scope)]).sort_by("url_key")


def readmit(shard: pa.Table, seeds: Collection[str], scope: Scope) -> pa.Table:
    """Judges every URL again, after a change of the settings."""
    former = among(shard["via"], ["seed"]) & ~among(shard["url_key"], seeds)
    depths = numbers(shard["depth"])
    redirected_from = [chain[0] if chain else None for chain in shard["redirects"].to_pylist()]
    former |= (depths == 0) & np.array(
        [key is not None and key not in seeds for key in redirected_from], bool
    )
    shard = with_columns(
        shard, via=pc.if_else(former, "former seed", shard["via"]), depth=np.where(former, 1, depths)
    )
    return _admitted(shard, scope)


def _found_again(rows: pa.Table, found: pa.Table, scope: Scope, day: date) -> pa.Table:
    old_rank, new_rank = via_ranks(rows["via"]), via_ranks(found["via"])
    old_depth, new_depth = numbers(rows["depth"]), numbers(found["depth"])
    waiting = flags(rows["fetch_order"].is_null())
    stronger = (new_rank < old_rank) & (waiting | (old_rank >= WEAK_RANK) | (new_depth == 0))
    nearer = (new_depth < old_depth) & (new_rank < WEAK_RANK)
    moved = stronger | (nearer & waiting & (new_rank == old_rank))
    columns = {name: pc.if_else(moved, found[name], rows[name]) for name in ORIGIN} if moved.any() else {}
    columns["depth"] = np.where(nearer | moved, np.minimum(new_depth, old_depth), old_depth)
    columns["listing"] = flags(rows["listing"]) | (moved & among(found["via"], LISTING_SOURCES))
    changed = flags(pc.greater(found["modified"], rows["fetched_at"]))
    may_be_back = among(rows["state"], ["gone", "redirected"]) & flags(rows["warc_digest"].is_valid())
    due = (changed | may_be_back) & flags(pc.less(rows["fetch_date"], day))
    columns["next_visit"] = pc.if_else(due, day, rows["next_visit"])
    if len(redirected := np.flatnonzero(among(rows["state"], ["redirected"]))):
        bounced = np.zeros(len(rows), bool)
        chains = found.select(["url_key", "redirects"]).take(redirected).to_pylist()
        bounced[redirected] = [own["url_key"] in (own["redirects"] or ()) for own in chains]
        columns["state"] = pc.if_else(bounced, "queued", rows["state"])
    rows = with_columns(rows, **columns)
    # A fetched page keeps the evidence on which it was chosen, for that is what the link model learns from.
    if len(vouched := np.flatnonzero(waiting & ~flags(found["again"]) & flags(found["evidence"].is_valid()))):
        both = pa.concat_tables(table.select(["evidence", "cues"]).take(vouched) for table in (rows, found))
        in_pairs = np.arange(len(both)).reshape(2, -1).T.ravel()
        added = add_evidence(both.take(in_pairs), np.arange(0, len(both), 2))
        rows = _replaced(rows, vouched, pa.table(added))
    doubtful = np.flatnonzero(moved | nearer)
    return _replaced(rows, doubtful, _admitted(rows.take(doubtful), scope))


def _admitted(rows: pa.Table, scope: Scope) -> pa.Table:
    """The rows with the state that the settings give them."""
    asked = [rows[name].to_pylist() for name in ("url", "url_key", "via", "depth", "barren", "anchor")]
    refusals = list(map(scope.refusal, *asked))
    refused = np.array([refusal is not None for refusal in refusals], bool)
    changes = refused | among(rows["state"], ["excluded"]) | flags(rows["state"].is_null())
    judged = {
        "state": ["excluded" if refusal else "queued" for refusal in refusals],
        "reason": [refusal and refusal.reason for refusal in refusals],
        "detail": [refusal and refusal.detail for refusal in refusals],
    }
    return with_columns(
        rows,
        **{name: pc.if_else(changes, pa.array(new, pa.string()), rows[name]) for name, new in judged.items()},
    )


def _places(rows: pa.Table, shard: pa.Table) -> Array:
    """Where each row's URL stands in the shard, or -1. The few are hashed, and the many looked up."""
    sought = numbers(pc.index_in(shard["url_key"], rows["url_key"].combine_chunks()), -1)
    places = np.full(len(rows), -1)
    places[sought[sought >= 0]] = np.flatnonzero(sought >= 0)
    return places


def _replaced(table: pa.Table, places: Array, rows: pa.Table) -> pa.Table:
    """`rows` may have only some of the columns."""
    if not len(places):
        return table
    source = np.arange(len(table))
    source[places] = len(table) + np.arange(len(places))
    both = pa.concat_tables([table.select(rows.column_names), rows]).take(source)
    columns = [(both if name in rows.column_names else table)[name] for name in table.column_names]
    return pa.Table.from_arrays(columns, schema=table.schema)
