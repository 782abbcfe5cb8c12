"""An entry of the `steps` list of a harvest file."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, ValidationInfo

from gleanery_schemas.settings import Settings, TableName, beside_the_file


def _file_and_function(text: str, info: ValidationInfo) -> str:
    if not (named := re.fullmatch(r"(.+\.py):\s*(\w+)", text.strip(), re.I)):
        raise ValueError('name a Python file and a function in it, such as "mine.py:count_words"')
    return f"{beside_the_file(named[1], info)}:{named[2]}"


class StepSettings(Settings):
    """A function of your own, which fills one more table."""

    function: Annotated[str, AfterValidator(_file_and_function)]
    """A Python file and a function in it, such as `mine.py:count_words`."""
    reads: Literal["pages", "articles"] = "pages"
    """Whether it is given each of the `pages` as a `gleanery.Page`, or of the `articles` as an `Article`."""
    table: TableName
    """Its rows go to `step_<table>`, which is also the name of its stage."""
