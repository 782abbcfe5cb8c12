"""Airflow DAGs from harvest files. `harvest_dags` is public. Parsing loads no Spark and opens no lake."""

import os
import re
import sys
import tempfile
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Any

from airflow.sdk import DAG, CronTriggerTimetable, Param, conf
from croniter import croniter

from gleanery.errors import UsageError
from gleanery.page.decode import decode_file
from gleanery_jobs.dags.assets import assets_of, shared_assets
from gleanery_jobs.dags.days import cron_line
from gleanery_jobs.dags.operators import BrokenHarvestOperator, CompleteOperator, StageOperator
from gleanery_jobs.framework.slips import likely_slips
from gleanery_jobs.harvest_file import load_harvest
from gleanery_schemas.harvest import Harvest
from gleanery_schemas.stages import CRAWL, stages_of

__all__ = ["harvest_dags"]

_TASK = {
    "retries": 2,
    "retry_delay": timedelta(minutes=5),
    "retry_exponential_backoff": 2,
    "execution_timeout": timedelta(hours=12),
}


def harvest_dags(folder: str | os.PathLike[str] | None = None, **options: Any) -> dict[str, DAG]:
    """A DAG for each `.yaml` or `.yml` file of the folder, by its id, which is `gleanery_<name>`.

    With `read_once=True`, one Spark job runs all the stages after the crawl. The other `options` go to every
    task's SparkSubmitOperator. A file that cannot be used gives a DAG that says why.
    """
    folder = Path(folder or conf.get("gleanery", "harvests", fallback="") or "harvests").expanduser()
    folder = _beside(sys._getframe(1).f_globals.get("__file__"), folder)
    read_once = conf.getboolean("gleanery", "read_once", fallback=False)
    options = {
        "pool": conf.get("gleanery", "pool", fallback=None),
        "read_once": read_once,
        **_TASK,
        **options,
    }
    dags: dict[str, DAG] = {}
    broken: list[tuple[Path, str]] = []
    for path in _harvest_files(folder):
        try:
            dag = _harvest_dag(path, load_harvest(path), options)
            if dags.setdefault(dag.dag_id, dag) is not dag:
                raise UsageError(f"{path} has the `name` of another harvest file. Give each its own.")
        except Exception as error:
            # Whatever it is, raising it would hide every other harvest.
            broken.append((path, str(error) if str(path) in str(error) else f"{path}: {error}"))
    for path, complaint in broken:
        dag_id = next(dag_id for dag_id in _ids_for_broken(path) if dag_id not in dags)
        dags[dag_id] = _broken_dag(dag_id, path, complaint, options)
    return dags


def _beside(caller: str | None, folder: Path) -> Path:
    """A relative folder is in the DAG folder. For a DAG file of another bundle, it is beside that file."""
    dags = Path(conf.get_mandatory_value("core", "dags_folder")).absolute()
    if caller and not Path(caller).resolve().is_relative_to(dags.resolve()):
        own = Path(caller).absolute().parent / folder
        if own.is_dir() or not (dags / folder).is_dir():
            return own
    return dags / folder


def _check_lake_lasts(harvest: Harvest) -> None:
    """Airflow keeps a copy of a bundle for each version, and deletes old ones."""
    copies = conf.get("dag_processor", "dag_bundle_storage_path", fallback="")
    copies = copies or os.path.join(tempfile.gettempdir(), "airflow", "dag_bundles")
    if Path(harvest.lake).is_relative_to(Path(copies).resolve()):
        raise UsageError(
            "`lake` is inside Airflow's copy of the DAG bundle, so each version would start an empty lake. "
            "Give an s3:// prefix or an absolute path."
        )


def _harvest_files(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise UsageError(
            f"There is no folder {folder}. Put harvest files there, or set AIRFLOW__GLEANERY__HARVESTS."
        )
    files = (path for path in folder.iterdir() if path.suffix.lower() in (".yaml", ".yml"))
    return sorted(path for path in files if not path.name.startswith("."))


def _harvest_dag(path: Path, harvest: Harvest, options: dict[str, Any]) -> DAG:
    _check_lake_lasts(harvest)
    force = Param(
        False, type="boolean", description="Redo stages that are up to date, even if they lose rows."
    )
    slips = list(likely_slips(harvest))
    dag = DAG(
        f"gleanery_{harvest.name}",
        description=" Warning: ".join([f"The harvest in {path.name}.", *slips])[:2000],
        schedule=_timetable(path, harvest.schedule),
        catchup=False,
        # Nights follow one another. A backfill has a limit of its own, and runs beside them.
        max_active_runs=1,
        params={"force": force},
        tags={"gleanery"},
    )
    tasks: dict[str, StageOperator] = {}
    for name, stage in stages_of(harvest).items():
        own: dict[str, Any] = {"name": f"gleanery {harvest.name} {name}"}
        if stage.follows is CRAWL:
            # A past day skips the crawl.
            own["trigger_rule"] = "none_failed"
        outlets = list(assets_of(harvest, stage).values())
        tasks[name] = StageOperator(task_id=name, path=str(path), dag=dag, outlets=outlets, **own | options)
        if stage.follows and stage.follows.name in tasks:
            tasks[name].set_upstream(tasks[stage.follows.name])
    last = [task for task in tasks.values() if not task.downstream_task_ids]
    CompleteOperator(
        task_id="complete", harvest=harvest.name, dag=dag, outlets=shared_assets(harvest)
    ).set_upstream(last)
    return dag


def _timetable(path: Path, schedule: str | None) -> Any:
    """A run's logical date is the moment at which it fires, in UTC, whatever Airflow's own settings say."""
    if (line := cron_line(schedule)) is None:
        return schedule
    try:
        croniter(line).get_next()
    except ValueError:
        raise UsageError(
            f'{path}: `schedule` names no moment. Write a cron line such as "0 2 * * *".'
        ) from None
    return CronTriggerTimetable(line, timezone="UTC")


def _broken_dag(dag_id: str, path: Path, complaint: str, options: dict[str, Any]) -> DAG:
    """It keeps the harvest's id and schedule where it can, so that the night fails instead of vanishing."""
    schedule = None
    with suppress(UsageError):
        schedule = _timetable(path, _top_level(path, "schedule"))
    dag = DAG(
        dag_id,
        description=f"BROKEN: {complaint.splitlines()[0][:500]}",
        doc_md=textwrap.indent(complaint, "    "),
        schedule=schedule,
        catchup=False,
        tags={"gleanery", "broken"},
    )
    alerts = {name: options[name] for name in ("owner", "email", "on_failure_callback") if name in options}
    BrokenHarvestOperator(task_id="broken_harvest_file", complaint=complaint, dag=dag, retries=0, **alerts)
    return dag


def _ids_for_broken(path: Path) -> Iterator[str]:
    name, stem = (
        re.sub(r"[^A-Za-z0-9_-]", "_", text)[:63] for text in (_top_level(path, "name") or "", path.stem)
    )
    yield f"gleanery_{name or stem}"
    yield f"gleanery_{stem}"
    yield from (f"gleanery_{stem}_{n}" for n in range(2, 1 << 30))


def _top_level(path: Path, key: str) -> str | None:
    """What can still be read from a file that does not load."""
    with suppress(OSError), path.open("rb") as file:
        found = re.search(
            rf"""^{key}:[ \t]*["']?([^"'#\r\n]+)""", decode_file(file.read(1 << 20)), re.I | re.M
        )
        return found[1].strip() if found else None
    return None
