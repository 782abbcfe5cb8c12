"""Rewrites the packaged model: PYTHONPATH=tests:tests/benchmarks python -m tools.fit_books DATA/books"""

import sys
from pathlib import Path

from gleanery import books
from tools.fit_books.examples import composed, labelled, with_copies
from tools.fit_books.fitting import fit_packaged

real = [
    one
    for book in labelled(Path(sys.argv[1])).values()
    for copy in with_copies(book)
    for one in copy.answered()
]
model = fit_packaged(real, [one for style in composed() for one in style.answered()])
Path(books.__file__).with_name("model.json").write_text(model.dumps(), "utf-8")
