"""Rows that wait under `LAKE/_held/<harvest>/<day>/<stage>/<subject>/`."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import date
from functools import partial
from urllib.parse import quote

import pyarrow as pa
import pyarrow.compute as pc

from gleanery import storage
from gleanery.errors import GleaneryError
from gleanery.lake import DataFile, Lake
from gleanery.lake.parquet import Writer, read_groups
from gleanery_jobs.engines.regroup import Group, Side, regroup
from gleanery_jobs.framework.run import Run
from gleanery_jobs.framework.stage import Output, digest
from gleanery_jobs.gate.files import among
from gleanery_jobs.gate.remedies import remedies
from gleanery_jobs.gate.rulings import Remedy, Ruling
from gleanery_jobs.gate.subjects import Subjects, subjects_of
from gleanery_schemas.stages import Declaration
from gleanery_schemas.table import PAGE_KEY_NAMES, Table
from gleanery_schemas.tables.runs import REJECTIONS

FORMAT = 1
FOLDER = "_held"
MANIFEST = "held.json"

_MARKS = pa.schema(
    [*((name, pa.string()) for name in (*PAGE_KEY_NAMES, "subject")), ("is_published", pa.bool_())]
)
_HELD = "the {noun} {subject} drifted, and its rows wait for `gleanery approve`"


def folder_name(subject: str) -> str:
    name = quote(subject, safe="")
    return name if len(name) <= 100 and name.strip(".") else f"{name[:60]}-{digest(subject)}"


@dataclass(frozen=True)
class Held:
    """The rows of one subject. They count from the moment at which their manifest is written."""

    folder: str
    ruling: Ruling
    files: Output
    remedies: Sequence[Remedy] = ()

    def save(self) -> None:
        files = {
            table: [(file.location.rpartition("/")[2], file.size, file.rows) for file in own]
            for table, own in self.files.items()
        }
        manifest = {
            "format": FORMAT,
            "subject": self.ruling.subject,
            "findings": self.ruling.findings,
            "files": files,
            "is_loss": self.ruling.is_loss,
            "remedies": self.remedies,
        }
        storage.write_bytes(f"{self.folder}/{MANIFEST}", json.dumps(manifest).encode())

    @classmethod
    def load(cls, folder: str) -> "Held":
        try:
            manifest = json.loads(storage.read_bytes(f"{folder}/{MANIFEST}"))
            if manifest["format"] > FORMAT:
                raise GleaneryError(
                    f"{folder} has format {manifest['format']}, and this release reads {FORMAT}. "
                    "Upgrade gleanery."
                )
            files = {
                table: [DataFile(f"{folder}/{name}", size, rows) for name, size, rows in own]
                for table, own in manifest["files"].items()
            }
            ruling = Ruling(
                manifest["subject"], "held", manifest["findings"], "", manifest.get("is_loss", False)
            )
            return cls(folder, ruling, files, [Remedy(*remedy) for remedy in manifest.get("remedies", ())])
        except (ValueError, KeyError, TypeError):
            raise GleaneryError(f"{folder}/{MANIFEST} is damaged. Run that day again.") from None

    def check_whole(self) -> None:
        for file in (file for own in self.files.values() for file in own):
            if not (found := storage.stat(file.location)) or found.size != file.size:
                raise GleaneryError(f"{file.location} is gone or changed. Run that day again.")


def held_in(lake: Lake, harvest: str, day: date, stage: str) -> list[Held]:
    files = storage.list_files(f"{lake.home}/{FOLDER}/{harvest}/{day}/{stage}")
    places = (file.location.rpartition("/") for file in files)
    return [Held.load(folder) for folder, _, name in sorted(places) if name == MANIFEST]


class Waiting:
    """Of one stage and day. Only the holder of the stage's lease changes it."""

    def __init__(self, run: Run, stage: Declaration) -> None:
        self._run, self._stage, self._subjects = run, stage.name, subjects_of(stage)
        self._folder = f"{run.lake.home}/{FOLDER}/{run.harvest.name}/{run.day}/{stage.name}"

    def all(self) -> list[Held]:
        return held_in(self._run.lake, self._run.harvest.name, self._run.day, self._stage)

    def clear(self) -> None:
        storage.delete_folder(self._folder)

    def set_aside(
        self, rulings: Sequence[Ruling], output: Output, tables: Sequence[Table], scratch: str
    ) -> Output:
        """What to publish instead: the others' rows, what these subjects have published, and rejections."""
        run, names = self._run, [ruling.subject for ruling in rulings if not ruling.is_loss]
        rest, marks = dict[str, list[DataFile]](), list[DataFile]()
        aside = defaultdict[str, Output](lambda: defaultdict(list))
        rest[REJECTIONS.name] = output.get(REJECTIONS.name, [])
        for table in tables if names else ():
            parting = _Parting(self._subjects, names, table.name, scratch)
            published = run.lake.files(table.name, run.partition | {"stage": self._stage})
            rest[table.name] = []
            for others, parts in run.each_file(
                partial(parting.split, self._folder), output.get(table.name, [])
            ):
                rest[table.name].append(others)
                for subject, file in parts.items():
                    aside[subject][table.name].append(file)
            kept = [file for file in run.each_file(parting.published, published) if file.rows]
            waiting = [file for name in names for file in aside[name].get(table.name, [])]
            rest[table.name] += kept
            marks += run.each_file(partial(parting.pages, True), kept)
            marks += run.each_file(partial(parting.pages, False), waiting)
        reject = partial(_rejections, self._subjects.noun)
        rest[REJECTIONS.name] = rest[REJECTIONS.name] + regroup(
            run.engine, [Side(marks, _MARKS, "page_id")], reject, f"{scratch}/rejections"
        )
        for ruling in rulings:
            folder = f"{self._folder}/{folder_name(ruling.subject)}"
            Held(folder, ruling, aside[ruling.subject], remedies(run, ruling)).save()
        return {name: [file for file in files if file.rows] for name, files in rest.items()}

    def without(
        self, rulings: Sequence[Ruling], table: str, files: Sequence[DataFile], scratch: str
    ) -> list[DataFile]:
        """The published rows less those that stand in for what is held. Of a loss, that is its rejections."""
        drifted, lost = ([r.subject for r in rulings if r.is_loss == is_loss] for is_loss in (False, True))
        if lost and table == REJECTIONS.name:
            files = self._run.each_file(_Parting(self._subjects, lost, table, scratch).not_held, files)
        return self._run.each_file(_Parting(self._subjects, drifted, table, scratch).others, files)


