"""The wrapper file and the examples file. Both are data: nothing in them is run."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from gleanery_schemas.settings import Settings

FORMAT = 1
MAX_SLOTS = 32
MAX_SLOT_LENGTH = 2000
MAX_CLUES = 32
MAX_EXTRACTORS = 32
MAX_FIELDS = 500

FieldName = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]
ValueType = Literal["text", "integer", "decimal", "money", "date", "url"]
DateOrder = Literal["DMY", "MDY", "YMD"]
Role = Literal["page", "heading", "item"]
Take = Literal["element", "lines", "line", "text", "tail", "attribute"]
Probe = Literal[
    "mark",
    "class",
    "within",
    "path",
    "nth",
    "last",
    "after",
    "prefix",
    "suffix",
    "inside",
    "label",
    "lead",
    "next",
    "heading",
    "column",
    "link",
    "bold",
    "starts",
    "shape",
]


class Delimiter(Settings):
    """A node of a delimiters tree: a class of tokens."""

    name: str
    """What slots call it; unique in the tree."""
    pattern: Annotated[str, Field(max_length=2000)] = ""
    """A regular expression, without anchors, look-around or back-references."""
    children: list["Delimiter"] = Field(default=[])
    """Narrower classes, which share no token."""


class Delimiters(Settings):
    """A delimiters tree. Its root, which matches any text, is implied."""

    format: int = FORMAT
    name: str = "custom"
    extends: str | None = None
    """A shipped tree to start from. A node named like one of its nodes gives that node more children."""
    nodes: list[Delimiter] = Field(default=[])
    """The children of the root: they cut the text into tokens."""
    skip: list[str] = Field(default=[])
    """Classes that slots pass over, such as blanks."""
    breaks: list[str] = Field(default=[])
    """Classes that a value does not hold, unless an example does."""


class Slot(Settings):
    """Matches one token: by its text, or by its class."""

    text: Annotated[str, Field(max_length=MAX_SLOT_LENGTH)] | None = None
    node: str | None = None
    optional: bool = False
    repeated: bool = False

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if (self.text is None) == (self.node is None) or self.text == "":
            raise ValueError("a slot has either `text` or `node`")
        return self


Slots = Annotated[tuple[Slot, ...], Field(max_length=MAX_SLOTS)]


class Cut(Settings):
    """Takes the part of a text between `prefix` and `suffix`. An empty side is the text's edge."""

    prefix: Slots = ()
    data: Slots = ()
    """If given, the part is the first run of such tokens, and an empty side asks for nothing."""
    suffix: Slots = ()
    last: bool = False
    """Whether the last match counts, and not the first."""
    lenient: bool = False
    """Whether a side that is not found is the text's edge."""
    loose: bool = False
    """Whether the sides match in any case, and a comma before the suffix belongs to it."""
    separator: Annotated[str, Field(min_length=1, max_length=10)] | None = None
    """Splits the part into several values."""

    @model_validator(mode="after")
    def _plain_slots(self) -> Self:
        classes = ("start", "end", "word", "number", "mark", "divider", "run")
        for slot in (*self.prefix, *self.data, *self.suffix):
            if slot.node not in (None, *classes) or slot.repeated:
                raise ValueError(
                    f"the slots of a cut do not repeat, and their classes are {', '.join(classes)}"
                )
        return self


SCHEMA_TERM = Cut(prefix=(Slot(text="org"), Slot(text="/")), lenient=True)
"""Takes `InStock` from `https://schema.org/InStock`."""


class Clue(Settings):
    """One thing that is true of a value's place."""

    probe: Probe
    at: Annotated[int, Field(ge=0, le=12)] = 0
    """How many elements up; for `path`, `prefix` and `suffix`, how many tags."""
    value: str
    negated: bool = False


class _Extractor(Settings):
    first: bool = False
    """Keep only the page's first match."""
    fallback: bool = False
    """Used only on pages where the extractors before it find nothing."""


class MarkupExtractor(_Extractor):
    """Finds values in HTML by their place."""

    kind: Literal["markup"]
    tag: str
    take: Take = "element"
    attribute: str | None = None
    spaced: bool = False
    """Whether inline tags part words."""
    where: Annotated[tuple[Clue, ...], Field(max_length=MAX_CLUES)] = ()
    cut: Cut | None = None

    @model_validator(mode="after")
    def _names_its_attribute(self) -> Self:
        if (self.take == "attribute") != bool(self.attribute):
            raise ValueError('`attribute` goes with "take": "attribute"')
        return self


class LinkedDataExtractor(_Extractor):
    """Finds values in the page's JSON-LD."""

    kind: Literal["json-ld"]
    path: str
    """Such as `Product.name` or `Product.offers.price`: a type, then keys."""
    cut: Cut | None = None


class JsonPlace(Settings):
    """A place in a JSON document, or in the state that a page embeds."""

    script: str | None = None
    """In HTML: the script's id, or the variable or function that is given the JSON."""
    path: Annotated[str, Field(max_length=2000)]
    """A JSONPath, such as `$.items[*].price`."""


class JsonExtractor(_Extractor, JsonPlace):
    """Finds values in JSON by a path."""

    kind: Literal["json"]
    cut: Cut | None = None


class CssExtractor(_Extractor):
    """Finds values in HTML by a CSS selector."""

    kind: Literal["css"]
    selector: Annotated[str, Field(max_length=2000)]
    """It takes the elements' text, or with `::attr(name)` at its end an attribute."""


