"""Whether a file is a book, as opposed to a paper, slides, a form or a leaflet."""

import math
from statistics import median

from gleanery.books.candidates import Candidate
from gleanery.books.file import BookFile, Sheet
from gleanery.books.roles import Roles
from gleanery.books.rules import Rules


def judge_kind(
    file: BookFile, roles: Roles, title_page: Sheet | None, has_isbn: bool, rules: Rules
) -> Candidate:
    """Decides whether the file is a book. Manuals, reports, theses and proceedings count as books."""
    first = next((sheet for sheet in file.front if sheet.lines), file.front[0])
    starts_dense = first.words > 150 and first.number == 1
    paper_cues = rules["paper"].count(first.text) if first.words > 100 and first.number == 1 else 0
    has_own_imprint = any(sheet is not first for sheet in roles.imprints)
    signs = {
        "length": min(1.3 * math.log2(file.page_count / 20), 3.5),
        "title_page": 1.5 * (title_page is not None and title_page.words < 150),
        "copyright_page": 1.5 * has_own_imprint,
        "contents": 2 * (roles.contents is not None),
        "isbn": 3 * (has_isbn and (has_own_imprint or not starts_dense)),
        "paper": -1.2 * min(paper_cues, 3) - starts_dense,
        "slides": -9 * (not has_isbn and _is_slides(file)),
    }
    total = sum(signs.values()) - 0.3
    reason = (max if total > 0 else min)(signs, key=lambda sign: signs[sign])
    return Candidate("is_book", str(total > 0).lower(), 1 / (1 + math.exp(-abs(total))), None, reason)


def _is_slides(file: BookFile) -> bool:
    """Tells whether the pages are wide, with type that is large for the page."""
    wide = [sheet for sheet in file.front if sheet.width > 1.2 * sheet.height > 0]
    sizes = [line.size / sheet.height for sheet in wide for line in sheet.lines]
    if len(wide) < 0.8 * len(file.front) or not sizes:
        return False
    return median(sizes) > 0.025 or median(sheet.words for sheet in wide) < 60
