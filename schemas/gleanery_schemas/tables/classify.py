"""The tables of the classify stage."""

import pyarrow as pa

from gleanery_schemas.table import PAGE_KEYS, PRODUCED_BY, STRINGS, Column, Table

CLASSIFICATIONS = Table(
    "classifications",
    "A page's language, and how well it fits the harvest's topic.",
    (
        *PAGE_KEYS,
        Column("language", pa.string(), "The ISO 639 code; null where there is too little text to tell."),
        Column("score", pa.float64(), "The probability that the page is on the topic; null without a topic."),
        Column("threshold", pa.float64(), "The score from which a page was relevant; null without a topic."),
        Column(
            "relevant", pa.bool_(), "Whether the score reaches the threshold. Always true without a topic."
        ),
        Column("labels", STRINGS, "The labels that the topic's models give the page."),
        PRODUCED_BY,
    ),
)

LINKS = Table(
    "links",
    "A link from a page. Written where the harvest crawls or sets `links: true`.",
    (
        *PAGE_KEYS,
        Column("target", pa.string(), "The absolute URL that the link leads to."),
        Column("target_key", pa.string(), "Its canonical form, which joins on `url_key`."),
        Column("anchor", pa.string(), "The text of the link."),
    ),
)
