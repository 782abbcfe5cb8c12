"""The `topic` section of a harvest file."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from gleanery_schemas.settings import Location, Locations, OneOrMany, Settings

Words = Annotated[list[Annotated[str, Field(min_length=1, coerce_numbers_to_str=True)]], OneOrMany]


class TopicSettings(Settings):
    """What makes a page relevant. Where several ways are given, a page is relevant by any of them."""

    relevant: Locations = Field(default_factory=list)
    """Example pages on the topic: files, folders, archives or URLs."""
    irrelevant: Locations = Field(default_factory=list)
    """Example pages off the topic. Optional, and they sharpen it a good deal."""
    keywords: Words = Field(default_factory=list)
    """Words and phrases that relevant pages use."""
    senses: Words = Field(default_factory=list)
    """WordNet sense keys, as `gleanery senses WORD` lists them."""
    searches: bool = False
    """Whether what `gleanery search` found nothing for becomes part of the topic, from the next crawl on."""
    model: Location | None = None
    """A file that `gleanery topic train` wrote."""
    labels: Words = Field(default_factory=list)
    """The labels of `model` that make a page relevant. By default `relevant` if it has it, else all."""
    classifier: Literal["svm", "naive-bayes", "random-forest", "linear-regression", "logistic-regression"] = (
        "svm"
    )
    """What learns from relevant and irrelevant examples."""
    threshold: float = Field(0.5, ge=0, le=1)
    """The score from which a page is relevant."""

    @model_validator(mode="after")
    def _says_what_is_relevant(self) -> Self:
        if self.irrelevant and not self.relevant:
            raise ValueError("`irrelevant` examples need `relevant` ones beside them")
        if not (self.relevant or self.keywords or self.senses or self.model):
            raise ValueError("a topic needs `relevant`, `keywords`, `senses` or `model`")
        if self.labels and not self.model:
            raise ValueError("`labels` chooses among the labels of a `model`, and none is given")
        return self

    @property
    def example_urls(self) -> list[str]:
        places = dict.fromkeys([*self.relevant, *self.irrelevant])
        return [place for place in places if place.lower().startswith(("http://", "https://"))]
