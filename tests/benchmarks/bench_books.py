"""Accuracy and speed of reading books: bench_books.py DATA [--verbose]

The fields are cross-validated by publisher. `--verbose` lists the misses, except of the books set aside.
"""

import io
import json
import logging
import re
import sys
import time
import tracemalloc
from collections import Counter
from pathlib import Path
from statistics import median

import pypdf
import pypdfium2
from score_books import load, plain, score

from gleanery import read_book
from gleanery.books.file import pages_to_read

sys.path[:0] = map(str, Path(__file__).parents[1:3])

from folds_books import confidence_figures, cross_validated, proposed, set_aside  # noqa: E402

from tools.fit_books.examples import composed, labelled, with_copies  # noqa: E402

FIGURES = (
    *(
        "books",
        "overall",
        "title",
        "subtitle",
        "people_f1",
        "publisher",
        "publisher_stated",
        "year",
        "year_stated",
    ),
    *("isbn_f1", "isbn_format", "is_book"),
)
STEADY_OFFSET = (
    *("forests-and-food", "an-archive", "gender-based-violence", "recht-umkaempft", "transparence-a-geneve"),
)
NUMBERING = re.compile(r"^\W*(?:(?:chapter|kapitel|chapitre)\s+)?(?:\d+(?:\.\d+)*|[IVX]+(?=\.))\W+", re.I)


def as_text(book):
    texts = {page["page"]: page["text"] for page in book["pages"]}
    return "\f".join(texts.get(number, "") for number in range(1, max(texts) + 1)).encode()


def parts(golds):
    """Every third text, by name, was held out when the rules for contents were tuned."""
    held_out = sorted(golds)[2::3]
    return {
        "all": golds,
        "tuning": {name: gold for name, gold in golds.items() if name not in held_out},
        "held out": {name: golds[name] for name in held_out},
    }


def report_fields(folder, golds, texts, verbose):
    examples = labelled(folder)
    answered = {
        name: [a for copy in with_copies(one) for a in copy.answered()] for name, one in examples.items()
    }
    books = cross_validated(examples, answered, [one for style in composed() for one in style.answered()])
    found, aside = {name: book.as_dict() for name, book in books.items()}, set_aside(golds)
    for part, some in {
        "PDF, all": golds,
        "PDF, studied": {name: gold for name, gold in golds.items() if name not in aside},
        "PDF, set aside": {name: golds[name] for name in aside},
        "text": texts,
    }.items():
        figures = score(some, found, verbose and part in ("PDF, studied", "text"))
        print(f"{part}:", json.dumps({name: figures[name] for name in FIGURES}))
    originals = (one for name in golds if golds[name]["is_book"] for one in answered[name] if one.weight == 1)
    print("proposed:", json.dumps(proposed(originals)))
    print("confidence:", json.dumps(confidence_figures(golds, books)))


def report_chapters(golds, found, verbose):
    def key(title):
        return plain(NUMBERING.sub("", title))

    for part, books in parts(golds).items():
        count = Counter()
        for name, gold in books.items():
            is_steady = Path(name).stem in STEADY_OFFSET
            for chapter in gold["chapters"]:
                pages = [
                    one["page"]
                    for one in found[name]["contents"]
                    if key(one["title"]) == key(chapter["title"])
                ]
                is_placed = chapter["page"] in pages
                count.update(chapters=1, found=bool(pages))
                if is_steady:
                    count.update(steady=1, placed=is_placed)
                else:
                    count.update(other=1, wrong=not is_placed and any(pages))
                if verbose and part == "tuning" and not is_placed and (is_steady or any(pages) or not pages):
                    print(name, chapter, pages, file=sys.stderr)
        print(
            f"chapters, {part}: {count['found']} of {count['chapters']} titles found;",
            f"{count['placed']} of {count['steady']} on the right page where the offset is steady;",
            f"{count['wrong']} of {count['other']} on a wrong page elsewhere",
        )


def with_pypdf(data):
    pages = pypdf.PdfReader(io.BytesIO(data)).pages
    return [pages[number - 1].extract_text() for numbers in pages_to_read(len(pages)) for number in numbers]


def cpu_seconds(function, data):
    began = time.process_time()
    function(data)
    return time.process_time() - began


def report_speed(files):
    ours = [min(cpu_seconds(read_book, data) for _ in range(2)) for data in files]
    theirs = [cpu_seconds(with_pypdf, data) for data in files]
    ratio = median(one / other for one, other in zip(ours, theirs, strict=True))
    print(
        f"CPU of the median book: {1000 * median(ours):.0f} ms (the slowest: {1000 * max(ours):.0f} ms);",
        f"pypdf reads the same pages in {1000 * median(theirs):.0f} ms; median ratio {ratio:.2f}",
    )


def report_growth(data):
    """The same first and last pages with more and more between them, and without the outline."""
    source = pypdfium2.PdfDocument(data)
    front, back = ([number - 1 for number in numbers] for numbers in pages_to_read(len(source)))
    for copies in (100, 1000, 3000):
        longer, file = pypdfium2.PdfDocument.new(), io.BytesIO()
        longer.import_pages(source, front + back[:1] * copies + back)
        longer.save(file)
        padded = file.getvalue()
        seconds = min(cpu_seconds(read_book, padded) for _ in range(2))
        tracemalloc.start()
        read_book(padded)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"{len(longer)} pages: {1000 * seconds:.0f} ms, {peak / 1e6:.1f} MB of Python objects")


def main(folder, verbose):
    logging.getLogger("pypdf").setLevel(logging.ERROR)
    golds = load(str(folder / "gold.jsonl"))
    files = {name: (folder / "pdf" / name).read_bytes() for name in golds}
    texts = load(str(folder / "text.jsonl.gz"))
    found = {name: read_book(as_text(book)).as_dict() for name, book in texts.items()}
    report_fields(folder, golds, texts, verbose)
    report_chapters(texts, found, verbose)
    report_speed([data for name, data in files.items() if golds[name]["is_book"]][::3])
    report_growth(files["think-python.pdf"])


if __name__ == "__main__":
    main(Path(sys.argv[1]) / "books", "--verbose" in sys.argv)
