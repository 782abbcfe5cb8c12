"""The files that are made from the code. `make docs` rewrites them, and a test holds them current."""

import json
from pathlib import Path
from typing import Literal, get_args, get_origin

from pydantic import BaseModel

from gleanery_jobs.cli.schema import markdown
from gleanery_schemas.harvest import Harvest
from gleanery_schemas.stages import TABLES
from gleanery_schemas.wrapper import Delimiters, ExamplesFile, WrapperFile

ROOT = Path(__file__).parents[2]
MARK = "<!-- `make docs` writes the rest of this page from the code. -->"


def generated():
    """The content of each, by path."""
    models = {"harvest": Harvest, "wrapper": WrapperFile, "examples": ExamplesFile, "delimiters": Delimiters}
    return {
        **{
            ROOT / f"schemas/gleanery_schemas/{name}.schema.json": _schema(model)
            for name, model in models.items()
        },
        **_page("docs/tables.md", markdown(list(TABLES.values()))),
        **_page("docs/harvest.md", _keys(Harvest, "Keys")),
    }


def _schema(model):
    return json.dumps(model.model_json_schema(), indent=2, ensure_ascii=False) + "\n"


def _page(name, lines):
    written_part = (ROOT / name).read_text().partition(MARK)[0]
    return {ROOT / name: "\n".join([written_part + MARK, "", *lines])}


def _keys(model, heading):
    yield from (f"## {heading}", "", model.__doc__, "", "| Key | Default | |", "|---|---|---|")
    sections = {name: section for name, field in model.model_fields.items() if (section := _section(field))}
    for name, field in model.model_fields.items():
        if name in sections:
            yield f"| [`{name}`](#{name}) | | {sections[name].__doc__} |"
        else:
            said = " ".join(field.description.split())
            yield f"| `{name}` | {_default(field)} | {said}{_choices(field, said)} |"
    yield ""
    for name, section in sections.items():
        yield from _keys(section, name)


def _section(field):
    kinds = (field.annotation, *get_args(field.annotation))
    return next((k for k in kinds if isinstance(k, type) and issubclass(k, BaseModel)), None)


def _default(field):
    if field.is_required():
        return "required"
    value = field.get_default(call_default_factory=True)
    if value in (None, [], {}):
        return ""
    return f"`{value if isinstance(value, str) else json.dumps(value)}`"


def _choices(field, said):
    choices = get_args(field.annotation) if get_origin(field.annotation) is Literal else ()
    if all(f"`{choice}`" in said for choice in choices):
        return ""
    return " One of " + ", ".join(f"`{choice}`" for choice in choices) + "."


if __name__ == "__main__":
    for path, content in generated().items():
        path.write_text(content)
