"""The sense index."""

import pyarrow as pa

from gleanery_schemas.table import PAGE_KEYS, PRODUCED_BY, Column, Table

SENSES = Table(
    "senses",
    "A word of an article. Its keywords have the sense in which it uses them. Files are sorted by `lemma`.",
    (
        *PAGE_KEYS,
        Column("lemma", pa.string(), "The keyword in lower case; a noun of WordNet in its base form."),
        Column(
            "sense",
            pa.string(),
            "Its WordNet 3.0 sense key; null where WordNet lacks the word, the page is not in English, or "
            "the word is no keyword (`produced_by` is then `word`).",
        ),
        Column("synset", pa.string(), "What synonyms share: WordNet's offset, such as `01772222-n`."),
        Column("weight", pa.float64(), "How much the page is about the keyword, from 0 to 1."),
        Column("confidence", pa.float64(), "How sure the choice of sense is, from 0 to 1; null with none."),
        Column("mentions", pa.int32(), "How often title and text use the keyword."),
        PRODUCED_BY,
    ),
)
