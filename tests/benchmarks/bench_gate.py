"""How often the gate flags a redesign, and how often an ordinary night: bench_gate.py DATA [--verbose]

The rule that a night of few pages only warns is off here, since these nights have one page or four.
"""

import json
import random
import re
import sys
import tarfile
import tempfile
import time
import unicodedata
import zlib
from collections import Counter
from contextlib import suppress
from html import unescape
from pathlib import Path
from statistics import fmean

from gleanery.errors import GleaneryError
from gleanery.gate.drift import baseline, field_drift
from gleanery.gate.observe import VALUES, as_taught, look_at, sum_up
from gleanery.gate.relearn import propose
from gleanery.page import Page
from gleanery.pds import learn_wrapper
from gleanery.pds.learning.pages import open_page

SPLITS = 50
NIGHT = 4
FEWEST_PAGES = 7
TAGS = {"b": "strong", "strong": "b", "i": "em", "font": "span", "h1": "h2", "h2": "h3", "div": "section"}


def findings(wrapper, tonight, history=()):
    now, nights = sum_up(wrapper, tonight), [sum_up(wrapper, history)] if history else []
    return [
        f"{name}: {finding}"
        for name, field in wrapper.fields.items()
        for finding in field_drift(now[name], baseline([night[name] for night in nights], as_taught(field)))
    ]


def mean_f1(found, gold):
    def folded(values):
        texts = (" ".join(unicodedata.normalize("NFKC", unescape(value)).split()) for value in values)
        return Counter(texts if "records" in gold else set(texts))

    pairs = [
        (folded(values), folded(found.get(name, []))) for name, values in gold["values"].items() if values
    ]
    return fmean(2 * (wanted & got).total() / (wanted.total() + got.total()) for wanted, got in pairs)


def redesigns(folder, say):
    flagged = {True: [], False: []}
    for site in sorted(folder.glob("redesign-*")):
        wrapper, after = learn_wrapper(site / "examples.json"), open_page(str(site / "pages/2-after.html"))
        lines = map(json.loads, (site / "gold.jsonl").read_bytes().splitlines())
        f1 = mean_f1(wrapper.extract(after).values, next(line for line in lines if "2-after" in line["page"]))
        found = findings(wrapper, [look_at(wrapper, after, {})])
        flagged[f1 < 0.5].append(bool(found))
        say(f"{site.name}  F1 {f1:.2f}  {found}")
    print(f"redesigns with F1 under 0.5: {sum(flagged[True])} of {len(flagged[True])} flagged")
    print(f"other redesigns: {sum(flagged[False])} of {len(flagged[False])} flagged")


def untaught(folder):
    for site in sorted(set(folder.iterdir()) - set(folder.glob("redesign-*"))):
        taught = {Path(example["page"]).name for example in json.loads((site / "examples.json").read_bytes())}
        paths = [path for path in sorted(site.glob("pages/*")) if path.name not in taught]
        if len(paths) >= FEWEST_PAGES:
            yield site.name, learn_wrapper(site / "examples.json"), [open_page(str(path)) for path in paths]


def swapped(wrapper, chance):
    """As after a redesign in which one field's rule meets another field's values."""
    one, other = chance.sample([name for name, field in wrapper.fields.items() if field.extractors], 2)
    wrong = wrapper.fields[one].model_copy(update={"extractors": wrapper.fields[other].extractors})
    return type(wrapper)(wrapper.spec.model_copy(update={"fields": {**wrapper.fields, one: wrong}}))


