"""Tell people's names from other words, and read the role that a byline gives them."""

import re
from collections.abc import Iterable
from functools import cache
from statistics import fmean
from typing import NamedTuple

from gleanery.books.cues import flat, fold
from gleanery.books.rules import Rules

AUTHORS, EDITORS, OTHERS = "authors", "editors", "others"
LIKELY = 0.7
POSSIBLE = 0.4

_MAX_BYLINE = 600
_ASIDES = re.compile(
    r"\([^()]*\)|<[^<>]*>|\[[^\[\]]*\]|\S+@\S+|\bet\.? al\b\.?|\bu\. ?a\.|\band others\b|[*∗†‡§¹²³⁴]"
)
_NOTE_MARKS = re.compile(r"(?<=[^\W\d]{2})\d(?:,\d)*(?!\w)")
_SEPARATORS = re.compile(r"\s*[,;·•∙⋅|/&、，]\s*|\s[–—-]\s")
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}\.-?){1,4}[^\W\d_]?|[^\W\d_](?:-[^\W\d_]\.?)?")
_GLUED_INITIAL = re.compile(r"(?<=\b[A-Z]\.)(?=[A-Z][a-z])")
_WORD = re.compile(r"(?:(?:d|l|al|el)['’-])?[^\W\d_]+(?:['’-][^\W\d_]+)*['’]?")
_GENERATION = re.compile(r"(?:Jr|Sr|JR|SR)\.?|II|III|IV")
_UNSPACED_NAME = re.compile("[\u3040-\u9fff\uac00-\ud7af]{2,4}|[\u3040-\u9fff]{1,3} [\u3040-\u9fff]{1,3}")
_HEAD_END = re.compile(r"\s*[:：]\s*|\s+|$")
_TAIL = re.compile(r"[\s,]*[(\[]([^()\[\]]{2,30})[)\]][.,]?$|[\s,]+(\S+)$")


class People(NamedTuple):
    names: tuple[str, ...] = ()
    likelihood: float = 0


NOBODY = People()


class Byline(NamedTuple):
    """A line that gives people a role. `rest` lacks the cue; one that `follows` covers the lines above."""

    role: str
    rest: str
    follows: bool = False


def same_person(one: str, other: str) -> bool:
    """Whether they can be spellings of one name: "Peter R. Wilson", "P. Wilson" and "Wilson, Peter"."""
    if fold(one) == fold(other):
        return True
    words = ([fold(word) for word in re.findall(r"[^\s.,]+", name)] for name in (one, other))
    short, long = sorted(words, key=len)
    if len(short) < 2:
        return False
    whole = sum(len(word) > 1 and word in long for word in short)
    begun = all(any(it.startswith(word) or it == word[:1] for it in long) for word in short)
    return begun and (whole > 1 or (whole == 1 and short[-1] == long[-1]))


