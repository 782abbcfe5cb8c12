"""What a lake holds: its tables, and the stages that fill them."""

from dataclasses import replace

from gleanery import storage
from gleanery.errors import UsageError
from gleanery.lake import Lake
from gleanery_schemas.stages import STAGES, TABLES, Declaration, step_declaration
from gleanery_schemas.table import Table
from gleanery_schemas.tables.steps import STEP_PREFIX


def stages_in(lake: Lake) -> list[Declaration]:
    """Ours, and the users' steps that have a table here."""
    steps = [name for name in storage.list_folders(lake.location) if name.startswith(STEP_PREFIX)]
    tables = filter(None, (lake.log(name).table() for name in steps))
    return [*STAGES, *(step_declaration(t.name, t.step_reads) for t in tables if t.step_reads)]


def table_of(lake: Lake, name: str) -> Table:
    """A table with the columns of this release, and any others that are stored."""
    stored, declared = lake.log(name).table(), TABLES.get(name)
    if declared is None or stored is None:
        if (table := declared or stored) is None:
            raise UsageError(f"The lake {lake.location} has no table {name}.")
        return table
    others = tuple(column for column in stored.columns if column.name not in declared.schema.names)
    return replace(declared, columns=declared.columns + others)
