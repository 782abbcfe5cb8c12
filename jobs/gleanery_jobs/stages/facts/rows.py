"""The rows that the facts stage makes of a page."""

import json
from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from gleanery.facts import Facts
from gleanery.facts.syntaxes.item import Fault
from gleanery.lake.parquet import Row
from gleanery.page import Page
from gleanery.page.urls import origin_of, resolve, url_key
from gleanery_schemas.tables.facts import FACT_VALUES, NO_FACTS, STRUCTURED_DATA, TABLE_OF_TYPE
from gleanery_schemas.tables.runs import REJECTIONS

# These are long, or change with every deployment of a site.
_NOT_FOLLOWED = ("description", "image", "link", "variants")
_NAMING = ("name", "title", "start_date", "start_time", "venue", "organization", "locations")


def fact_rows(page: Page) -> dict[str, list[Row]]:
    facts = Facts(page)
    entities, items = facts.entities(), facts.items()
    reasons = list(dict.fromkeys(facts.faults))
    if not (entities or items or reasons):
        reasons.append(Fault(NO_FACTS, "it declares no item, and shows no product or recipe"))
    # With its host as the subject, a reason is held back with the host's rows.
    host = origin_of(url_key(page.url)).partition("://")[2] if resolve(page.url) else None
    followed = [one for one in entities if one["is_main"]] or entities
    rows: dict[str, list[Row]] = {
        FACT_VALUES.name: [value for entity in followed for value in _values(entity)],
        STRUCTURED_DATA.name: [item | {"produced_by": item["syntax"]} for item in items],
        REJECTIONS.name: [reason._asdict() | {"subject": host} for reason in reasons],
    }
    for entity in entities:
        own = rows.setdefault(TABLE_OF_TYPE[entity.pop("type")].name, [])
        used = {source for said in entity["sources"].values() for source in said.split("+")}
        own.append(entity | {"position": len(own), "produced_by": "+".join(sorted(used))})
    return rows


def _values(entity: Row) -> Iterator[Row]:
    sources, key = entity["sources"], None if entity["is_main"] else _key(entity)
    for field in (name for name in sources if name not in _NOT_FOLLOWED):
        for value in entity[field] if isinstance(entity[field], list) else [entity[field]]:
            yield {"field": field, "value": _text(value), "key": key, "produced_by": sources[field]}
    for variant in entity.get("variants") or () if entity["is_main"] else ():
        own = variant["sku"] or variant["gtin"] or _joined(url_key(entity["url"]), variant["name"])
        for name in filter(variant.get, ("price", "availability")):
            yield {
                "field": f"variant_{name}",
                "value": _text(variant[name]),
                "key": own,
                "produced_by": sources["variants"],
            }


def _key(entity: Row) -> str:
    """Tells an entity of a list from the others of its site. The dates of a tour may share one link."""
    code = entity.get("sku") or entity.get("identifier") or entity.get("link")
    if code and entity["type"] != "Event":
        return str(code)
    return _joined(*(entity[name] for name in _NAMING if entity.get(name)))


def _joined(*parts: object) -> str:
    return _text(parts[0]) if len(parts) == 1 else json.dumps(parts, ensure_ascii=False, default=_text)


def _text(value: object) -> str:
    """Writes equal values alike, so that `24.9` after `24.90` is no change."""
    if isinstance(value, Decimal):
        whole, _, fraction = f"{value:f}".partition(".")
        return f"{whole}.{fraction.rstrip('0'):0<2}"
    if isinstance(value, bool):
        return json.dumps(value)
    return value.isoformat() if isinstance(value, date) else str(value)