def ordinary_nights(sites, say):
    alarms, first_alarms, caught, seconds = [], [], [], Counter()
    for name, wrapper, pages in sites:
        for work in (lambda page: wrapper.extract(page).values, lambda page: look_at(wrapper, page, {})):  # noqa: B023
            began = time.process_time()
            looks = list(map(work, pages))
            seconds[isinstance(looks[0], dict)] += time.process_time() - began
        said = Counter()
        for seed in range(SPLITS):
            chance = random.Random(seed)
            order = chance.sample(range(len(pages)), len(pages))
            night, history = [looks[n] for n in order[:NIGHT]], [looks[n] for n in order[NIGHT:]]
            alarms.append(bool(found := findings(wrapper, night, history)))
            first_alarms.append(bool(first := findings(wrapper, night)))
            said.update(found + first)
            if seed < 10 and sum(bool(field.extractors) for field in wrapper.fields.values()) > 1:
                wrong = swapped(wrapper, chance)
                night = [look_at(wrong, pages[n], {}) for n in order[:NIGHT]]
                caught.append(bool(findings(wrapper, night, history)))
        say(f"{name}  {sum(alarms[-SPLITS:])}  first {sum(first_alarms[-SPLITS:])}  {said.most_common(2)}")
    for what, flags in (
        (f"ordinary nights of {len(sites)} sites", alarms),
        ("the same as first nights, compared with what was taught", first_alarms),
        ("nights on which one field has another's values", caught),
    ):
        print(f"{what}: {sum(flags)} of {len(flags)} flagged ({fmean(flags):.1%})")
    print(f"examining a page costs {seconds[False] / seconds[True]:.1f} times as much as extracting from it")


def restyled(page):
    """With other names for every class and id, and for the common tags."""

    def renamed(found):
        names = (f"x{zlib.crc32(name.encode()):x}" for name in found[2].strip("\"'").split())
        return f'{found[1]}="{" ".join(names)}"'

    text = re.sub(r"""(?i)(\s(?:class|id))=("[^"<>]*"|'[^'<>]*'|[\w-]+)""", renamed, page.text)
    text = re.sub(r"(?<=<)(/?)(\w+)", lambda tag: tag[1] + TAGS.get(tag[2].lower(), tag[2]), text)
    return Page(page.url, text.encode(), {"content-type": "text/html; charset=utf-8"})


def repairs(sites, say):
    """A night has up to 12 pages. The repair is scored on all of the site's."""
    outcomes, right = Counter(), []
    for name, wrapper, pages in sites:
        known, after = [wrapper.extract(page).values for page in pages], list(map(restyled, pages))
        night = [
            (page, {f: v[:VALUES] for f, v in own.items() if v})
            for page, own in zip(after, known, strict=True)
        ][:12]
        history = [look_at(wrapper, page, {}) for page in pages]
        found = findings(wrapper, [look_at(wrapper, *given) for given in night], history)
        fields = list(dict.fromkeys(line.partition(": ")[0] for line in found))
        outcome, proposal = "held", None
        if not fields:
            is_same = [wrapper.extract(page).values for page in after] == known
            outcome = "passed unharmed" if is_same else "passed with some other values"
        with suppress(GleaneryError):
            if fields and (proposal := propose(wrapper, fields, night)).is_proven({}):
                outcome, got = "repaired", [proposal.wrapper.extract(page).values for page in after]
                right += [new[f] == old[f] for new, old in zip(got, known, strict=True) for f in fields]
        outcomes[outcome] += 1
        say(f"{name}  {outcome}  {fields}  {proposal.told() if proposal else ''}")
    print(f"restyled sites: {', '.join(f'{count} {outcome}' for outcome, count in outcomes.most_common())}")
    print(f"repaired fields give exactly their old values on {fmean(right):.1%} of pages")


def main(data, *options):
    say = print if "--verbose" in options else lambda line: None
    with tempfile.TemporaryDirectory() as folder:
        for archive in sorted(Path(data).glob("wrappers/*.tar.xz")) or sys.exit(f"{data} has no wrappers/"):
            with tarfile.open(archive) as sites:
                sites.extractall(folder, filter="data")
        redesigns(Path(folder), say)
        sites = list(untaught(Path(folder)))
        ordinary_nights(sites, say)
        repairs(sites, say)


if __name__ == "__main__":
    main(*sys.argv[1:])
