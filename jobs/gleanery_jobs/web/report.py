"""A run's report as one HTML file, which runs no script and loads nothing."""

import shlex
from collections.abc import Iterator, Sequence
from decimal import Decimal
from math import floor

from gleanery.explain.queries import counted, moment, shortened
from gleanery.explain.run import RunReport
from gleanery.lake.parquet import Row
from gleanery_jobs.web import asset, charts
from gleanery_jobs.web.cards import card, grid, numbers, prose
from gleanery_jobs.web.first_screen import Hold, first_screen, state_of
from gleanery_jobs.web.html import Content, Html, tag

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
_VERDICTS = {"held": "bad", "warned": "warn"}
_SAMPLE_COLUMNS = 16
_QUEUED = "waits for a later day's budget"


def render(report: RunReport, holds: Sequence[Hold], lake: str) -> str:
    head = (
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"{report.day.harvest}, {report.day.date} · gleanery report"),
        tag("style", Html(asset("base.css") + asset("report.css"))),
    )
    body = (
        _header(report),
        first_screen(report, holds, lake),
        tag("div.pair", _funnel(report), _curve(report)),
        tag("div.pair", _fill_rates(report), _drift(report)),
        tag("div.pair", _hosts(report), _timings(report)),
        _rejections(report),
        [_sample(table, rows, report.row_counts[table]) for table, rows in report.samples.items()],
        tag("footer", "To follow one page: ", tag("code", shlex.join(["gleanery", "why", lake, "URL"]))),
    )
    return f"<!doctype html>{tag('html', tag('head', head), tag('body', tag('main', body)), lang='en')}\n"


def _header(report: RunReport) -> Html:
    events = report.events.values()
    word, tone = state_of(report)
    facts = [
        f"{_duration(sum(event['seconds'] or 0 for event in events))} in {counted(len(events), 'stage')}",
        " and ".join(sorted({event["engine"] or "local" for event in events})) + " engine",
        *(f"last event {moment(time)}" for time in sorted(event["recorded_at"] for event in events)[-1:]),
    ]
    return tag(
        "header",
        tag("p.brand", "gleanery ", tag("span", "report")),
        tag(
            "h1",
            report.day.harvest,
            " ",
            tag("time", str(report.day.date)),
            " ",
            tag(f"span.pill.{tone}", word),
        ),
        tag("p.quiet", " · ".join(facts)),
    )


def _funnel(report: RunReport) -> Html:
    funnel = report.funnel
    crawled = funnel.found is not None
    steps = (
        ("Found", "URLs that the crawl knows", funnel.found, "pale"),
        ("Requested" if crawled else "Captures", "on this day", funnel.requested, "pale"),
        ("Fetched" if crawled else "Pages", "answered with a page", funnel.fetched, ""),
        ("Relevant", "on the topic", funnel.relevant, ""),
        ("Articles", "with content", funnel.articles, "gold"),
        ("Books", "among the PDFs", funnel.books, "gold"),
        ("Extracted", "with a wrapper's values", funnel.extracted, "gold"),
        ("Held back", "by the gate", funnel.held, "bad"),
    )
    most = max(count or 1 for _, _, count, _ in steps)
    rows = (
        tag(
            "tr",
            tag("th", name, " ", tag("small", meaning), scope="row"),
            tag("td.bar", charts.bar(count / most, tone)),
            tag("td.number", f"{count:,}"),
        )
        for name, meaning, count, tone in steps
        if count is not None
    )
    return card("Funnel", None, tag("table.funnel", tag("tbody", rows)))


def _curve(report: RunReport) -> Content:
    if not report.curve:
        return None
    fetched, relevant = report.curve[-1]
    note = f"{_percent(relevant, fetched)} of the pages were relevant"
    return card("Harvest rate", note, charts.harvest_curve(report.curve))


def _fill_rates(report: RunReport) -> Content:
    if not report.fields:
        return None
    rows = []
    for field in report.fields:
        checks = {check["night"]: check for check in field["checks"] if check["pages"]}
        tonight = checks.get(report.day.date)
        rows.append(
            (
                tag("td.name", tag("span.quiet", f"{field['wrapper']}."), field["field"]),
                tag("td", charts.nights([_night(str(night), checks.get(night)) for night in report.nights])),
                tag("td.number.quiet", f"{tonight['filled']:,} of {tonight['pages']:,}" if tonight else ""),
                tag(
                    "td.number.alarm" if tonight and tonight["drifted"] else "td.number",
                    _percent(tonight["filled"], tonight["pages"]) if tonight else "–",
                ),
            )
        )
    span = f"{counted(len(report.nights), 'night')} from {report.nights[0]}"
    table = grid(("Field", span, "#Pages", "#Filled"), rows)
    return card("Fill rates", _of(len(rows), report.fields[0]["total"], "field"), table)


def _night(day: str, check: Row | None) -> charts.Night:
    if check is None:
        return charts.Night(None, False, f"{day}: no pages")
    label = f"{day}: {check['filled']:,} of {check['pages']:,}{', drifted' * check['drifted']}"
    return charts.Night(check["filled"] / check["pages"], check["drifted"], label)


