"""The `books` section of a harvest file."""

from pydantic import Field

from gleanery_schemas.settings import Location, Locations, Settings


class BooksSettings(Settings):
    """How the metadata of PDF books is read."""

    rules: Locations = Field(default_factory=list)
    """YAML files of cue words and patterns, used beside the packaged ones."""
    corrections: Location | None = None
    """A CSV file of values that replace what was read."""
    model: Location | None = None
    """A model that `gleanery books --fit` fitted to corrections, used in place of the packaged one."""
    ocr: bool = False
    """Whether Tesseract reads the front pages of scans. It needs the extra `ocr`."""
