"""What the quality gate measured, and what it decided."""

import pyarrow as pa

from gleanery_schemas.table import HARVEST, HARVEST_DATE, STRINGS, Column, Table
from gleanery_schemas.tables.runs import STAGE

CHECKS = Table(
    "checks",
    "What the quality gate saw of a wrapper's field (stage `extract`) or of a host (`strip`, `facts`).",
    (
        Column("subject", pa.string(), "The wrapper's name, or the host."),
        Column("field", pa.string(), "The field; `content` for `strip`; null for a loss of pages."),
        Column(
            "verdict",
            pa.string(),
            "For the subject's rows, or for its loss: `passed`, `warned`, `held`, `approved` or `repaired`.",
        ),
        Column("findings", STRINGS, "How the field moved, in words; empty where it did not."),
        Column("pages", pa.int64(), "The pages examined: all of a host's, and up to 400 of a wrapper's."),
        Column("filled", pa.int64(), "Those with a value, or with content."),
        Column("compared", pa.int64(), "Those of them whose URL had a value on a recent night."),
        Column("changed", pa.int64(), "Those of these whose value is another now."),
        Column(
            "statistics", pa.string(), "The rest of what later nights are compared with; for the gate alone."
        ),
        Column("produced_by", pa.string(), "The version of the wrapper, or the strip method."),
    ),
    (HARVEST, HARVEST_DATE, STAGE),
)
