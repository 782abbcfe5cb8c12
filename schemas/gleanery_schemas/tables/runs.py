"""What the stages did, and what they passed over."""

import pyarrow as pa

from gleanery_schemas.table import HARVEST, HARVEST_DATE, PAGE_KEYS, STRINGS, TIMESTAMP, Column, Table

STAGE = Column("stage", pa.string(), "The stage.")

REJECTIONS = Table(
    "rejections",
    "An input that gave no row.",
    (
        *PAGE_KEYS,
        Column("fetched_at", TIMESTAMP, "When the page was captured, or the fetch failed."),
        Column("reason", pa.string(), "A short name for the cause, such as `too_large` or `crashed`."),
        Column("detail", pa.string(), "The cause in words."),
        Column("subject", pa.string(), "The wrapper or host that the reason is about, if it is about one."),
        Column(
            "is_loss", pa.bool_(), "For `held`: true where the page did not come, and null where it drifted."
        ),
    ),
    (HARVEST, HARVEST_DATE, STAGE),
)

RUNS = Table(
    "runs",
    "An event of a stage. Its output is trusted while its newest event is `done`.",
    (
        STAGE,
        Column("state", pa.string(), "`started`, `done`, `held` or `failed`."),
        Column("sequence", pa.int32(), "Counts this stage's events of this day; the highest is the newest."),
        Column("run_id", pa.string(), "The same for the events of one command."),
        Column("fingerprint", pa.string(), "A hash of the stage's input, settings and logic."),
        Column(
            "row_counts", pa.map_(pa.string(), pa.int64()), "The rows written to each table that it owns."
        ),
        Column("seconds", pa.float64(), "How long the stage took."),
        Column("engine", pa.string(), "`local` or `spark`."),
        Column("detail", pa.string(), "Why it failed or was held, or what it warned of."),
        Column("recorded_at", TIMESTAMP, "When the event happened."),
        Column("warnings", STRINGS, "Every warning that the stage gave, or the run before it."),
        Column("harvest_file", pa.string(), "The harvest file of the run, if it had one."),
        Column(
            "left_out",
            pa.map_(pa.string(), pa.int64()),
            "The captures that ingest left out, by cause: a key of `filter`, or `forgotten`.",
        ),
        Column("carried", pa.int64(), "The pages whose rows were copied from an earlier day."),
        Column("basis", pa.string(), "A hash by which a later day knows that it may copy these rows."),
        Column("looked_at", STRINGS, "Which of a page's `fetched_at`, `headers` and `status` a step used."),
    ),
)
