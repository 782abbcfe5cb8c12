"""What the file says of itself in Info and XMP. It is often a file name, or whoever ran the software."""

import re
from collections.abc import Iterator

from gleanery.books.candidates import Candidate
from gleanery.books.cues import fold
from gleanery.books.file import BookFile
from gleanery.books.names import AUTHORS, OTHERS, POSSIBLE, Names
from gleanery.books.titles import split_title

_NO_TITLE = re.compile(
    r"\.(?:docx?|odt|rtf|pdf|dvi|tex|ps|indd|indb|qx[dp]|pmd|p65|fm|book|pages|txt"
    r"|html?|xml|pptx?|cdr|ai|key|md)$"
    r"|^(?:microsoft (?:word|powerpoint|excel)|powerpoint|layout \d|untitled|unbenannt"
    r"|sans (?:titre|nom)|sin título)"
    r"|^(?:document|dokument|documento|book|slide|presentation|title|main|thesis|cover|print|none|unknown)"
    r" ?\d*$"
    r"|^\S*[_\\]\S*$|^[\d\W]+$|\d{7}|^[A-Za-z]:\\|^/|^https?:|_.*_",
    re.I,
)


def embedded_candidates(file: BookFile, names: Names, printed: str) -> Iterator[Candidate]:
    """Yields what Info and XMP say. A value counts for more if it is in `printed`, the first pages' text."""
    sources = (
        ("info", [file.info.get("Title", "")], [file.info.get("Author", "")]),
        ("xmp", file.xmp.get("title", [])[:1], file.xmp.get("creator", [])),
    )
    # One program writes both, so XMP is heard only where Info is silent.
    heard = set()
    for rule, titles, creators in sources:
        for title in titles:
            is_title = fold(title) and not _NO_TITLE.search(title) and title not in names.rules["headings"]
            if is_title and "title" not in heard:
                heard.add("title")
                is_printed = fold(split_title(title)[0]) in printed
                confidence = 0.6 if is_printed else 0.45 if " " in title or not printed else 0.2
                yield Candidate("title", title, confidence, None, rule)
        said = "; ".join(filter(None, creators))
        byline = names.byline(said)
        people = names.read(byline.rest if byline else said)
        if people.likelihood >= POSSIBLE and not (byline and byline.role == OTHERS) and AUTHORS not in heard:
            heard.add(AUTHORS)
            is_printed = all(fold(name.split()[-1]) in printed for name in people.names)
            confidence = 0.5 if is_printed else 0.42 if "title" in heard else 0.25
            yield Candidate(
                byline.role if byline else AUTHORS, "\n".join(people.names), confidence, None, rule
            )
    for publisher in file.xmp.get("publisher", [])[:1]:
        yield Candidate("publisher", publisher, 0.5 if fold(publisher) in printed else 0.3, None, "xmp")
