"""Reads the files that users write, with errors that name the place."""

import json
import os
from difflib import get_close_matches
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from gleanery import storage
from gleanery.errors import UsageError
from gleanery.page.decode import decode_file
from gleanery_schemas.wrapper import FORMAT

MAX_FILE_BYTES = 32 << 20

Model = TypeVar("Model", bound=BaseModel)


def read_text(path: str | os.PathLike[str], what: str) -> str:
    try:
        with storage.open_input(storage.locate(path)) as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UsageError(
            f"cannot read the {what} {path}: {error.strerror or error}. Check the path."
        ) from None
    if len(data) > MAX_FILE_BYTES:
        raise UsageError(f"{path} is over {MAX_FILE_BYTES >> 20} MB, too large for a {what}. Check the path.")
    return decode_file(data)


def parse_json(text: str, source: object, **options: Any) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_no_repeats, **options)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise UsageError(f"{source}, {place}: not JSON ({error.msg}). Mend that place.") from None
    except (RecursionError, ValueError) as error:
        raise UsageError(f"{source} cannot be read: {error}.") from None


def validate(model: type[Model], data: Any, source: object) -> Model:
    version = data.get("format") if isinstance(data, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise UsageError(f"{source} has format {version}, and this release reads {FORMAT}. Upgrade gleanery.")
    try:
        return model.model_validate(data)
    except ValidationError as error:
        faults = [_explain(model, fault) for fault in error.errors()[:5]]
        raise UsageError(f"{source}: " + "; ".join(faults)) from None


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(
                f"the key {key!r} stands twice in one object; give it once, with a list of values"
            )
        found[key] = value
    return found


def _explain(model: type[BaseModel], fault: Any) -> str:
    place = ".".join(map(str, fault["loc"])) or "the file"
    if fault["type"] != "extra_forbidden":
        return f"{place}: {fault['msg'].removeprefix('Value error, ')}"
    schema = model.model_json_schema()
    keys = {key for part in (schema, *schema.get("$defs", {}).values()) for key in part.get("properties", ())}
    near = get_close_matches(str(fault["loc"][-1]).lower(), sorted(keys), 1)
    return f"{place}: unknown key" + (f" (did you mean `{near[0]}`?)" if near else "")
