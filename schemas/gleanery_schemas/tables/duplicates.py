"""Copies across the days of a harvest."""

import pyarrow as pa

from gleanery_schemas.table import PAGE_KEYS, PRODUCED_BY, Column, Table

DUPLICATES = Table(
    "duplicates",
    "An article whose text is an exact or near copy of an earlier one's, on any day. Originals have no row.",
    (
        *PAGE_KEYS,
        Column("original_id", pa.string(), "The `page_id` of the earliest article with that text."),
        Column("original_date", pa.date32(), "The `harvest_date` of that article."),
        Column("is_same_url", pa.bool_(), "Whether the original is an earlier capture of this very URL."),
        PRODUCED_BY,
    ),
)

ORIGINAL_BANDS = Table(
    "original_bands",
    "One of the 17 hashes by which later days find an original. Files are sorted by `band`.",
    (
        PAGE_KEYS[0],
        Column("band", pa.int64(), "A hash of a part of the text's MinHash signature."),
        Column("sketch", pa.binary(), "The whole signature, shortened to a byte a hash."),
        Column("url_hash", pa.string(), "A short hash of the page's `url_key`."),
    ),
)
