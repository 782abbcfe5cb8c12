"""The paths of a day: each entry of `archives` with its date filled in, and each `--input`."""

from collections.abc import Iterator
from typing import NamedTuple

from gleanery import storage
from gleanery.archive.published import read_list
from gleanery.storage.find import covers, find_files
from gleanery_jobs.framework.run import Run
from gleanery_jobs.stages.ingest.parts import LISTED, InputFile
from gleanery_schemas.harvest import DATE_IN_PATH
from gleanery_schemas.harvest.archives import Published, path_of


class Source(NamedTuple):
    pattern: str
    kind: str
    """`dated`, `undated` or `given`."""
    published: Published | None = None
    base: str | None = None

    def files(self) -> Iterator[tuple[str, int, str]]:
        """The location, size and version of each. A list is followed by the archives that it names."""
        for file in find_files(self.pattern):
            yield file[:3]
            if self._is_list:
                for _, line in read_list(file.location, self._base_of(file.location)):
                    if isinstance(line, str):
                        there = None if storage.is_remote(line) else storage.stat(line)
                        yield there[:3] if there else (line, 0, LISTED)

    def covers(self, location: str) -> bool:
        """Whether it could name this file."""
        is_listed = self._is_list and location.startswith(self._base_of(self.pattern))
        return is_listed or covers(self.pattern, location)

    def marked(self, file: InputFile) -> InputFile | None:
        """The file as this list or index, if it is that."""
        if file.version == LISTED or not covers(self.pattern, file.location):
            return None
        return file._replace(base=self._base_of(file.location), is_index=not self._is_list)

    @property
    def _is_list(self) -> bool:
        return bool(self.published and self.published.paths)

    def _base_of(self, location: str) -> str:
        return (self.base or location.rpartition("/")[0]).rstrip("/") + "/"


def sources_of(run: Run) -> Iterator[Source]:
    def filled(path: str) -> str:
        return storage.locate(DATE_IN_PATH.sub(lambda found: run.day.strftime(found[1] or "%Y-%m-%d"), path))

    for entry in run.harvest.archives:
        source = Source(filled(path := path_of(entry)), "dated" if DATE_IN_PATH.search(path) else "undated")
        if isinstance(entry, Published):
            source = source._replace(published=entry, base=entry.base and filled(entry.base))
        yield source
    yield from (Source(filled(path), "given") for path in run.inputs)
