"""The sense index."""

import pyarrow as pa

from gleanery_schemas.table import PAGE_KEYS, PRODUCED_BY, Column, Table

SENSES = Table(
    "senses",
    "A keyword of an article, with the sense in which the article uses it. Files are sorted by `lemma`.",
    (
        *PAGE_KEYS,
        Column("lemma", pa.string(), "The keyword in lower case; a noun of WordNet in its base form."),
        Column(
            "sense",
            pa.string(),
            "Its WordNet 3.0 sense key; null where WordNet lacks the word or the page is not in English.",
        ),
        Column("synset", pa.string(), "What synonyms share: WordNet's offset, such as `01772222-n`."),
        Column("weight", pa.float64(), "How much the page is about the keyword, from 0 to 1."),
        Column("confidence", pa.float64(), "How sure the choice of sense is, from 0 to 1; null with none."),
        Column("mentions", pa.int32(), "How often title and text use the keyword."),
        PRODUCED_BY,
    ),
)