class TokenExtractor(_Extractor):
    """A Prefix-Data-Suffix extractor over the tokens of the wrapper's delimiters tree."""

    kind: Literal["tokens"]
    prefix: Annotated[Slots, Field(min_length=1)]
    suffix: Annotated[Slots, Field(min_length=1)]
    breaks: tuple[str, ...] = ()
    """Classes of token that the data may not hold."""


Extractor = Annotated[
    MarkupExtractor | LinkedDataExtractor | JsonExtractor | CssExtractor | TokenExtractor,
    Field(discriminator="kind"),
]


class Profile(Settings):
    """What a field looked like on the pages that it was learned from."""

    pages: int = 0
    fill_rate: float = 0
    """The share of those pages with a value."""
    values_per_page: float = 0
    """The mean, over pages with a value."""
    length: float = 0
    """The median, in characters."""
    types: dict[ValueType, float] = Field(default={})
    """The share of values that look like each type."""
    shapes: dict[str, float] = Field(default={})
    """The share of values of each shape, the commonest first."""
    values: list[str] = Field(default=[])
    """Some of the values."""
    labels: list[str] = Field(default=[])
    """Texts that stood before values, or above them."""
    marks: list[str] = Field(default=[])
    """Tags, classes and other names on and around the values."""
    paths: list[str] = Field(default=[])
    """Where JSON-LD held the same values."""


class FieldHint(Settings):
    """What a user may state of a field, in place of what would be inferred."""

    type: ValueType | None = None
    many: bool | None = None
    """Whether a page has several values of it."""
    role: Role | None = None
    css: Annotated[str, Field(min_length=1, max_length=2000)] | None = None
    """A CSS selector that is its rule, so that it needs no example."""
    path: Annotated[str, Field(min_length=1, max_length=2000)] | None = None
    """The same for JSON: `$.items[*].price`, or for JSON-LD `Product.offers.price`."""

    @property
    def is_rule(self) -> bool:
        return bool(self.css or self.path)

    @model_validator(mode="after")
    def _one_rule(self) -> Self:
        if self.css and self.path:
            raise ValueError("give either `css` or `path`")
        return self


class WrapperField(Settings):
    type: ValueType = "text"
    role: Role = "page"
    """Whether a value belongs to all records of its `page`, those under its `heading`, or one `item`."""
    repeats: bool = False
    """Whether a record holds a list of values."""
    date_order: DateOrder | None = None
    """How the site writes dates, where its values showed it. Otherwise the locale decides."""
    confidence: Annotated[float, Field(ge=0, le=1)] = 0
    """Under 0.5 if the field has a problem or a warning. It is no probability."""
    problem: str | None = None
    """Why the field has no extractor, or which examples it misses."""
    warnings: list[str] = Field(default=[])
    """Why its rule may be wrong, as the pages that it was checked on showed."""
    extractors: list[Extractor] = Field(default=[], max_length=MAX_EXTRACTORS)
    profile: Profile = Profile()


class Layout(Settings):
    """How values become records."""

    order: list[str] = Field(default=[])
    """The fields of an item, as they follow each other on the page."""
    key: str | None = None
    """Where each item has an element of its own: a field that each such element holds once."""
    items: JsonPlace | None = None
    """Where items are JSON: the path to each of them."""


class Place(Settings):
    """An example by its character offsets in the page's decoded text."""

    start: Annotated[int, Field(ge=0)]
    end: Annotated[int, Field(ge=0)]
    text: str | None = None
    """What stood there. If the page has changed since, this text is looked for."""


def _as_list(given: Any) -> Any:
    items = given if isinstance(given, list | tuple) else [given]
    texts = [str(item) if isinstance(item, int | float) else item for item in items if item is not None]
    return [item for item in texts if not isinstance(item, str) or item.strip()]


Given = dict[FieldName, Annotated[list[str | Place], BeforeValidator(_as_list)]]


class PageExamples(Settings):
    page: str
    """A path, relative to the examples file, or a URL."""
    values: Given = Field(default={})
    """For each field, one or more of its values on that page."""
    negatives: Given = Field(default={})
    """For each field, texts on that page that are not its values."""


class ExamplesFile(Settings):
    """What `gleanery learn` reads. The list of `examples` alone will do."""

    examples: list[PageExamples]
    fields: dict[FieldName, FieldHint] = Field(default={})
    locale: str | None = None
    """Such as `de-CH`: overrides what the pages declare."""


class WrapperFile(Settings):
    """What `gleanery learn` writes."""

    format: Annotated[int, Field(ge=1)]
    reads: Literal["html", "json", "text", "pdf"] = "html"
    """The sort of page that it is applied to."""
    served_as: Literal["text/html", "text/plain"] | None = None
    """The wrong media type that the site gives its JSON, if any."""
    locale: str | None = None
    """Overrides the locale that pages declare."""
    tree: str | Delimiters | None = None
    """The delimiters tree of `tokens` extractors: a shipped one by name, or written out."""
    fields: Annotated[dict[FieldName, WrapperField], Field(min_length=1, max_length=MAX_FIELDS)]
    layout: Layout = Layout()
    examples: list[PageExamples] = Field(default=[])

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        for name in (*self.layout.order, self.layout.key):
            if name is not None and name not in self.fields:
                raise ValueError(f"`layout` names {name!r}, which is not a field")
        if self.tree is None and any(e.kind == "tokens" for f in self.fields.values() for e in f.extractors):
            raise ValueError("a `tokens` extractor needs `tree`")
        return self
