"""What the crawl knows."""

import pyarrow as pa

from gleanery_schemas.table import HARVEST, STRINGS, TIMESTAMP, Column, Table

FRONTIER = Table(
    "frontier",
    "A URL that the crawl knows, fetched or not. It carries over from day to day.",
    (
        Column("url_key", pa.string(), "The canonical URL. Each comes once in a harvest."),
        Column("url", pa.string(), "The URL as the site wrote it, which is what is fetched."),
        Column("host", pa.string(), "Its host name."),
        Column(
            "state",
            pa.string(),
            "`queued`, `fetched`, `redirected`, `gone` (404 or 410), `failed`, `disallowed` (by robots.txt) "
            "or `excluded` (by the settings, or as a trap).",
        ),
        Column(
            "reason",
            pa.string(),
            "A short name for why it gave no page or goes last, such as `out_of_scope`.",
        ),
        Column("detail", pa.string(), "The cause in words."),
        Column(
            "via",
            pa.string(),
            "How it was found: `seed`, `link`, `nofollow`, `redirect`, `canonical`, `listing` "
            "(in a sitemap or "
            "feed), `robots.txt`, `sitemap index`, `feed link`, `back-link` or `former seed`.",
        ),
        Column("found_on", pa.string(), "The URL of the page that led to it; null for a seed."),
        Column("anchor", pa.string(), "The text of that link."),
        Column("found_date", pa.date32(), "The day on which it was first seen."),
        Column("found_order", pa.int64(), "Rises in the order of finding, and settles equal priorities."),
        Column("depth", pa.int32(), "The fewest links known between a seed and it."),
        Column("redirects", STRINGS, "The canonical URLs whose redirects led to it, in order."),
        Column("listing", pa.bool_(), "Whether it is a sitemap or a feed, and so no page."),
        Column(
            "priority", pa.float64(), "From 0 to 1, the highest first: when it was chosen, or last ranked."
        ),
        Column("robots_rule", pa.string(), "The line of robots.txt that decided; null where none matched."),
        Column("fetch_date", pa.date32(), "The day of the last attempt to fetch it."),
        Column(
            "fetch_order", pa.int64(), "Rises, with gaps, in the order in which the attempts were chosen."
        ),
        Column("fetched_at", TIMESTAMP, "When the last attempt was made."),
        Column("status", pa.int32(), "The HTTP status of that attempt; null where no answer came."),
        Column("failures", pa.int32(), "Attempts in a row that gave no page."),
        Column("score", pa.float64(), "The probability that the page is on the topic; null without a topic."),
        Column("relevant", pa.bool_(), "Whether that score reached the threshold; true without a topic."),
        Column("leads_to", pa.string(), "Where it redirects, or the other URL that it names as canonical."),
        Column("next_visit", pa.date32(), "The day from which it is due again."),
        Column(
            "revisit_days", pa.float64(), "The interval between visits, which follows how often it changes."
        ),
        Column("etag", pa.string(), "The ETag to send on the next visit."),
        Column("last_modified", pa.string(), "The Last-Modified to send on the next visit."),
        Column("captured_at", TIMESTAMP, "When its present body was stored."),
        Column("archive", pa.string(), "The WARC file that holds that body, relative to the lake."),
        Column("warc_digest", pa.string(), "The WARC-Payload-Digest of that body."),
        Column(
            "barren", pa.int32(), "The pages in a row before it that brought nothing new, as in a calendar."
        ),
        Column("substance", pa.int64(), "The crawler's own summary of the last of those pages."),
        Column("evidence", pa.list_(pa.float32()), "The crawler's own measures of the links to it."),
        Column(
            "cues", pa.list_(pa.int32()), "The crawler's own hashes of the words and places of those links."
        ),
        Column(
            "novelty", pa.int32(), "About how many characters it showed that its host had not shown before."
        ),
        Column("setback", pa.int32(), "Set where it is expected to bring nothing new. The highest go last."),
        Column(
            "form",
            pa.string(),
            "How its page was last kept: `rendered`, `plain` (HTML that needed no browser) or `other` "
            "(no HTML). Null where `render` was `never`.",
        ),
    ),
    (HARVEST,),
)
