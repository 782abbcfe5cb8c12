"""Builds the report and the teaching page. Their styles and scripts are plain files in `assets/`."""

from importlib.resources import files


def asset(name: str) -> str:
    return files(__name__).joinpath("assets", name).read_text(encoding="utf-8")
