"""Keep pandas out of the processes that run only our own code."""

import sys
from importlib.abc import MetaPathFinder


class _NoPandas(MetaPathFinder):
    def find_spec(self, name: str, *details: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("gleanery does without pandas", name=name)


def do_without_pandas() -> None:
    """Where pandas is installed, pyarrow imports it for its first array, at a quarter of a second."""
    sys.meta_path.insert(0, _NoPandas())
