"""Which of the ISBNs and DOIs that a book prints are its own."""

import re
from collections.abc import Collection, Iterator

from gleanery.books.candidates import Proposal
from gleanery.books.file import BookFile, Sheet
from gleanery.books.isbn import Printed, printed_isbns, to_isbn13
from gleanery.books.roles import COPYRIGHT, Roles
from gleanery.books.rules import Rules

# Extraction puts spaces into a DOI, beside its dots and hyphens, and a line's end breaks it.
_DOI = re.compile(r"\b10\.\d{4,9}/\s?[^\s\"<>#?]+(?:(?:(?<=[-/])\n| (?=[.-]\d))[^\s\"<>#?]+)*")
# The prefix, group and publisher of an ISBN take at least this many digits.
_PUBLISHER_DIGITS = 7


def own_isbns(file: BookFile, roles: Roles, rules: Rules) -> list[tuple[Proposal, str | None]]:
    """Gives the book's own ISBNs, each with its format, in the order in which they are printed."""
    found: dict[str, tuple[Proposal, str | None]] = {}

    def add(number: str, format: str | None, page: int | None, rule: str, is_labelled: bool = False) -> None:
        first, known = found.get(number, (Proposal("isbns", number, page, rule, {"cued": is_labelled}), None))
        found[number] = (first, known or format)

    back = {sheet.number for sheet in file.back}
    covers = [sheet for sheet in file.back[-2:] if sheet not in roles.adverts]
    for sheet in {sheet.number: sheet for sheet in (*roles.imprints, *roles.displays[:3], *covers)}.values():
        isbns = [isbn for isbn in printed_isbns(sheet, rules) if not _is_of_another_book(isbn, sheet, rules)]
        is_imprint = sheet in roles.imprints
        is_list = len({isbn.number for isbn in isbns}) > 2 or rules["citing"].count(sheet.text) > 1
        if is_list and not is_imprint:
            continue
        if found and sheet.number in back and not _adds_to(found, isbns, is_cover=sheet in covers):
            continue
        rule = "cover" if not is_imprint else "colophon" if sheet.number in back else "copyright_page"
        for isbn in isbns:
            add(isbn.number, isbn.format, sheet.number, rule, isbn.is_labelled)
    if not found:
        for text in (*file.xmp.get("isbn", ()), *file.xmp.get("identifier", ())):
            if re.fullmatch(r"(?:urn:)?(?:isbn:? ?)?[\dX -]+", text, re.I) and (number := to_isbn13(text)):
                add(number, None, None, "xmp")
    return list(found.values())


def doi_proposals(file: BookFile, roles: Roles, rules: Rules) -> Iterator[Proposal]:
    for sheet in (*roles.imprints, *roles.displays[:3]):
        for found in _DOI.finditer(sheet.text):
            before = sheet.text[max(found.start() - 120, 0) : found.start()]
            if not rules["original"].search(before):
                label = re.search(r"(?:^|\n)(?:DOI:? ?)?(?:https?://(?:dx\.)?doi\.org/)?$", before, re.I)
                yield Proposal("doi", _trimmed(found[0]), sheet.number, "printed_doi", {"cued": bool(label)})
    for text in (*file.xmp.get("doi", ()), *file.xmp.get("identifier", ())):
        if declared := _DOI.search(text):
            yield Proposal("doi", _trimmed(declared[0]), None, "xmp")


def _adds_to(known: Collection[str], isbns: list[Printed], is_cover: bool) -> bool:
    """A last page is believed if it repeats a known ISBN, or is a cover with one more of that publisher."""
    numbers = {isbn.number for isbn in isbns}
    prefixes = {number[:_PUBLISHER_DIGITS] for number in known}
    is_sibling = is_cover and len(numbers) == 1 and isbns[0].number[:_PUBLISHER_DIGITS] in prefixes
    return is_sibling or not numbers.isdisjoint(known)


def _trimmed(doi: str) -> str:
    doi = "".join(doi.split()).rstrip(".,;")
    return doi if doi.count("(") == doi.count(")") else doi.rstrip(")")


def _is_of_another_book(isbn: Printed, sheet: Sheet, rules: Rules) -> bool:
    """Looks back to the start of its sentence or its block for a note on another edition or book."""
    earlier = [line.text for line in sheet.lines[max(isbn.line - 4, 0) : isbn.line]]
    text = sheet.lines[isbn.line].text
    if any(rules["earlier_record"].search(line.text) for line in sheet.lines[: isbn.line]):
        return True
    printed = printed_isbns(sheet, rules)
    if rules["other_isbn"].search(text) and sum(one.line == isbn.line for one in printed) == 1:
        return True
    context, starts_line = text[: isbn.column], len(text[: isbn.column].split()) < 3
    for distance, above in enumerate(reversed(earlier)):
        if sheet.lines[isbn.line - distance].after_gap or rules.this_edition(above):
            break
        numbers = (one.number for one in printed if one.line == isbn.line - distance - 1)
        is_other_house = not all(number.startswith(isbn.number[:_PUBLISHER_DIGITS]) for number in numbers)
        if is_other_house:
            break
        ends_sentence = above.endswith(".") and not re.search(r"\b(?:\w|Inc|Ltd|Co)\.$", above)
        if starts_line and (ends_sentence or COPYRIGHT.search(above)) and not rules["original"].search(above):
            break
        context = f"{above} {context}"
    is_advertised = any(rules["adverts"].match(line) for line in (*earlier, text) if line[:20] in context)
    if not (is_advertised or rules["original"].search(context)):
        return False
    # A book that prints one ISBN on a line of its own means its own, whatever stands above.
    prefixes = {one.number[:_PUBLISHER_DIGITS] for one in printed}
    is_alone = len({one.number for one in printed}) == 1
    return not starts_line or len(prefixes) > 1 or (is_advertised and not is_alone)
