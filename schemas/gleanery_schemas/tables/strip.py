"""The tables of the strip stage."""

import pyarrow as pa

from gleanery_schemas.table import PAGE_KEYS, PRODUCED_BY, Column, Table

ARTICLES = Table(
    "articles",
    "The main content of a relevant HTML page, or with `documents` of a PDF, Markdown or text file.",
    (
        *PAGE_KEYS,
        Column("has_content", pa.bool_(), "Whether the page has content of its own to read."),
        Column(
            "reason",
            pa.string(),
            "Why not: `link_index`, `soft_404`, `login_wall`, `consent_wall`, `bot_wall`, `script_shell`, "
            "`scan` or `empty`. Null where it has.",
        ),
        Column("title", pa.string(), "The headline, without the site's name; null where there is none."),
        Column("text", pa.string(), "The body as plain text, without headline and reader comments."),
        Column("markdown", pa.string(), "The headline and the body, as GitHub-flavoured Markdown."),
        Column("comments", pa.string(), "Reader comments as plain text; empty where there are none."),
        Column("author", pa.string(), "The authors' names, joined by `; `; null where the page names none."),
        Column("published", pa.date32(), "The day of publication, as the page gives it; else null."),
        Column(
            "duplicate_of",
            pa.string(),
            "The `page_id` of the original in this partition, where `text` is an exact or near copy.",
        ),
        PRODUCED_BY,
        Column(
            "selectors", pa.list_(pa.string()), "The selectors of `strip.sites` that matched on the page."
        ),
    ),
)

BLOCKS = Table(
    "blocks",
    "A block of a page's text that is not boilerplate.",
    (
        *PAGE_KEYS,
        Column("position", pa.int32(), "Its place among all the page's blocks, from 0."),
        Column("role", pa.string(), "`headline`, `body`, `comment`, `related` or `supplemental`."),
        Column("tag", pa.string(), "The HTML element that holds it, such as `p`, `h2` or `li`."),
        Column("text", pa.string(), "Its text."),
        PRODUCED_BY,
        Column(
            "section",
            pa.list_(pa.string()),
            "The headings above it, from the headline inwards. A heading is in its own section.",
        ),
        Column(
            "anchor",
            pa.string(),
            "What follows `#` in a link to its section or to its term in a definition list; else null.",
        ),
    ),
)
