"""The gate of the strip stage: each host's share of pages with content."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date
from functools import partial
from itertools import chain, groupby, islice
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from gleanery.gate.drift import NIGHTS, content_drift
from gleanery.gate.summary import Summary
from gleanery.lake import DataFile
from gleanery.lake.parquet import Row, Writer, read_groups, to_arrow, write_table
from gleanery_jobs.engines.regroup import Group, Side, regroup
from gleanery_jobs.framework.run import Run
from gleanery_jobs.framework.stage import digest
from gleanery_jobs.gate.files import among, checks_by_day, checks_of, files_of_day
from gleanery_jobs.gate.rulings import Judgement, Ruling, verdict_on_drift
from gleanery_jobs.gate.samples import first_by_hash
from gleanery_jobs.gate.subjects import hosts_of
from gleanery_schemas.stages import STRIP
from gleanery_schemas.tables.checks import CHECKS
from gleanery_schemas.tables.strip import ARTICLES


class _Suspect(NamedTuple):
    check: Row
    nights: list[Summary]


def judge_hosts(run: Run, articles: list[DataFile], scratch: str) -> Judgement:
    days = checks_by_day(run, STRIP.name)
    today = days.pop(run.day, [])
    recent = dict(islice(days.items(), NIGHTS))
    sides = [
        Side(files, CHECKS.file_schema, "subject")
        for files in (run.each_file(partial(_count, scratch), articles), list(chain(*recent.values())))
    ]
    groups = regroup(run.engine, sides, _compare, f"{scratch}/hosts")
    files, rulings = [file for file, _ in groups], []
    if suspects := {suspect.check["subject"]: suspect for _, own in groups for suspect in own}:
        earlier, checks = checks_of(run, list(suspects), today), []
        for host, pages in _telling(run, list(suspects), articles, list(recent)).items():
            check, nights = suspects[host]
            if content_drift(_summary(len(pages), sum(page["has_content"] for page in pages)), nights):
                verdict, note = verdict_on_drift(run, [check], earlier[host])
                check = {**check, "findings": [check["findings"][0] + _mostly(pages)], "verdict": verdict}
                rulings.append(Ruling(host, verdict, check["findings"], note, example=_example(pages)))
            else:
                check = {**check, "findings": []}
            checks.append(check)
        files.append(write_table(f"{scratch}/checks.parquet", to_arrow(checks, CHECKS.file_schema)))
    return Judgement(files, rulings)


def _telling(run: Run, hosts: list[str], articles: list[DataFile], days: list[date]) -> dict[str, list[Row]]:
    """Some of each host's pages, without those of which no content was to be expected.

    A crawl that comes back only for a site's index pages has lost nothing.
    """
    found = run.each_file(partial(_sample, hosts), articles)
    samples = {host: first_by_hash(chain(*(own.get(host, ()) for own in found))) for host in sorted(hosts)}
    empty = [page["url_key"] for pages in samples.values() for page in pages if not page["has_content"]]
    had: dict[str, bool] = {}
    for day in days:
        for known in run.each_file(partial(_had, empty), files_of_day(run, ARTICLES.name, day)):
            had = known | had
    return {
        host: [p for p in pages if p["has_content"] or had.get(p["url_key"], p["reason"] != "link_index")]
        for host, pages in samples.items()
    }


def _count(scratch: str, file: DataFile) -> DataFile:
    """Rows of `checks` that have no verdict yet."""
    with Writer(f"{scratch}/counts-{digest(file.location)}.parquet", CHECKS.file_schema) as writer:
        for rows in read_groups([file], ["url_key", "has_content", "produced_by"]):
            rows = rows.append_column("subject", hosts_of(rows)).filter(pc.field("subject").is_valid())
            sums = [([], "count_all"), ("has_content", "sum"), ("produced_by", "min")]
            names = {"count_all": "pages", "has_content_sum": "filled", "produced_by_min": "produced_by"}
            writer.add_table(
                rows.group_by("subject", use_threads=False).aggregate(sums).rename_columns(names)
            )
    return writer.file


def _compare(group: Group) -> tuple[DataFile, list[_Suspect]]:
    """Writes the checks of the hosts that pass."""
    suspects, batches = [], pa.concat_tables(group.sides).sort_by("subject").to_batches(4096)
    with Writer(f"{group.location}.parquet", CHECKS.file_schema) as writer:
        for host, rows in groupby(
            (r for batch in batches for r in batch.to_pylist()), lambda r: r["subject"]
        ):
            own = list(rows)
            if not (parts := [row for row in own if not row["verdict"]]):
                continue
            tonight = _summary(sum(row["pages"] for row in parts), sum(row["filled"] for row in parts))
            nights = _nights([row for row in own if row["verdict"] and row["field"]])
            if findings := content_drift(tonight, nights):
                before = Summary.of_nights(nights).counts
                tonight.counts.update(pages_before=before["pages"], filled_before=before["filled"])
            check = tonight.to_row() | {"compared": None, "changed": None, "findings": findings}
            check |= {"subject": host, "field": "content", "verdict": "passed"}
            check["produced_by"] = min(row["produced_by"] for row in parts)
            if findings:
                suspects.append(_Suspect(check, nights))
            else:
                writer.add(check)
    return writer.file, suspects


def _nights(checks: list[Row]) -> list[Summary]:
    """A held night hands on what it was compared with, so that a long wall does not become the normal."""
    held = [Summary.from_row(check).counts for check in checks if check["verdict"] == "held"]
    published = [_summary(check["pages"], check["filled"]) for check in checks if check["verdict"] != "held"]
    return published + [_summary(counts["pages_before"], counts["filled_before"]) for counts in held[:1]]


def _summary(pages: int, filled: int) -> Summary:
    return Summary(Counter(pages=pages, filled=filled))


def _sample(hosts: Sequence[str], file: DataFile) -> dict[str, list[Row]]:
    found = defaultdict[str, list[Row]](list)
    for rows in read_groups([file], ["page_id", "url_key", "has_content", "reason"]):
        rows = rows.append_column("host", hosts_of(rows))
        for row in rows.filter(among(rows["host"], hosts)).to_pylist():
            found[row["host"]].append(row)
        found.update({host: first_by_hash(pages) for host, pages in found.items()})
    return found


def _had(urls: Sequence[str], file: DataFile) -> dict[str, bool]:
    groups = read_groups([file], ["url_key", "has_content"])
    rows = (row for rows in groups for row in rows.filter(among(rows["url_key"], urls)).to_pylist())
    return {row["url_key"]: row["has_content"] for row in rows}


def _mostly(pages: list[Row]) -> str:
    reason = Counter(page["reason"] for page in pages if not page["has_content"]).most_common(1)[0][0]
    return (
        f"; the rest are mostly `{reason}`, such as {_example([p for p in pages if p['reason'] == reason])}"
    )


def _example(pages: list[Row]) -> str:
    return str(min(page["url_key"] for page in pages if not page["has_content"]))
