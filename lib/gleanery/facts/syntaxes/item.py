"""What every syntax is read into."""

from typing import Any, NamedTuple

Data = dict[str, Any]


class Item(NamedTuple):
    """One thing that a page declares. Whatever its syntax, `data` has the shape of JSON-LD."""

    syntax: str
    data: Data

    @property
    def type(self) -> str | None:
        return next(iter(types_of(self.data)), None)


class Fault(NamedTuple):
    """Why an item was lost."""

    reason: str
    detail: str


def types_of(data: Data) -> list[str]:
    """Gives the names of an object's types, without their vocabulary."""
    said = data.get("@type") or data.get("type")
    return [short_name(one) for one in (said if isinstance(said, list) else [said]) if isinstance(one, str)]


def short_name(name: str) -> str:
    """Gives `Product` for `https://schema.org/Product` and for `schema:Product`."""
    if name.isalnum():
        return name
    return name.strip().rstrip("/").rpartition("/")[2].rpartition("#")[2].rpartition(":")[2]


def add(data: Data, name: str, value: object) -> None:
    """Gives a property a value. One that has several holds a list."""
    if name not in data:
        data[name] = value
    elif isinstance(data[name], list):
        data[name].append(value)
    else:
        data[name] = [data[name], value]