def _drift(report: RunReport) -> Content:
    if not report.checked:
        return None
    if not report.drift:
        calm = tag(
            "p.calm", tag("strong", "Nothing drifted."), f" The gate made {counted(report.checked, 'check')}."
        )
        return card("Drift", None, calm)
    items = (
        tag(
            "li",
            tag(f"span.pill.{_VERDICTS.get(row['verdict'], 'good')}", row["verdict"]),
            " ",
            tag(
                "b",
                f"{row['subject']}.{row['field']}"
                if row["stage"] != "strip" and row["field"]
                else row["subject"],
            ),
            [tag("p", prose(finding), dir="auto") for finding in row["findings"]],
        )
        for row in report.drift
    )
    total = report.drift[0]["total"]
    shown = f"; the first {len(report.drift)} are shown" if total > len(report.drift) else ""
    return card(
        "Drift", f"in {total:,} of {counted(report.checked, 'check')}{shown}", tag("ul.findings", items)
    )


def _hosts(report: RunReport) -> Content:
    if not report.hosts:
        return None
    steps = [
        name for name in ("relevant", "articles", "extracted") if getattr(report.funnel, name) is not None
    ]
    rows = (
        (
            tag("td.name", host["host"]),
            numbers(host["fetched"], host["requested"] - host["fetched"], *(host[name] for name in steps)),
            tag("td.number.quiet", _bytes(host["bytes"])),
        )
        for host in report.hosts
    )
    header = ("Host", "#Pages", "#Failed", *(f"#{name.capitalize()}" for name in steps), "#Size")
    return card("Hosts", _of(len(report.hosts), report.host_count, "host"), grid(header, rows))


def _timings(report: RunReport) -> Html:
    longest = max((event["seconds"] or 0 for event in report.events.values()), default=0) or 1
    rows = []
    for stage, event in report.events.items():
        seconds, counts = event["seconds"], event["row_counts"] or {}
        made = ", ".join(
            f"{n:,}\N{NO-BREAK SPACE}{table}"
            for table, n in counts.items()
            if n and table not in ("rejections", "checks")
        )
        rows.append(
            (
                tag("td", stage),
                tag(
                    "td.bar", charts.bar((seconds or 0) / longest, "" if event["state"] == "done" else "bad")
                ),
                tag("td.number", "–" if seconds is None else _duration(seconds)),
                tag("td.quiet", made),
            )
        )
    return card("Timings", None, grid(("Stage", "", "#Time", "Rows"), rows))


def _rejections(report: RunReport) -> Html:
    reasons = [*report.unfetched, *report.rejections]
    if not reasons:
        return card("Rejections", None, tag("p.calm", "Every input gave a row."))
    most = max(row["count"] for row in reasons)
    rows = (
        (
            tag("td.quiet", row["stage"]),
            tag("td", tag("code", row["reason"])),
            tag("td.bar", charts.bar(row["count"] / most, "pale")),
            numbers(row["count"]),
            tag("td.example", _details(row)),
        )
        for row in reasons
    )
    note = "and URLs that the frontier has not fetched" if report.unfetched else None
    return card("Rejections", note, grid(("Stage", "Reason", "", "#Count", "For example"), rows))


def _details(reason: Row) -> Iterator[Html]:
    """Each wording with its own count, so that one never stands for another."""
    for own in reason["details"]:
        count = f"{own['count']:,} × " if own["count"] < reason["count"] else ""
        said = own["detail"] or _QUEUED * (reason["reason"] == "queued")
        yield tag("p", count, prose(said), " ", tag("span.quiet", own["url"]))
    if others := reason["count"] - sum(own["count"] for own in reason["details"]):
        yield tag("p.quiet", f"and {others:,} with other details")


def _sample(table: str, rows: list[Row], total: int) -> Html:
    """Several wrappers may feed a table, so a column that these rows leave empty is left out."""
    filled = [name for name in rows[0] if name != "url" and any(row[name] not in (None, []) for row in rows)]
    names = [*filled[:_SAMPLE_COLUMNS], "url"]
    numeric = {name for name in names if any(isinstance(row[name], int | Decimal) for row in rows)}
    cells = (
        [
            tag(f"td.{'number' if name in numeric else 'quiet' * (name == 'url')}", _value(row[name]))
            for name in names
        ]
        for row in rows
    )
    header = [f"#{name}" if name in numeric else name for name in names]
    return card(table, f"{len(rows)} of {counted(total, 'row')}", grid(header, cells), "sample")


def _of(shown: int, total: int, noun: str) -> str | None:
    return f"{shown} of {counted(total, noun)}" if total > shown else None


def _percent(part: int, whole: int) -> str:
    """Never 0% or 100% unless it is so."""
    rounded = floor(100 * part / whole + 0.5)
    return "<1%" if part and not rounded else ">99%" if part < whole and rounded == 100 else f"{rounded}%"


def _duration(seconds: float) -> str:
    if seconds < 60:
        return f"{seconds:.1f} s"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes < 60 else f"{minutes // 60} h {minutes % 60} min"


def _bytes(size: int) -> str:
    power = min((len(str(size)) - 1) // 3, 4)
    return f"{size / 1000**power:.{int(power > 1)}f} {('B', 'kB', 'MB', 'GB', 'TB')[power]}"


def _value(value: object) -> str:
    if isinstance(value, list):
        return shortened("; ".join(map(_value, value[:40])), 100)
    if isinstance(value, Decimal):
        whole, _, fraction = f"{value:f}".partition(".")
        return f"{whole}.{fraction.rstrip('0'):0<2}"
    return "" if value is None else shortened(str(value), 100)
