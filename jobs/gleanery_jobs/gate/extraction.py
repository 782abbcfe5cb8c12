"""Rule on each wrapper's night, and repair those that can be."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from gleanery.gate.drift import FEW_PAGES, is_new_layout
from gleanery.gate.summary import Summary
from gleanery.lake.parquet import Row, read_groups, to_arrow, write_table
from gleanery.pds.entry import WrapperEntry
from gleanery.pds.wrapper import Wrapper
from gleanery_jobs.framework.run import Run
from gleanery_jobs.gate.repairs import Repairs, relearned
from gleanery_jobs.gate.rulings import Judgement, Ruling, is_backfill, verdict_on_drift
from gleanery_jobs.gate.wrappers import Case, PageSample, histories
from gleanery_schemas.tables.checks import CHECKS
from gleanery_schemas.tables.ingest import PAGES

Night = dict[str, Summary]

_NO_PAGES = (
    "On %s no page matches the `urls` of the wrapper %s. A pattern must match the whole URL, such as %s; "
    "* stands for any text."
)
_log = logging.getLogger("gleanery")


class Judged(NamedTuple):
    entry: WrapperEntry
    """With the repaired wrapper, if that is to be used."""
    checks: list[Row]
    ruling: Ruling | None


def judge_wrappers(
    run: Run, entries: Sequence[WrapperEntry], scratch: str
) -> tuple[list[WrapperEntry], Judgement]:
    """The entries, with the repaired wrappers that are to be used, and what was found."""
    found = histories(run, [entry.name for entry in entries])
    cases = [Case(run, entry, found[entry.name]) for entry in entries]
    nights = run.engine.map(_summed_up, [(case.sample, case.entry.wrapper) for case in cases])
    judged = [_judge(run, case, tonight) for case, tonight in zip(cases, nights, strict=True)]
    rows = to_arrow([check for own in judged for check in own.checks], CHECKS.file_schema)
    checks = write_table(f"{scratch}/checks.parquet", rows)
    return [own.entry for own in judged], Judgement([checks], [own.ruling for own in judged if own.ruling])


def _judge(run: Run, case: Case, tonight: Night) -> Judged:
    entry, findings = case.entry, case.findings(tonight)
    repairs = Repairs(run, entry.name, entry.original)
    if kept := repairs.of_today():
        return _with_repair(run, case, kept, findings, "")
    if not case.sample.pages and run.files(PAGES.name) and not _may_rest(run, case):
        _log.warning(_NO_PAGES, run.day, entry.name, _some_url(run))
    verdict, note = "passed", ""
    if findings and all(case.is_answer(name, tonight[name]) for name in findings):
        verdict, note = "warned", "It was taught anew after a hold, and does what it was taught."
    elif findings:
        verdict, note = verdict_on_drift(run, _checks(entry, tonight, findings, verdict), case.history.today)
        is_new_drift = verdict == "warned" and not is_backfill(run) and len(case.sample.pages) >= FEW_PAGES
        if verdict == "held" or is_new_drift:
            repaired, note = _repair(run, case, tonight, list(findings), repairs)
            if repaired and verdict == "held":
                repairs.keep(repaired)
                return _with_repair(run, case, repaired, findings, note)
    judged = _judged(entry, tonight, findings, verdict, note)
    if judged.ruling and verdict == "held":
        return judged._replace(
            ruling=judged.ruling._replace(example=case.sample.pages[0][0]["url"], proposal=repairs.saved)
        )
    return judged


def _may_rest(run: Run, case: Case) -> bool:
    """An adaptive crawl has nights on which none of a wrapper's pages is due."""
    return bool(case.history.last and run.harvest.crawl and run.harvest.crawl.revisit != "always")


def _some_url(run: Run) -> str:
    urls = next(read_groups(run.files(PAGES.name), ["url"]))["url"]
    return str(urls[len(urls) // 2])


def _repair(
    run: Run, case: Case, tonight: Night, fields: list[str], repairs: Repairs
) -> tuple[Wrapper | None, str]:
    """Saves a proposal. Gives it too, if the policy is to use it and it has earned that."""
    (proposal,) = run.engine.map(relearned, [(case.sample, case.entry.wrapper, fields)])
    if isinstance(proposal, str):
        return None, f"It could not be relearned: {proposal}"
    note = (
        f"Relearned: {proposal.told()}.\nThe new wrapper, with sample.txt beside it: {repairs.save(proposal)}"
    )
    if run.harvest.on_drift != "repair":
        return None, note
    if not proposal.is_proven({name: Summary.of_nights(case.nights(name)) for name in fields}):
        return None, f"{note}\nIt is not used, since too few known values agree."
    if doubt := _doubt(run, case, tonight, proposal.wrapper):
        return None, f"{note}\nIt is not used, since {doubt}."
    return proposal.wrapper, note


def _doubt(run: Run, case: Case, tonight: Night, repaired: Wrapper) -> str | None:
    # After a sale a shop may show its lowest recent price, and a rule for that agrees with all known values.
    unchanged = {name: own.without("compared") for name, own in tonight.items()}
    if not case.findings(unchanged) and not any(
        is_new_layout(own, case.nights(n)) for n, own in tonight.items()
    ):
        return "the pages look as they did, so the new values may be true"
    (after,) = run.engine.map(_summed_up, [(case.sample, repaired)])
    for name, found in _drift_of_repair(case, after).items():
        return f"it drifts too, in {name}: {found[0]}"
    return None


def _drift_of_repair(case: Case, tonight: Night) -> dict[str, list[str]]:
    """A redesign may write the same values another way."""
    return case.findings({name: own.without("shape") for name, own in tonight.items()})


def _with_repair(
    run: Run, case: Case, repaired: Wrapper, findings: dict[str, list[str]], note: str
) -> Judged:
    """The day may have gained pages since its repair, so that is judged too."""
    entry = replace(case.entry, wrapper=repaired)
    (tonight,) = run.engine.map(_summed_up, [(case.sample, repaired)])
    if own := _drift_of_repair(case, tonight):
        verdict, note = verdict_on_drift(run, _checks(entry, tonight, own, ""), case.history.today)
        return _judged(entry, tonight, own, verdict, note)
    return _judged(entry, tonight, findings, "repaired", note)


def _judged(
    entry: WrapperEntry, tonight: Night, findings: dict[str, list[str]], verdict: str, note: str
) -> Judged:
    lines = [f"{name}: {finding}" for name, found in findings.items() for finding in found]
    ruling = Ruling(entry.name, verdict, lines, note) if lines else None
    return Judged(entry, _checks(entry, tonight, findings, verdict), ruling)


def _checks(entry: WrapperEntry, tonight: Night, findings: dict[str, list[str]], verdict: str) -> list[Row]:
    shared = {"subject": entry.name, "verdict": verdict, "produced_by": entry.made_by}
    return [
        shared | own.to_row() | {"field": name, "findings": findings.get(name, [])}
        for name, own in tonight.items()
    ]


def _summed_up(unit: tuple[PageSample, Wrapper]) -> Night:
    return unit[0].summed_up(unit[1])
