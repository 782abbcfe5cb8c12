"""The tables of the facts stage."""

import pyarrow as pa

from gleanery_schemas.table import DECIMAL, PAGE_KEYS, PRODUCED_BY, STRINGS, TIMESTAMP, Column, Table

NO_FACTS, BROKEN, OVER_LIMIT = "no_facts", "broken_json_ld", "markup_over_limit"
"""The reasons that the stage gives for a page that it has read."""

_TEXT = pa.string()
_POSITION = Column("position", pa.int32(), "Its place among the page's rows of this table, from 0.")
_IS_MAIN = Column(
    "is_main", pa.bool_(), "Whether the page is about it. A list or an article has no such row."
)
_SOURCES = Column(
    "sources",
    pa.map_(_TEXT, _TEXT),
    "For each column with a value: `json-ld`, `microdata`, `rdfa`, `opengraph`, `state` or `page`. Sources "
    "that agree follow it, as in `json-ld+page`.",
)
_IMAGE = Column("image", _TEXT, "The URL of its first image.")
_LINK = Column("link", _TEXT, "The URL that the markup gives for it.")
_CURRENCY = Column("currency", _TEXT, "The ISO 4217 code of `price`.")
_DESCRIPTION = Column("description", _TEXT, "Its description, as plain text.")
_VARIANT = pa.struct(
    [
        ("name", _TEXT),
        ("sku", _TEXT),
        ("gtin", _TEXT),
        ("price", DECIMAL),
        ("currency", _TEXT),
        ("availability", _TEXT),
    ]
)


def _typed(name: str, description: str, *columns: Column) -> Table:
    return Table(name, description, (*PAGE_KEYS, _POSITION, _IS_MAIN, *columns, _SOURCES, PRODUCED_BY))


PRODUCTS = _typed(
    "products",
    "A product that a page declares or shows.",
    Column("name", _TEXT, "Its name."),
    Column("price", DECIMAL, "What it costs now. Of several variants: the one shown, else the cheapest."),
    Column("regular_price", DECIMAL, "The higher price that is struck through or given as the usual one."),
    _CURRENCY,
    Column("availability", _TEXT, "`InStock` if it can be ordered, also in advance, or else `OutOfStock`."),
    Column("sku", _TEXT, "The shop's code for it."),
    Column("gtin", _TEXT, "Its GTIN, EAN, UPC or ISBN-13, if the check digit is right."),
    Column("brand", _TEXT, "Its brand or maker."),
    _IMAGE,
    _LINK._replace(description="For a product that is not the main one, the URL that the markup gives."),
    Column(
        "variants",
        pa.list_(_VARIANT),
        "Its sizes, colours or other offers, each with `name`, `sku`, `gtin`, `price`, `currency` and "
        "`availability`.",
    ),
)

RECIPES = _typed(
    "recipes",
    "A recipe that a page declares or shows.",
    Column("name", _TEXT, "Its name."),
    Column("author", _TEXT, "Its authors, with commas between them."),
    Column("ingredients", STRINGS, "A line for each ingredient, with its amount."),
    Column("instructions", STRINGS, "Its steps, in order."),
    Column("total_minutes", pa.int32(), "The total time; failing that, preparation and cooking together."),
    Column("yields", pa.int32(), "The number of servings or pieces; of a range, the upper end."),
    _IMAGE,
)

JOB_POSTINGS = _typed(
    "job_postings",
    "A job that a page's markup declares.",
    Column("title", _TEXT, "The job's title."),
    Column("organization", _TEXT, "Who hires."),
    Column("identifier", _TEXT, "The employer's code for the job."),
    Column("locations", STRINGS, "The address of each place of work."),
    Column("is_remote", pa.bool_(), "True if the job is declared as remote, and else null."),
    Column("employment_types", STRINGS, "In upper case, such as `FULL_TIME` or `CONTRACTOR`."),
    Column("date_posted", pa.date32(), "The day on which it was posted."),
    Column("valid_through", pa.date32(), "The last day on which it is open."),
    Column("salary_min", DECIMAL, "The lowest base salary, or the only one."),
    Column("salary_max", DECIMAL, "The highest base salary, or the only one."),
    Column("salary_currency", _TEXT, "The ISO 4217 code of the salary."),
    Column("salary_period", _TEXT, "What the salary is paid for, such as `HOUR`, `MONTH` or `YEAR`."),
    _DESCRIPTION,
    _LINK,
)

EVENTS = _typed(
    "events",
    "An event that a page's markup declares.",
    Column("name", _TEXT, "Its name."),
    Column("start_date", pa.date32(), "The day on which it starts, as the page gives it."),
    Column("start_time", _TEXT, "The local time of day, on the 24-hour clock, such as `19:30`."),
    Column("starts_at", TIMESTAMP, "When it starts; null unless the page gives the offset from UTC."),
    Column("end_date", pa.date32(), "The day on which it ends."),
    Column("ends_at", TIMESTAMP, "When it ends; null unless the page gives the offset from UTC."),
    Column("status", _TEXT, "Such as `EventScheduled` or `EventCancelled`."),
    Column("venue", _TEXT, "The name of the place."),
    Column("address", _TEXT, "The address of the place."),
    Column("is_online", pa.bool_(), "Whether it can be attended online."),
    Column("performers", STRINGS, "Who performs."),
    Column("organizer", _TEXT, "Who organizes it."),
    Column("price", DECIMAL, "The cheapest ticket that can be had; 0 for a free one."),
    _CURRENCY,
    Column("availability", _TEXT, "`InStock` if any ticket can be had, or else `OutOfStock`."),
    _DESCRIPTION,
    _LINK,
)

STRUCTURED_DATA = Table(
    "structured_data",
    "An item of a page's JSON-LD, microdata, RDFa or Open Graph. Each member of a `@graph` is one.",
    (
        *PAGE_KEYS,
        _POSITION,
        Column("syntax", _TEXT, "`json-ld`, `microdata`, `rdfa` or `opengraph`."),
        Column("type", _TEXT, "Its first type without the vocabulary, such as `Product`; or `og:type`."),
        Column("data", _TEXT, "The item as JSON, with the items inside it, shaped as JSON-LD is."),
        PRODUCED_BY,
    ),
)

FACT_VALUES = Table(
    "fact_values",
    "A value of a page's main entity, or of each entity of a page that has none, as text. The gate and "
    "`changes` read it.",
    (
        *PAGE_KEYS,
        Column("field", _TEXT, "Its column; or `variant_price` or `variant_availability`."),
        Column("value", _TEXT, "The value; a list has a row for each of its values."),
        Column("key", _TEXT, "Null for the main entity. For others and for variants, what identifies them."),
        Column("produced_by", _TEXT, "The value's source."),
    ),
)

TABLE_OF_TYPE = {"Product": PRODUCTS, "Recipe": RECIPES, "JobPosting": JOB_POSTINGS, "Event": EVENTS}
"""The typed tables, by schema.org's name for what they hold."""
OWN_COLUMNS = {
    table.name: [column.name for column in table.columns[len(PAGE_KEYS) + 2 : -2]]
    for table in TABLE_OF_TYPE.values()
}
"""The columns of each that hold what a page says."""
