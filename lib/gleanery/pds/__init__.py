"""Extractors that are taught by example, and the extension points of the PDS framework."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gleanery.pds.delimiters import DelimitersTree
    from gleanery.pds.learning import learn_wrapper
    from gleanery.pds.search import Guider, Node, Verdict
    from gleanery.pds.wrapper import Wrapper

__all__ = ["DelimitersTree", "Guider", "Node", "Verdict", "Wrapper", "learn_wrapper"]

# Imported on first use: an executor that only extracts never loads the learner.
_HOMES = {"DelimitersTree": "delimiters", "Wrapper": "wrapper", "learn_wrapper": "learning"}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'search')}"), name)
