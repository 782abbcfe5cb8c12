"""Reads the names of people out of a byline."""

import re

BY = re.compile(
    r"(?:^|[|·•,/–—\d]\s|\t)"
    r"(?:(?:(?:an?|ein|eine|un)\s)?(?:\w+\s)?(?:written|posted|published|submitted|story|words|text|article|report\w*|artikel"
    r"|\w*beitrag|\w*mitteilung|interview|kommentar|geschrieben|verfasst|veröffentlicht|eingestellt|gespeichert|écrit|publié"
    r"|escrito|publicado)\s)?"
    r"(?:(?:by|von|par|por|door|author|autor(?:in|en)?|auteur|автор)\b(?:\s?:)?|(?:text|texte|words|redaktion)\s?:)\s*",
    re.I,
)
_AFTER_NAME = re.compile(
    r"\s[-–—/]\s|[|·•(<\n]|(?<!\w)\d|\d{1,2}[./:]\d"
    r"|\s(?:on|am|um|in|at|for|from|für|aus|mit|with|under|published|updated|posted|illustration|fotos?|photos?)\b"
    r"|\s(?-i:le)\s",
    re.I,
)
_AND = re.compile(r"\s*(?:[,;&]|\b(?:and|und|et)\b)\s*")
_PARTICLES = frozenset(
    [
        "von",
        "van",
        "de",
        "der",
        "den",
        "del",
        "della",
        "di",
        "da",
        "du",
        "dos",
        "la",
        "le",
        "ter",
        "ten",
        "bin",
        "al",
        "el",
        "y",
        "zu",
    ]
)
_ROLE = re.compile(
    r"\b(?:editor|writer|correspondent|contributor|redakteur(?:in)?|manager|director|founder|share|follow"
    r"|read|view|about|posts|articles|more|comments?|kommentare?|january|february|september|october|november|december)\b",
    re.I,
)


def is_full_name(name: str) -> bool:
    words = [word for word in name.split() if word not in _PARTICLES]
    return 2 <= len(words) <= 4 and all(word[0].isupper() for word in words)


def listed_names(text: str) -> list[str]:
    """Gives the names of a list in which semicolons part the authors, who may be agencies."""
    return [name for part in text.split(";")[:50] for name in names_in(part)]


def names_in(text: str) -> list[str]:
    """Gives the names with which a text starts. A tab is an element's edge, which may end a name."""
    text = text[:400].strip()
    if "://" in text[:12] or "@" in text.partition("\t")[0]:
        return []
    if found := BY.match(text):
        text = text[found.end() :]
    text = _AFTER_NAME.split(_up_to_edge(text), 1)[0]
    names = [name.strip(" :-") for name in _AND.split(text)]
    if len(names) == 2 and ", " in text and " " not in names[0] + names[1] and names[1]:
        return [", ".join(names)]
    # What follows a full name in one word is a degree, a town or an agency.
    others = (
        name
        for name in names[1:]
        if " " not in names[0] or (is_full_name(name) and not name.isupper()) or names[0].isupper()
    )
    return [
        name
        for name in (names[0], *others)
        if len(name) > 1 and name.count(" ") < 5 and not _ROLE.search(name)
    ]


def _up_to_edge(text: str) -> str:
    first, *others = [" ".join(part.split()) for part in text.split("\t") if part.strip()] or [""]
    for part in others:
        is_joined = _AND.match(part) or _AND.fullmatch(first.rpartition(" ")[2]) or first.endswith(",")
        if not (is_joined or (" " not in first and " " not in part and part.istitle() and first.istitle())):
            break
        first += f" {part}"
    return first
