"""Where a publisher's name starts and ends, and whether a name is a publisher's."""

import re

from gleanery.books.cues import flat, fold
from gleanery.books.rules import Rules

_END = re.compile(
    r"(?<=[A-Z]{3})\. (?=[A-Z][a-z])|[;:()\[\]|•·©]|\s[–—-]\s|\s(?:https?:|www\.)|\b\d{2,}"
    r"|(?<=[^\W\d]{4})(?<!\bAsoc)(?<!\bDept)(?<!\bUniv)(?<!\bInst)\.(?=\s|$)"
)
_ARTICLE = re.compile(r"^(?:(?:authority|order) of )?(?:the|la|le|les|l['’]|der|die|het|el|a|o) ?(?=[A-ZÉ])")
# Some PDFs put a space after a ligature: "Scientifi c".
_AFTER_LIGATURE = re.compile(r"(?<=[a-z]{2}fi) (?=[a-z])")
_LISTED = re.compile(r"[A-Z]\w+ (?:and|&) [A-Z]")
_WORD = re.compile(r"[^\s,]+|,")
_MAX_WORDS = 12


def publisher_in(text: str, rules: Rules) -> str | None:
    """The name that the text starts with, without the address, year or sentence that follows it."""
    text = _ARTICLE.sub("", text.strip(" ,:;-–©•").lstrip(". "))
    text = _AFTER_LIGATURE.sub("", text)
    if end := _END.search(text, 1):
        text = text[: end.start()]
    if end := rules["rights"].search(text):
        text = text[: end.start()]
    words = _WORD.findall(text)
    kept: list[str] = []
    for place, word in enumerate(words):
        following = " ".join(words[place + 1 : place + 6])
        if word == ",":
            continues = rules["companies"].match(following) or _LISTED.match(following)
            if not continues or rules["places"].match(following):
                break
        elif word.islower() and kept and not _belongs_to_name(word, kept, following, rules):
            break
        kept.append(word)
    links, forms = rules["small_words", "and"], rules["companies"]
    while kept and (kept[-1] == "," or (kept[-1] in links and kept[-1].islower() and kept[-1] not in forms)):
        kept.pop()
    name = _without_place(" ".join(kept).replace(" ,", ","), rules).removesuffix(".")
    if re.search(r"\b(?:Inc|INC|Co|\w\.\w)$", name) or (kept and kept[-1] in ("Ltd.", "Ltda.")):
        name += "."
    is_address = re.search(r"^\d|@|^www\.|^https?|^copyright", name, re.I)
    is_name = len(fold(name)) > 1 and len(kept) <= _MAX_WORDS and not is_address
    return name if is_name and name not in rules["publisher_words", "places", "published_by"] else None


def is_publisher(name: str, rules: Rules) -> bool:
    """Whether the name itself says so: "Verlag Kestrel", "Kestrel Press" or a well-known house."""
    bare = rules["companies"].without(name).strip(" ,&.")
    if rules["not_publishers"].search(name) or rules["series"].search(name):
        return False
    if name[0].islower() and any(word in rules["small_words"] for word in name.split()[:2]):
        return False
    known = rules["publishers"].match(bare.removeprefix("the "))
    if known and len(bare[known.end() :].split()) <= (2 if bare != flat(name) else 0):
        return True
    is_house = rules["publisher_words"].search(name) and not rules["imprint"].search(name)
    return bool(is_house) and len(name.split()) <= 8


def is_organisation(name: str, rules: Rules) -> bool:
    return bool(rules["organisations", "groups", "companies"].search(name))


def _belongs_to_name(word: str, before: list[str], following: str, rules: Rules) -> bool:
    """Tells whether a lower-case word continues a name, as it may in French and Italian."""
    if word in rules["companies", "publisher_words"] or re.match(r"[dl]['’]", word):
        return True
    if rules["after_publisher"].match(f"{word} {following}"):
        return False
    is_kind = before[-1] in rules["publisher_words", "organisations", "groups"] and len(before) < 3
    is_common = word in rules["small_words", "and", "particles", "common_words"]
    return is_kind or is_common or not following or following.startswith(",")


def _without_place(name: str, rules: Rules) -> str:
    """Drops the place of "Kestrel Verlag Berlin Heidelberg", but not that of "University of Chicago"."""
    ends = rules["publisher_words", "companies"].all(name)
    if ends and ends[-1].start() and not fold(rules["places"].without(name[ends[-1].end() :])):
        return name[: ends[-1].end()] + ("." if name[ends[-1].end() :].startswith(".") else "")
    return name
