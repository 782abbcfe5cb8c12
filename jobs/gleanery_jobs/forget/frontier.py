"""Erase pages from what the crawl knows: the table, and the files of a crawl that was stopped."""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from gleanery import storage
from gleanery.crawl.checkpoint import Checkpoint
from gleanery.crawl.columns import among, flags, with_columns
from gleanery.lake import DataFile, Lake
from gleanery.lake.catalog import table_of
from gleanery.lake.forgotten import Forgotten
from gleanery_jobs.forget.edits import Edit, edit_partition, is_forgotten, read_rows, rewritten, without_pages
from gleanery_jobs.forget.quotes import without_quotes
from gleanery_schemas.tables.crawl import FRONTIER

_OF_THE_LINKING_PAGE = ("found_on", "anchor", "substance", "cues")


def erase_frontier(lake: Lake, harvest: str, forgotten: Forgotten) -> None:
    """The caller holds the crawl's lease."""
    folder, partition = f"{lake.location}/_crawl/{harvest}", {"harvest": harvest}
    shards: list[DataFile] = []
    if checkpoint := Checkpoint.read(f"{folder}/checkpoint.json"):
        if checkpoint.shards is not None:
            files = [DataFile(f"{lake.location}/{path}", *counts) for path, *counts in checkpoint.shards]
            edits = _edits(files, forgotten)
            # All are copied, since some may be files of the table, which is replaced next.
            shards = [own for file in files if (own := rewritten(file, edits, f"{folder}/shards")).rows]
            checkpoint.shards = [
                (f.location.removeprefix(f"{lake.location}/"), f.size, f.rows) for f in shards
            ]
        if failure := checkpoint.spent.seed_failure:
            checkpoint.spent.seed_failure = without_quotes(forgotten, failure)
        lake.check_leases()
        checkpoint.write(f"{folder}/checkpoint.json")
    files = lake.files(FRONTIER.name, partition)
    edit_partition(
        lake, table_of(lake, FRONTIER.name), partition, _edits(files, forgotten), f"{folder}/scratch"
    )
    kept = {file.location for file in shards}
    storage.delete(f.location for f in storage.list_files(f"{folder}/shards") if f.location not in kept)
    storage.delete_folder(f"{folder}/scratch")


def _edits(files: Sequence[DataFile], forgotten: Forgotten) -> list[Edit]:
    """A URL that was found on an erased page stays, without the words of the link."""
    groups = read_rows(files, ["url_key", "found_on"])
    found = (rows["url_key"].filter(is_forgotten(rows["found_on"], forgotten)) for rows in groups)
    linked = {key for keys in found for key in keys.to_pylist()}

    def unlink(rows: pa.Table) -> pa.Table:
        # A redirect hands the link's words on to its target.
        chains = zip(rows["url_key"].to_pylist(), rows["redirects"].to_pylist(), strict=True)
        is_linked = pa.array(
            [key in linked or not linked.isdisjoint(chain or ()) for key, chain in chains], "bool"
        )
        rows = with_columns(
            rows, **{name: pc.if_else(is_linked, None, rows[name]) for name in _OF_THE_LINKING_PAGE}
        )
        # The words may be why it was excluded, as with "Sign out".
        return rows.filter(~(flags(is_linked) & among(rows["state"], ["excluded"])))

    return [without_pages(forgotten), Edit(["url_key", "redirects", "state", *_OF_THE_LINKING_PAGE], unlink)]
