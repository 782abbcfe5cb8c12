"""What all models of user-written settings share."""

import re
from os.path import expanduser
from pathlib import Path
from typing import Annotated, Literal, get_origin

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationInfo, model_validator


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _in_any_letter_case(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        folded = {}
        for key, value in given.items():
            name = plain_key(key) if plain_key(key) in cls.model_fields else key
            if name in folded:
                raise ValueError(f"`{name}` is given twice; keep one")
            field = cls.model_fields.get(name)
            is_choice = field and get_origin(field.annotation) is Literal and isinstance(value, str)
            folded[name] = value.lower() if is_choice else value
        return folded


def plain_key(key: object) -> str:
    return str(key).lower().replace("-", "_")


def beside_the_file(path: str, info: ValidationInfo) -> str:
    if "://" in path:
        return path
    if not path.strip():
        raise ValueError("the path is empty")
    folder: Path = (info.context or {}).get("folder", Path.cwd())
    return str((folder / expanduser(path)).resolve())


def _table_name(name: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,62}", name.lower()):
        raise ValueError("start with a letter, and use up to 63 of a-z, 0-9 and _")
    return name.lower()


def _url_pattern(pattern: str) -> str:
    if not pattern.lower().startswith(("*", "http", "file:", "s3:")):
        raise ValueError(f"a pattern matches the whole URL; write it like '*{pattern.rstrip('*')}*'")
    return pattern


TableName = Annotated[str, AfterValidator(_table_name)]

Location = Annotated[str, AfterValidator(beside_the_file)]
"""A URI, or a path, which becomes absolute: it is relative to the file that names it."""

OneOrMany = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
"""Lets a list of one be written without brackets."""

Locations = Annotated[list[Location], OneOrMany]
UrlPatterns = Annotated[list[Annotated[str, AfterValidator(_url_pattern)]], OneOrMany]
