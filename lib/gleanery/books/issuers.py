"""Propose publishers by what holds for any house: place on the page, address, web domain and legal form."""

import re
from collections.abc import Iterator, Sequence

from gleanery.books.candidates import Proposal
from gleanery.books.cues import fold
from gleanery.books.display import Display, LineKind, is_alike, is_near
from gleanery.books.file import Sheet
from gleanery.books.imprint import run_on, tells_of_another_work
from gleanery.books.names import OTHERS, Names
from gleanery.books.publishers import is_organisation, is_publisher, publisher_in
from gleanery.books.roles import COPYRIGHT
from gleanery.books.rules import Rules

_HOST = re.compile(r"(?:www\.|://|@)([\w.-]{1,80})|\b([\w-]{3,40})\.(?:org|com|info|net)\b", re.I)
_ADDRESS = re.compile(
    r"^\d{1,5},? [A-Za-z]\w+|[a-z]\.?,? \d{1,3}\b|\bP\.? ?O\.? Box|\b\d{4,5} [A-Z]|\b[A-Z]{2} \d{5}"
)
_BODIES = ("publisher_words", "publishers", "companies", "organisations", "groups")
_CUES = ("companies", "organisations", "groups", "publishers", "collectives", "imprint", "jobs", "series")


def displayed_publishers(page: Display, rules: Rules) -> Iterator[Proposal]:
    """Proposes the lines of a cover or a title page that name a body or stand at its foot."""
    parts = page.parts if page.rule != "copyright_page" else []
    for row, part in enumerate(parts):
        is_last = row >= len(parts) - 3 and part.line.baseline >= 0.7 * page.sheet.height
        is_body = part.kind in (LineKind.PUBLISHER, LineKind.ORGANISATION)
        if row in page.title or row in page.subtitle or part.byline or not (is_body or is_last):
            continue
        above, text = parts[row - 1], part.text
        is_under = row > 0 and is_near(above.line, part.line)
        signs = {"shows title": page.signs["shows title"], "foot": is_last, "loose": not is_body}
        signs[f"line of {part.kind.name.lower()}"] = 1
        signs["affiliation"] = is_under and bool(above.people.names)
        signs["under its like"] = is_under and is_alike(above.line, part.line)
        for stop in range(row + 1, min(row + 3, len(parts)) + 1):
            rest = " ".join(one.text for one in parts[stop : stop + 1])
            if name := publisher_in(text, rules):
                shown = signs | _surroundings(name, text, rest, rules) | {"joined": stop > row + 1}
                yield Proposal("publisher", name, page.sheet.number, page.rule, shown)
            is_open = rest and name and text.endswith(name.split()[-1])
            if not (is_open and is_near(parts[stop - 1].line, parts[stop].line)):
                break
            text += f" {rest}"


def printed_publishers(sheet: Sheet, names: Names) -> Iterator[Proposal]:
    """Proposes what follows "published by" or a like label, and lines that start with a body's name."""
    rules, lines = names.rules, sheet.prose.split("\n")[:80]
    for row, line in enumerate(lines):
        following, above = lines[row + 1 : row + 3], lines[row - 1] if row else ""
        cue = rules["published_by"].search(line)
        rest = line[cue.end() :] if cue else ""
        is_label = rest.lstrip()[:1] in ("", ":") and not (cue and cue.start())
        if cue and (is_label or cue[0] not in rules["publisher_words", "publisher_label"]):
            rule, text = "published_by", run_on(rest.strip(" :"), following, rules)
            signs = {"label": is_label, "in sentence": cue.start() > 0 or (row > 0 and line[0].islower())}
        elif len(line) < 110 and line[0].isupper() and not COPYRIGHT.search(line):
            rule, text = "imprint_line", run_on(line, following, rules)
            signs = {"runs on": len(above) > 60 and above[-1].isalpha()}
            if not (rules[_BODIES].search(text) or _ADDRESS.search("".join(following[:1])[:70])):
                continue
        else:
            continue
        before = f"{above}\n{line[: cue.end() if cue else 30]}"
        if (name := publisher_in(text, rules)) and not tells_of_another_work(before, rules):
            signs["loose"] = rule == "imprint_line" and not is_publisher(name, rules)
            signs["credit"] = bool(rules["printed_in", OTHERS].search(before[-50:]))
            signs |= _surroundings(name, text, "".join(following[:1]), rules)
            yield Proposal("publisher", name, sheet.number, rule, signs)


def publisher_proposals(
    said: Sequence[Proposal], sheets: Sequence[Sheet], title: str, people: str, has_isbn: bool, names: Names
) -> Iterator[Proposal]:
    """Adds the signs of each name, and of where else the book prints it. A title is no publisher."""
    rules, strangers = names.rules, names.knowing(())
    addresses = ("".join(host) for sheet in sheets for host in _HOST.findall(sheet.text))
    hosts = {fold(label) for address in addresses for label in address.split(".")[:-1]}
    texts = {sheet.number: fold(sheet.text) for sheet in sheets}
    notices = fold(" ".join(line.text for sheet in sheets for line in sheet.lines if "©" in line.text))
    for one in said:
        name, words = one.value, one.value.split()
        if fold(name) == fold(title) and one.rule != "published_by":
            continue
        bare = fold(rules["companies", "publisher_words"].without(name)) or one.key
        initials = fold("".join(word[0] for word in words if word[0].isupper()))
        long_hosts = (host for host in hosts if len(host) > max(3, len(bare) / 2))
        pages = sum(bare in text for page, text in texts.items() if page != one.page)
        signs: dict[str, float] = {kind: bool(rules[kind].search(name)) for kind in _CUES}
        signs |= {
            "says publisher": is_publisher(name, rules),
            "domain": len(bare) > 3 and any(bare in host or host in one.key for host in long_hosts),
            "initials in domain": len(initials) > 2 and initials in hosts,
            "on other pages": min(pages, 2) / 2,
            "holds copyright": bare in notices,
            "named elsewhere": any(other.key == one.key and other.page != one.page for other in said),
            "repeated": texts.get(one.page or 0, "").count(bare) > 1,
            "name": strangers.likelihood(name),
            "among people": one.key in fold(people) or fold(words[-1]) in map(fold, people.split()),
            "in title": one.key in fold(title),
            "long": len(words) > 7,
            "lower case": name[0].islower(),
            "opens with link": words[0] in rules["small_words"] and words[0] not in rules["articles"],
            "role": bool(names.byline(name)),
            "body": is_organisation(name, rules),
        }
        signs["body with isbn"] = has_isbn and not signs["name"] and not name.islower()
        yield one.showing(signs)


def _surroundings(name: str, line: str, below: str, rules: Rules) -> dict[str, bool]:
    rest = line.partition(name.split()[-1])[2].strip()
    return {
        "sentence follows": rest[:1].isalpha() and not rules["places"].match(rest),
        "is a label": rest.startswith(":"),
        "place follows": bool(rules["places"].search(f"{rest} {below}"[:70])),
        "address follows": bool(_ADDRESS.search(rest) or (len(below) < 70 and _ADDRESS.search(below))),
        "year follows": bool(re.search(r"(?:19|20)\d\d\.?$", rest)),
        "web follows": bool(_HOST.search(f"{rest} {below}")),
    }
