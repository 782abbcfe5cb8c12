"""What the file says of itself in Info and XMP. It is often a file name, or whoever ran the software."""

import re
from collections.abc import Iterator

from gleanery.books.candidates import Proposal
from gleanery.books.cues import fold
from gleanery.books.file import BookFile
from gleanery.books.names import OTHERS, POSSIBLE, Names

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


def embedded_proposals(file: BookFile, names: Names) -> Iterator[Proposal]:
    """Yields what Info says, and what XMP says where Info is silent, since one program writes both."""
    titles = {"info": file.info.get("Title", ""), "xmp": "".join(file.xmp.get("title", [])[:1])}
    for rule, title in titles.items():
        if fold(title) and not _NO_TITLE.search(title) and title not in names.rules["headings"]:
            yield Proposal("title", title, None, rule)
            break
    creators = {"info": file.info.get("Author", ""), "xmp": "; ".join(file.xmp.get("creator", []))}
    for rule, said in creators.items():
        role, people = names.credited(re.split(r"(?<=\w{4})\. ", said)[0])
        if people.likelihood >= POSSIBLE and role != OTHERS:
            yield Proposal(role, "\n".join(people.names), None, rule)
            break
    for publisher in file.xmp.get("publisher", [])[:1]:
        yield Proposal("publisher", publisher, None, "xmp")
