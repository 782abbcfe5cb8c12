"""The gate of the facts stage: each field of each host, on the URLs that had facts before."""

from itertools import groupby
from operator import itemgetter

from gleanery.gate.drift import NIGHTS
from gleanery.gate.facts import COUNTS, findings_of, tonight_of
from gleanery.lake.parquet import Row, to_arrow, write_table
from gleanery_jobs.framework.run import Run
from gleanery_jobs.framework.stage import Output
from gleanery_jobs.gate.files import checks_by_day, checks_of, files_of_day
from gleanery_jobs.gate.rulings import Judgement, Ruling, verdict_on_drift
from gleanery_schemas.stages import FACTS
from gleanery_schemas.tables.checks import CHECKS
from gleanery_schemas.tables.facts import FACT_VALUES
from gleanery_schemas.tables.ingest import PAGES

# A host that has been held for longer starts afresh.
_MOST_NIGHTS = 60
_NIGHTS = """CREATE TEMP TABLE nights AS SELECT subject, harvest_date FROM checks WHERE field IS NOT NULL
    GROUP BY subject, harvest_date HAVING NOT bool_or(verdict = 'held')
    QUALIFY row_number() OVER (PARTITION BY subject ORDER BY harvest_date DESC) <= ?"""
_MOVED = "SELECT subject FROM counts WHERE filled < filled_before OR changed > 0"


def judge_facts(run: Run, output: Output, made_by: str, scratch: str) -> Judgement:
    from gleanery.lake.datasets import Placed, in_place
    from gleanery.lake.sql import Database

    earlier = checks_by_day(run, FACTS.name)
    today = earlier.pop(run.day, [])
    with Database(run.lake, is_frugal=True) as database:
        recent = [file for files in list(earlier.values())[:_MOST_NIGHTS] for file in files]
        database.attach(CHECKS.name, CHECKS.schema, in_place(recent))
        database.query(_NIGHTS, [NIGHTS])
        nights = database.query("SELECT DISTINCT harvest_date FROM nights")[0].to_pylist()
        for table, days in ((PAGES, [run.day, *nights]), (FACT_VALUES, nights)):
            files = [file for day in days for file in files_of_day(run, table.name, day)]
            database.attach(table.name, table.schema, in_place(files))
        new: list[Placed] = [(file, {}) for file in output.get(FACT_VALUES.name, ())]
        database.attach(f"new_{FACT_VALUES.name}", FACT_VALUES.file_schema, new)
        database.query(f"CREATE TEMP TABLE counts AS {COUNTS}", [run.day])
        moved = database.query(f"FROM counts WHERE subject IN ({_MOVED}) ORDER BY subject, field").to_pylist()
        still = f"""SELECT *, 'passed' AS verdict, []::varchar[] AS findings, ? AS produced_by
            FROM counts WHERE subject NOT IN ({_MOVED}) ORDER BY subject, field"""
        passed = database.write(still, [made_by], f"{scratch}/passed.parquet", CHECKS.file_schema)
    hosts = {host: list(rows) for host, rows in groupby(moved, itemgetter("subject"))}
    before = checks_of(run, list(hosts), today)
    judged = [_judge(run, rows, before[host], made_by) for host, rows in hosts.items()]
    checks = to_arrow([check for own, _ in judged for check in own], CHECKS.file_schema)
    rulings = [ruling for _, ruling in judged if ruling]
    return Judgement([passed, write_table(f"{scratch}/checks.parquet", checks)], rulings)


def _judge(run: Run, rows: list[Row], earlier: list[Row], made_by: str) -> tuple[list[Row], Ruling | None]:
    shared = {"subject": rows[0]["subject"], "verdict": "passed", "produced_by": made_by}
    checks: list[Row] = [
        shared | tonight_of(row).to_row() | {"field": row["field"], "findings": findings_of(row)}
        for row in rows
    ]
    if not (lines := [f"{check['field']}: {finding}" for check in checks for finding in check["findings"]]):
        return checks, None
    verdict, note = verdict_on_drift(run, checks, earlier)
    example = next(row["example"] for row, check in zip(rows, checks, strict=True) if check["findings"])
    ruling = Ruling(shared["subject"], verdict, lines, note, example=example)
    return [{**check, "verdict": verdict} for check in checks], ruling
