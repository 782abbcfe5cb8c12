import re

import pytest

from support import contents, gleanery


@pytest.fixture(scope="session")
def replayed(demo):
    """The demo's harvest, reading its crawl's archives, and the rows that the local engine makes of it."""
    archives = f"archives: {demo.parent}/lake/archive\nlinks: true\n"
    archives += "steps: {function: 'word-counts/words.py:count_words', reads: articles, table: words}\n"
    harvest = demo.with_name("replayed.yaml")
    harvest.write_text(re.sub(r"crawl:\n( .*\n)+", lambda _: archives, demo.read_text()))
    gleanery("run", harvest, "--date", "2025-01-01", "--lake", demo.with_name("replayed"))
    rows = contents(demo.with_name("replayed"))
    assert all(
        rows[table] for table in ("articles", "records_products", "books", "senses", "links", "step_words")
    )
    return harvest, rows
