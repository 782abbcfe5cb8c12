"""A row of a typed table, in which each value has its source."""

from typing import Any

PAGE, STATE = "page", "state"


class Entity:
    def __init__(self, type: str, is_main: bool = False) -> None:
        self.type, self.is_main = type, is_main
        self.values: dict[str, Any] = {}
        self.sources: dict[str, str] = {}

    def fill(self, source: str, **values: object) -> None:
        """Takes the values for those columns that have none yet."""
        for name, value in values.items():
            if name not in self.values and value not in (None, "", []):
                self.values[name], self.sources[name] = value, source

    def confirm(self, name: str, source: str) -> None:
        """Notes that another source says the same."""
        if source not in self.sources[name].split("+"):
            self.sources[name] += f"+{source}"