@dataclass(frozen=True)
class _Parting:
    """Parts the rows of some subjects from the others of a table."""

    subjects: Subjects
    names: Sequence[str]
    table: str
    scratch: str

    def split(self, folder: str, file: DataFile) -> tuple[DataFile, dict[str, DataFile]]:
        writers: dict[str, Writer] = {}
        with ExitStack() as stack:
            for rows in read_groups([file]):
                own = rows.filter(self._is_ours(rows))
                of_rows = self._subjects_of(own)
                for name in pc.unique(of_rows).to_pylist():
                    if name not in writers:
                        location = f"{folder}/{folder_name(name)}/{self._name(file)}"
                        writers[name] = stack.enter_context(Writer(location, rows.schema))
                    writers[name].add_table(own.filter(pc.equal(of_rows, name)))
        return self.others(file) if writers else file, {name: writer.file for name, writer in writers.items()}

    def others(self, file: DataFile) -> DataFile:
        return self._filtered(file, "others", lambda rows: pc.invert(self._is_ours(rows)))

    def not_held(self, file: DataFile) -> DataFile:
        return self._filtered(
            file,
            "rest",
            lambda rows: pc.invert(pc.and_(self._is_ours(rows), among(rows["reason"], ["held"]))),
        )

    def published(self, file: DataFile) -> DataFile:
        def wanted(rows: pa.Table) -> pa.ChunkedArray:
            is_rejection = self.table == REJECTIONS.name
            return pc.and_(
                self._is_ours(rows), pc.not_equal(rows["reason"], "held") if is_rejection else True
            )

        return self._filtered(file, "published", wanted)

    def pages(self, is_published: bool, file: DataFile) -> DataFile:
        with Writer(f"{self.scratch}/pages-{self._name(file)}", _MARKS) as writer:
            for rows in read_groups([file]):
                keys = rows.select(PAGE_KEY_NAMES).append_column("subject", self._subjects_of(rows))
                pages = keys.group_by(keys.column_names, use_threads=False).aggregate([])
                writer.add_table(pages.append_column("is_published", pa.repeat(is_published, len(pages))))
        return writer.file

    def _filtered(self, file: DataFile, label: str, mask: Callable[[pa.Table], pa.ChunkedArray]) -> DataFile:
        writer = None
        with ExitStack() as stack:
            for rows in read_groups([file]):
                location = f"{self.scratch}/{label}-{self._name(file)}"
                writer = writer or stack.enter_context(Writer(location, rows.schema))
                writer.add_table(rows.filter(mask(rows)))
        return writer.file if writer else file

    def _is_ours(self, rows: pa.Table) -> pa.ChunkedArray:
        return among(self._subjects_of(rows), self.names)

    def _subjects_of(self, rows: pa.Table) -> pa.ChunkedArray:
        return self.subjects.of_rows(rows, self.table == REJECTIONS.name)

    def _name(self, file: DataFile) -> str:
        return f"{self.table}-{digest(file.location)[:12]}.parquet"


def _rejections(noun: str, group: Group) -> DataFile:
    """A page whose published rows stay needs no reason."""
    pages = group.rows.group_by([*PAGE_KEY_NAMES, "subject"], use_threads=False).aggregate(
        [("is_published", "any")]
    )
    pages = pages.filter(pc.invert(pages["is_published_any"]))
    details = [_HELD.format(noun=noun, subject=subject) for subject in pages["subject"].to_pylist()]
    pages = pages.append_column("detail", pa.array(details, pa.string()))
    pages = pages.append_column("reason", pa.repeat("held", len(pages)))
    return group.write(pages, REJECTIONS.file_schema)