class Names:
    """Reads names. `vocabulary` holds the words that this book writes in lower case, which seldom are."""

    def __init__(self, rules: Rules, vocabulary: set[str], known: Iterable[str] = ()) -> None:
        self.rules = rules
        self.vocabulary = vocabulary
        self.known = list(dict.fromkeys(known))[:60]
        self.likelihood, self.read = cache(self._likelihood), cache(self._read)

    def knowing(self, known: Iterable[str]) -> "Names":
        return Names(self.rules, self.vocabulary, known)

    def is_known(self, name: str) -> bool:
        return any(same_person(name, other) for other in self.known)

    def is_broken_over(self, upper: str, lower: str) -> bool:
        """Whether two lines hold one name between them."""
        words = f"{upper} {lower}".split()
        if len(words) == 2 and self._is_given(upper) and self.likelihood(" ".join(words)) >= LIKELY:
            return True
        return len(words) < 7 and any(
            fold(name.split()[0]) in map(fold, upper.split())
            and fold(name.split()[-1]) == fold(words[-1])
            and len(self.read(" ".join(words)).names) == 1
            for name in self.known
        )

    def _read(self, text: str) -> People:
        """The names that the text consists of; an affiliation may follow each. Empty for other text."""
        if len(text) > _MAX_BYLINE:
            return NOBODY
        names: list[str] = []
        scores = []
        pieces = self._pieces(text)
        for place, (piece, has_title) in enumerate(pieces):
            if score := self.likelihood(piece):
                names.append(_in_mixed_case(piece, self.rules))
                scores.append(min(score + 0.4 * has_title, 1))
            elif not names or not any(self._is_affiliation(*later) for later in pieces[place:]):
                return NOBODY
            elif not any(self.likelihood(later) >= LIKELY for later, _ in pieces[place:]):
                break
        if not names:
            return NOBODY
        return People(tuple(names), min((fmean(scores) + max(scores)) / 2 + 0.05 * (len(names) > 1), 1))

    def _likelihood(self, name: str) -> float:
        """Rates from 0 to 1 how likely a text is a person's name. It is 0 without the shape of one."""
        if _UNSPACED_NAME.fullmatch(name):
            return 1 if self.is_known(name) else 0.25
        words = [word for word in name.split() if not _GENERATION.fullmatch(word)]
        initials = [word for word in words if _INITIALS.fullmatch(word) and word[0].isupper()]
        plain = [word for word in words if word not in initials and not self._is_particle(word, words)]
        if not (plain and 2 <= len(plain) + len(initials) <= 6) or not all(map(_is_capitalised, plain)):
            return 0
        if words[0] in initials and words[0] in self.rules["articles"] and len(initials) == 1:
            return 0
        is_given = self._is_given(plain[0]) and name not in self.rules["places"]
        has_initial = any("." in word for word in initials)
        is_company = self.rules["publisher_words", "companies"].search(" ".join(plain))
        if is_company or name in self.rules["publishers"]:
            return 0
        if self.rules["organisations", "imprint", "citation"].search(name) or name in self.rules["places"]:
            return 0
        if self.is_known(name) and (is_given or has_initial or not all(map(self._ordinariness, plain))):
            return 1
        if any(word in self.rules["small_words"] for word in plain[1:-1] or plain[: not is_given]):
            return 0
        score = 0.5 + 0.35 * is_given + 0.3 * has_initial - 0.1 * max(len(plain) - 3, 0)
        score += 0.15 * (not is_given and any(map(self._is_given, plain[1:])))
        score += 0.22 * (plain[-1] in self.rules["family_names"] and not self._ordinariness(plain[0]))
        if score == 0.5 and len(words) == 3 and words[1].islower() and words[1] in self.rules["articles"]:
            score -= 0.15
        for word in plain[is_given:]:
            score -= self._ordinariness(word) * (0.5 if is_given or has_initial else 1)
        return max(min(score, 1), 0.05)

    def byline(self, text: str) -> Byline | None:
        """Reads "Edited by A", "A (Hrsg.)" or a cue on its own, without judging whether A is a name."""
        if len(text) > _MAX_BYLINE or not self.rules[AUTHORS, EDITORS, OTHERS, "by", "with"].search(text):
            return None
        if (tail := _TAIL.search(text)) and tail.start() and text not in self.rules[AUTHORS, EDITORS, OTHERS]:
            cue, rest = tail[1] or tail[2], text[: tail.start()]
            is_role = cue in self.rules[EDITORS] or cue.rstrip(".") in self.rules[EDITORS]
            is_other = cue in self.rules[AUTHORS] or (tail[1] and self.rules[OTHERS].match(cue))
            is_staff = self.rules[OTHERS, "series"].search(rest)
            if is_role and not is_staff and not self.rules.edition.search(flat(text)):
                if tail[1] or self.read(rest).likelihood >= POSSIBLE:
                    return Byline(EDITORS, rest, follows=True)
            elif is_other and self.read(rest).names:
                return Byline(AUTHORS if cue in self.rules[AUTHORS] else OTHERS, rest, follows=True)
        for end in reversed(list(_HEAD_END.finditer(text))[:11]):
            head = text[: end.start()].strip("() ")
            is_label = bool(end[0].strip())
            if head and (is_label or not self._is_given(head)) and (role := self._role(head, is_label)):
                return Byline(role, text[end.end() :])
        return None

    def credited(self, text: str) -> tuple[str, People]:
        """Reads names with or without a cue. Without one, they are authors."""
        byline = self.byline(text)
        return (byline.role, self.read(byline.rest)) if byline else (AUTHORS, self.read(text))

    def _role(self, head: str, is_label: bool) -> str | None:
        rules, last = self.rules, head.split()[-1]
        if re.search(r"@|\w{3}\.\w\w", last):
            return None
        ends_in_by = last in rules["by", "with"]
        roles = rules[AUTHORS, EDITORS, OTHERS].all(head)
        if not roles:
            return AUTHORS if head in rules["by", "with"] else None
        if not (is_label or ends_in_by or roles[-1].end() >= len(head) - 1):
            return None
        rest = rules[AUTHORS, EDITORS, OTHERS, "by", "with", "and", "small_words"].without(head)
        kinds = {next(kind for kind in (OTHERS, EDITORS, AUTHORS) if cue[0] in rules[kind]) for cue in roles}
        if fold(rest) and not (is_label and kinds == {AUTHORS}):
            is_staff = EDITORS in kinds and len(head.split()) < 4
            return OTHERS if is_label or is_staff or (ends_in_by and OTHERS in kinds) else None
        if OTHERS in kinds and not rules["and"].search(head.replace(",", " and ").replace("&", "and")):
            return OTHERS
        return next(kind for kind in (AUTHORS, EDITORS, OTHERS) if kind in kinds)

    def _pieces(self, text: str) -> list[tuple[str, bool]]:
        """Each name without its titles, and whether it had one."""
        text = _GLUED_INITIAL.sub(" ", _NOTE_MARKS.sub("", _ASIDES.sub(" ", text)))
        pieces: list[tuple[str, bool]] = []
        for part in (part for chunk in _SEPARATORS.split(text) for part in self._parted(chunk.split())):
            words = self._without_titles(part)
            name = " ".join(words)
            if words and len(words[-1]) > 3 and words[-1].count(".") == 1:
                name = name.removesuffix(".")
            if pieces and (not words or _GENERATION.fullmatch(name)):
                pieces[-1] = (f"{pieces[-1][0]} {name}".strip(), True)
            elif pieces and self._is_inverted(pieces[-1][0], name):
                pieces[-1] = (f"{name} {pieces[-1][0]}", pieces[-1][1])
            elif words:
                pieces += [(one, len(words) < len(part)) for one in self._side_by_side(name.split())]
        return pieces

    def _parted(self, words: list[str]) -> list[list[str]]:
        """Parts words at each "and", unless it belongs to a name such as Ortega y Gasset."""
        parts: list[list[str]] = [[]]
        for place, word in enumerate(words):
            joins = word in self.rules["and"] or word.lower() == "with"
            is_initial = len(word.rstrip(".")) == 1 and word.isupper() and (len(parts[-1]) < 2 or "." in word)
            if joins and not is_initial and not (len(word) == 1 and place == len(words) - 2):
                parts.append([])
            else:
                parts[-1].append(word)
        return [part for part in parts if part]

    def _without_titles(self, words: list[str]) -> list[str]:
        def is_title(word: str) -> bool:
            return word.rstrip(".") in self.rules["honorifics"]

        start, end = 0, len(words)
        while start < end and is_title(word := words[start]) and not (self._is_given(word) or word == "M.A."):
            start += 1
        while end > start + 2 and is_title(words[end - 1]) and not words[end - 1].istitle():
            end -= 1
        return [] if words == ["M.A."] else words[start:end]

    def _is_inverted(self, family: str, given: str) -> bool:
        words = given.split()
        if not words or any(_INITIALS.fullmatch(word) and "." in word for word in family.split()):
            return False
        if all(_INITIALS.fullmatch(word) and word[0].isupper() for word in words):
            return True
        is_single = sum(not word.islower() for word in family.split()) == 1 and not self.likelihood(family)
        if not is_single and (self._is_given(family.split()[0]) or len(words) > 2):
            return False
        return self._is_given(words[0]) and (is_single or all(map(self._is_given, words)))

    def _side_by_side(self, words: list[str]) -> list[str]:
        """Parts names whose separator was a drawing or a wide space."""
        for cut in range(2, len(words) - 1):
            left, right = " ".join(words[:cut]), " ".join(words[cut:])
            if fold(left + right) in map(fold, self.known):
                break
            is_listed = {fold(left), fold(right)} & set(map(fold, self.known))
            ends_name = not self._is_given(words[cut - 1]) and len(words[cut - 1].rstrip(".")) > 3
            starts_anew = ends_name and self._is_given(words[cut])
            if (is_listed or (starts_anew and self._is_given(words[0]))) and self.likelihood(left):
                return [left, *self._side_by_side(words[cut:])]
        return [" ".join(words)]

    def _is_affiliation(self, text: str, had_title: bool) -> bool:
        """Tells whether a text is a body, a place or a job, such as what is left of "Professor of Law"."""
        return (
            (had_title and text[:1].islower())
            or bool(self.rules["organisations", "groups", "jobs", "companies"].search(text))
            or text in self.rules["places"]
            or (text[-4:].isdigit() and bool(self.rules["months"].match(text)))
        )

    def _is_given(self, word: str) -> bool:
        return word.partition("-")[0] in self.rules["given_names"]

    def _is_particle(self, word: str, words: list[str]) -> bool:
        return word in self.rules["particles"] and word != words[-1] and (word != words[0] or word.islower())

    def _ordinariness(self, word: str) -> float:
        if flat(word) in self.rules["family_names"].phrases:
            return 0.1 * (word.lower() in self.vocabulary)
        listed = self.rules["common_words", "groups", "months"].phrases
        if word.lower() in self.vocabulary or flat(word) in listed:
            return 0.35
        has_ending = len(word) > 6 and word in self.rules["common_words"]
        return 0.2 * has_ending + 0.3 * word.endswith(("’s", "'s"))


def _is_capitalised(word: str) -> bool:
    return bool(_WORD.fullmatch(word)) and not word.islower() and word.lower() != word.upper()


def _in_mixed_case(name: str, rules: Rules) -> str:
    """Puts a name in capitals into mixed case, since capitals say nothing of its spelling."""
    words = name.split()
    if not (name.isupper() or (words[-1].isupper() and len(words[-1]) > 3 and "." not in words[-1])):
        return name

    def spelled(place: int, word: str) -> str:
        is_particle = 0 < place < len(words) - 1 and len(word) > 1 and word in rules["particles"]
        is_particle = is_particle and not (place == 1 and word in ("LE", "LA", "DI"))
        return word if not word.isupper() else word.lower() if is_particle else word.title()

    name = " ".join(spelled(place, word) for place, word in enumerate(words))
    return re.sub(r"\bMc[a-z]|\bI[iv]i?$", lambda found: found[0].upper().replace("MC", "Mc"), name)
