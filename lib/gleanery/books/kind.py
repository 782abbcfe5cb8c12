"""Whether a file is a book, as opposed to a paper, slides, a form or a leaflet."""

import math
from collections.abc import Iterator
from statistics import median

from gleanery.books.candidates import Proposal
from gleanery.books.file import BookFile
from gleanery.books.roles import Roles
from gleanery.books.rules import Rules


def kind_proposals(
    file: BookFile, roles: Roles, has_title_page: bool, has_isbn: bool, rules: Rules
) -> Iterator[Proposal]:
    """Proposes that the file is a book, and that it is none. Manuals, reports and theses count as books."""
    written = [sheet for sheet in file.front if sheet.lines] or [file.front[0]]
    starts_dense = written[0].words > 150 and written[0].number == 1
    has_own_imprint = any(sheet is not written[0] for sheet in roles.imprints)
    cues = rules["paper"].count(written[0].text) if written[0].words > 60 else 0
    opening = (line for sheet in written[:3] for line in sheet.lines)
    book = {
        "isbn": has_isbn and (has_own_imprint or not starts_dense),
        "contents": roles.contents is not None,
        "copyright_page": has_own_imprint,
        "title_page": has_title_page,
        "length": min(math.log2(file.page_count / 20), 3) / 2,
    }
    other = {
        "slides": not has_isbn and _is_slides(file),
        "paper": min(cues, 4) / 2,
        "abstract": any(line.text.rstrip(".:") in rules["paper"] for line in opening),
        "dense_start": starts_dense,
    }
    for value, signs in (("true", book), ("false", other)):
        rule = next((name for name in signs if signs[name] > 0), "length")
        yield Proposal("is_book", value, None, rule, {**signs, value: 1})


def _is_slides(file: BookFile) -> bool:
    """Tells whether the pages are wide, with type that is large for the page."""
    wide = [sheet for sheet in file.front if sheet.width > 1.2 * sheet.height > 0]
    sizes = [line.size / sheet.height for sheet in wide for line in sheet.lines]
    is_wide = bool(sizes) and len(wide) >= 0.8 * len(file.front)
    return is_wide and (median(sizes) > 0.025 or median(sheet.words for sheet in wide) < 60)
