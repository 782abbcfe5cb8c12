"""Facts: the items that each HTML page declares, and its products, recipes, job postings and events."""

from gleanery.errors import Rejected
from gleanery.facts import Facts as PageFacts
from gleanery.facts.products.model import packaged_weights
from gleanery.lake.parquet import Row
from gleanery.page import Page
from gleanery_jobs.framework.page_stage import PageFunction, PageStage
from gleanery_jobs.framework.stage import digest
from gleanery_schemas.tables.facts import STRUCTURED_DATA, TABLE_OF_TYPE
from gleanery_schemas.tables.runs import REJECTIONS


class Facts(PageStage):
    version = 1

    def settings(self) -> object:
        return digest(packaged_weights())

    def page_function(self) -> PageFunction:
        return _rows


def _rows(page: Page) -> dict[str, list[Row]]:
    facts = PageFacts(page)
    rows: dict[str, list[Row]] = {
        STRUCTURED_DATA.name: [item | {"produced_by": item["syntax"]} for item in facts.items()],
        REJECTIONS.name: [fault._asdict() for fault in dict.fromkeys(facts.faults)],
    }
    for entity in facts.entities():
        own = rows.setdefault(TABLE_OF_TYPE[entity.pop("type")].name, [])
        used = {source for said in entity["sources"].values() for source in said.split("+")}
        own.append(entity | {"position": len(own), "produced_by": "+".join(sorted(used))})
    if not any(rows.values()):
        raise Rejected("no_facts", "it declares no item, and shows no product or recipe")
    return rows
