"""Products, recipes, job postings and events from any page, with no teaching."""

import json
import logging
from decimal import Decimal
from typing import Any

from gleanery.errors import Rejected
from gleanery.facts.entity import Entity
from gleanery.facts.postings import events_of, job_postings_of
from gleanery.facts.products import products_of
from gleanery.facts.products.model import Weights, packaged_weights
from gleanery.facts.recipes import recipes_of
from gleanery.facts.source import FactSource
from gleanery.facts.things import without_surrogates
from gleanery.page import HTML, Page
from gleanery_schemas.tables.facts import OWN_COLUMNS, TABLE_OF_TYPE

Row = dict[str, Any]

_log = logging.getLogger(__name__)


def read_facts(page: Page) -> list[Row]:
    """Gives the products, recipes, job postings and events of an HTML page, its main one first.

    Each has `url`, `type` and its table's columns. Broken markup is logged as a warning. A page that is not
    HTML, or is over the limits, raises a `GleaneryError`.
    """
    facts = Facts(page)
    for fault in facts.faults:
        _log.warning("%s: %s: %s", page.url, *fault)
    return facts.entities()


class Facts:
    def __init__(self, page: Page, weights: Weights | None = None) -> None:
        if page.media_type != HTML:
            raise Rejected("unsupported_type", f"it is {page.media_type}, and facts are read from HTML")
        self._source, self._weights = FactSource(page), weights or packaged_weights()
        self.faults = self._source.faults

    def items(self) -> list[Row]:
        """Gives the rows of `structured_data`."""
        return [
            {"position": at, "syntax": item.syntax, "type": item.type and without_surrogates(item.type)}
            | {"data": without_surrogates(json.dumps(item.data, ensure_ascii=False, default=_as_json))}
            for at, item in enumerate(self._source.items)
        ]

    def entities(self) -> list[Row]:
        source = self._source
        others = [*recipes_of(source), *job_postings_of(source), *events_of(source)]
        is_declared = any(one.is_main and set(one.sources.values()) != {"page"} for one in others)
        found = [*products_of(source, self._weights, is_declared), *others]
        # Only one is the page's subject. A shop's page may well print a recipe.
        main = next((one for one in found if one.is_main), None)
        return [self._row(one, one is main) for one in sorted(found, key=lambda one: one is not main)]

    def _row(self, entity: Entity, is_main: bool) -> Row:
        names = OWN_COLUMNS[TABLE_OF_TYPE[entity.type].name]
        values = {name: entity.values.get(name) for name in names}
        sources = {name: entity.sources[name] for name in names if name in entity.sources}
        return {
            "url": self._source.page.url,
            "type": entity.type,
            "is_main": is_main,
            **values,
            "sources": sources,
        }


def _as_json(number: Decimal) -> float | str:
    """A number that a float would change is kept as text."""
    return float(number) if Decimal(repr(float(number))) == number else str(number)
