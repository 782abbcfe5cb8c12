"""The gate for pages that never came: a site or a wrapper that loses most of them is held."""

from collections import Counter, defaultdict
from datetime import date
from itertools import groupby, islice
from typing import TYPE_CHECKING, NamedTuple

from gleanery.gate.drift import NIGHTS
from gleanery.gate.losses import FATES, FEW_LOST, HOST, IS_PAGE, losses
from gleanery.gate.summary import Summary
from gleanery.lake import DataFile
from gleanery.lake.catalog import table_of
from gleanery.lake.dialects import quoted_text
from gleanery.lake.parquet import Row, count_rows, to_arrow, write_table
from gleanery_jobs.framework.run import Run
from gleanery_jobs.framework.stage import Output, digest
from gleanery_jobs.gate.files import checks_by_day, checks_of, files_of_day
from gleanery_jobs.gate.rulings import Judgement, Ruling, is_backfill, verdict_on_drift
from gleanery_schemas.captures import GONE_SQL
from gleanery_schemas.stages import Declaration
from gleanery_schemas.tables.checks import CHECKS
from gleanery_schemas.tables.ingest import PAGES
from gleanery_schemas.tables.runs import REJECTIONS

if TYPE_CHECKING:
    from gleanery.lake.sql import Database

# A backfill only warns, which is not worth more than this.
_BACKFILL_PAGES = 1_000_000
_SHOWN_CAUSES = 6
_NOT_HELD = "page_id NOT IN (SELECT page_id FROM held WHERE page_id IS NOT NULL)"


class Losses(NamedTuple):
    judgement: Judgement
    rejections: list[DataFile]
    """Of the lost pages that are held. With these, `_latest` does not take them for gone."""


def judge_losses(run: Run, stage: Declaration, output: Output, scratch: str) -> Losses:
    checks = checks_by_day(run, stage.name)
    today, days = checks.pop(run.day, []), [run.day, *islice(checks, NIGHTS)]
    pages = [file for day in days for file in files_of_day(run, PAGES.name, day)]
    is_too_large = is_backfill(run) and count_rows(pages) > _BACKFILL_PAGES and not today
    if not days[1:] or run.harvest.date == "captured" or is_too_large:
        return Losses(Judgement([], []), [])

    from gleanery.lake.datasets import in_place
    from gleanery.lake.sql import Database

    with Database(run.lake, is_frugal=True) as database:
        for name in dict.fromkeys((PAGES.name, REJECTIONS.name, CHECKS.name, stage.main_table)):
            files = [file for day in days for file in files_of_day(run, name, day)]
            database.attach(name, table_of(run.lake, name).schema, in_place(files))
        for name in (stage.main_table, REJECTIONS.name):
            database.attach(
                f"new_{name}", table_of(run.lake, name).file_schema, [(f, {}) for f in output.get(name, ())]
            )
        database.query(_subjects(run, stage, days))
        database.query(f"CREATE TEMP TABLE fates AS {FATES}", [run.day, not run.harvest.crawl])
        database.query(f"CREATE TEMP TABLE losses AS {losses(stage.gate == 'host')}")
        if not (found := _findings(database, stage)):
            return Losses(Judgement([], []), [])
        earlier = checks_of(run, list(found), today, of_losses=True)
        ruled = [_ruled(run, subject, sites, earlier[subject]) for subject, sites in found.items()]
        rows = to_arrow([check for check, _ in ruled], CHECKS.file_schema)
        held = [ruling.subject for _, ruling in ruled if ruling.verdict == "held"]
        detail = (
            f"the {stage.gate} ' || subject || ' lost most of its pages, and this one''s last good rows stay"
        )
        query = f"""SELECT *, 'held' AS reason, '{detail}' AS detail FROM ({_kept(run, stage)})
            WHERE list_contains(?, subject) ORDER BY url_key, subject, page_id"""
        rejections = database.write(query, [held or [""]], f"{scratch}/lost.parquet", REJECTIONS.file_schema)
    judgement = Judgement([write_table(f"{scratch}/losses.parquet", rows)], [ruling for _, ruling in ruled])
    return Losses(judgement, [rejections])


def _kept(run: Run, stage: Declaration) -> str:
    """The query for the pages whose last good rows stay while their site's loss is held.

    Among them is one that has been failing since before its wrapper was renamed.
    """
    columns = "subject, page_id, url, url_key, fetched_at"
    known = f"""SELECT {columns}, true AS is_loss FROM fates SEMI JOIN losses USING (subject, host)
        WHERE fate = 'lost' OR (fate = 'failing' AND page_id IS NOT NULL)"""
    renamed = f"""SELECT {columns}, NULL FROM pages JOIN losses ON host = {HOST}
        WHERE harvest_date = DATE '{run.day}' AND url_key NOT IN (SELECT url_key FROM fates)
          AND url_key IN (
            SELECT url_key FROM {stage.main_table} s WHERE wrapper NOT IN (SELECT subject FROM had)
              AND {_none_since(run, f"{IS_PAGE} OR {GONE_SQL}")})"""
    return f"{known} UNION ALL {renamed}" if stage.gate == "wrapper" else known


