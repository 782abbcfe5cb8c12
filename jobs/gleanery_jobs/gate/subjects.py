"""What the gate holds back as a whole: a wrapper's rows, or a host's."""

from collections.abc import Callable
from operator import itemgetter
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from gleanery_schemas.stages import Declaration

# The rejections of release 0.1 have no `subject`, and name it only in these words.
_IN_DETAIL = "(?s)^the (?:wrapper|host) (?P<name>.*) (?:found nothing|drifted, .*)$"


class Subjects(NamedTuple):
    noun: str
    of_own_rows: Callable[[pa.Table], pa.ChunkedArray]

    def of_rows(self, rows: pa.Table, are_rejections: bool) -> pa.ChunkedArray:
        """The subject of each row of one of the stage's tables, or null."""
        if not are_rejections:
            return self.of_own_rows(rows)
        if "subject" in rows.column_names:
            return rows["subject"]
        return pc.struct_field(pc.extract_regex(rows["detail"], _IN_DETAIL), "name")


def hosts_of(rows: pa.Table) -> pa.ChunkedArray:
    """A file has no host."""
    return pc.struct_field(pc.extract_regex(rows["url_key"], "^https?://(?P<host>[^/]+)"), "host")


def subjects_of(stage: Declaration) -> Subjects:
    if stage.gate == "host":
        return Subjects("host", hosts_of)
    return Subjects("wrapper", itemgetter("wrapper"))