def _none_since(run: Run, kind: str) -> str:
    """The condition that no capture of this kind lies between the row `s` and tonight, but for held ones."""
    return f"""NOT EXISTS (FROM pages WHERE url_key = s.url_key AND ({kind}) AND {_NOT_HELD}
        AND harvest_date > s.harvest_date AND harvest_date < DATE '{run.day}')"""


def _subjects(run: Run, stage: Declaration, days: list[date]) -> str:
    """Defines the views that `FATES` reads. A page on which a wrapper found nothing, or crashed, did come."""
    today, last_night, first_night = (f"DATE '{days[place]}'" for place in (0, 1, -1))
    held = f"""SELECT subject, url_key, harvest_date, page_id, is_loss FROM rejections
        WHERE stage = '{stage.name}' AND reason = 'held' AND subject IS NOT NULL AND harvest_date < {today}"""
    if stage.gate == "host":
        own = f"SELECT {HOST} AS subject, url_key, harvest_date FROM pages WHERE {IS_PAGE}"
        had, has = f"{own} AND harvest_date < {today} AND {_NOT_HELD}", f"{own} AND harvest_date = {today}"
    else:
        # A wrapper that was renamed or taken out of the harvest has lost nothing.
        names = ", ".join(quoted_text(entry.name, "duckdb") for entry in run.harvest.extract)
        held += f" AND subject IN ({names})"
        had = f"""SELECT wrapper AS subject, url_key, harvest_date FROM {stage.main_table}
            WHERE harvest_date < {today} AND wrapper IN ({names})"""
        has = f"""SELECT wrapper AS subject, url_key FROM new_{stage.main_table}
            UNION SELECT had.subject, url_key FROM had JOIN new_rejections r USING (url_key)
            WHERE page_id IN (SELECT page_id FROM pages WHERE {IS_PAGE}) AND reason <> 'unsupported_type'
              AND coalesce(r.subject, had.subject) = had.subject"""
    # A wall may answer even for pages that went long ago. Those do not become known by being held.
    return f"""CREATE TEMP VIEW held AS {held};
        CREATE TEMP VIEW sure AS {had}
          UNION SELECT subject, url_key, harvest_date FROM held WHERE is_loss OR harvest_date = {first_night};
        CREATE TEMP VIEW had AS FROM sure UNION SELECT subject, url_key, harvest_date FROM held SEMI JOIN (
          FROM sure s WHERE {_none_since(run, GONE_SQL)}
        ) USING (subject, url_key);
        CREATE TEMP VIEW has AS {has};
        CREATE TEMP VIEW waiting AS FROM held WHERE harvest_date = {last_night} AND subject IN (
          SELECT subject FROM checks WHERE stage = '{stage.name}' AND harvest_date = {last_night}
            AND field IS NULL)"""


def _findings(database: "Database", stage: Declaration) -> dict[str, list[Row]]:
    """For each subject, a row for each site on which it lost most pages."""
    query = """SELECT subject, host, known, lost, net, cause, count(DISTINCT url_key) AS pages,
          min(url) AS url, arg_min(redirects_to, url) AS target
        FROM losses JOIN fates USING (subject, host) WHERE fate = 'lost' GROUP BY ALL
        ORDER BY subject, host, pages DESC, cause"""
    found = defaultdict[str, list[Row]](list)
    for (subject, host), rows in groupby(
        database.query(query).to_pylist(), lambda row: (row["subject"], row["host"])
    ):
        causes = list(rows)
        first, where = causes[0], f" on {host}" * (stage.gate != "host")
        told = ", ".join(f"{row['pages']:,} {row['cause']}" for row in causes[:_SHOWN_CAUSES])
        example = first["url"] + (f", which leads to {first['target']}" if first["target"] else "")
        finding = (
            f"{first['lost']:,} of {first['known']:,} known pages{where} are lost: {told}. One is {example}"
        )
        found[subject].append(first | {"finding": finding})
    return found


def _ruled(run: Run, subject: str, sites: list[Row], earlier: list[Row]) -> tuple[Row, Ruling]:
    known, lost = (sum(site[name] for site in sites) for name in ("known", "lost"))
    findings = [site["finding"] for site in sites]
    check = Summary(Counter(pages=known, filled=known - lost), sample=digest(findings)).to_row()
    check |= {
        "subject": subject,
        "findings": findings,
        "produced_by": "lost-pages",
        "compared": None,
        "changed": None,
    }
    verdict, note = verdict_on_drift(run, [check], earlier, few=0)
    if verdict == "held" and max(site["net"] for site in sites) < FEW_LOST:
        verdict, note = "warned", f"A loss of under {FEW_LOST} pages only warns."
    return check | {"verdict": verdict}, Ruling(subject, verdict, findings, note, True, sites[0]["url"])
