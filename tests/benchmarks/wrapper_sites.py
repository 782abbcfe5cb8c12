"""Sites with gold values, and how a wrapper is scored on them. docs/measurements.md has the layout."""

import html
import json
import tarfile
import unicodedata
from collections import Counter
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from statistics import fmean

from gleanery import Page


@dataclass
class Site:
    name: str
    pages: dict[str, Page]
    gold: dict[str, dict]
    """For each page, its `values`, and on list sites its `records`."""
    examples: list[dict]

    @property
    def is_redesign(self):
        return self.name.startswith("redesign-")

    @property
    def is_list(self):
        return any("records" in line for line in self.gold.values())

    @property
    def fields(self):
        return list(dict.fromkeys(field for entry in self.examples for field in entry["values"]))

    @property
    def lessons(self):
        return [entry | {"page": self.pages[entry["page"]]} for entry in self.examples]

    @property
    def scored(self):
        """Taught pages count only where a site has no other."""
        taught = {entry["page"] for entry in self.examples}
        return [name for name in self.gold if name not in taught] or list(self.gold)

    def tally(self, field, found):
        """Right, wrong and missed values; `found` has the field's values for each page."""
        pairs = ((self.gold[page]["values"].get(field, []), values) for page, values in found.items())
        return _tally((self._counted(gold), self._counted(got)) for gold, got in pairs)

    def score(self, wrapper):
        """A tally for each field that has gold values, and one for whole records or None."""
        found = {page: wrapper.extract(self.pages[page]) for page in self.scored} if wrapper else {}
        values = {page: found[page].values if wrapper else {} for page in self.scored}
        tallies = {
            f: self.tally(f, {page: own.get(f, []) for page, own in values.items()}) for f in self.fields
        }
        records = _tally(
            (
                self._rows(self.gold[page].get("records", [])),
                self._rows(found[page].records if wrapper else []),
            )
            for page in self.scored
        )
        has_records = self.is_list and len(self.fields) > 1
        return {f: t for f, t in tallies.items() if t[0] + t[2]}, records if has_records else None

    def _counted(self, values):
        folded = list(filter(None, map(_fold, values)))
        return Counter(folded if self.is_list else set(folded))

    def _rows(self, records):
        return Counter(tuple(_fold(record.get(field) or "") for field in self.fields) for record in records)


def read_sites(data):
    """The sites for tuning and those held out: every third, in the order of their names."""
    folder, files = Path(data) / "wrappers", {}
    for archive in folder.glob("*.tar.xz"):
        with tarfile.open(archive) as tar:
            files |= {
                PurePosixPath(member.name): tar.extractfile(member).read()
                for member in tar
                if member.isfile()
            }
    sites = []
    for home in sorted(path.parent for path in files if path.name == "gold.jsonl"):
        gold = {line["page"]: line for line in map(json.loads, files[home / "gold.jsonl"].splitlines())}
        bodies = {
            f"pages/{path.name}": body
            for path, body in sorted(files.items())
            if path.parent == home / "pages"
        }
        pages = {name: as_page(home.name, name, body) for name, body in bodies.items()}
        sites.append(Site(home.name, pages, gold, json.loads(files[home / "examples.json"])))
    if not sites:
        raise SystemExit(f"{folder} holds no sites. docs/measurements.md says what it should hold.")
    return [site for number, site in enumerate(sites) if number % 3 != 2], sites[2::3]


def as_page(site, name, body):
    return Page(f"file:///{site}/{name}", body, {"content-type": "text/html"})


def f1(tally):
    right, wrong, missed = tally
    return 2 * right / (2 * right + wrong + missed) if right else 0.0


def summary(scores):
    tallies = [tally for fields, _ in scores for tally in fields.values()]
    records = [f1(records) for _, records in scores if records]
    return {
        "sites": len(scores),
        "attributes": len(tallies),
        "sound and complete": fmean(not wrong and not missed for _, wrong, missed in tallies),
        "mean F1": fmean(map(f1, tallies)),
        "record F1": fmean(records) if records else None,
    }


def _tally(pairs):
    counts = [((gold & got).total(), (got - gold).total(), (gold - got).total()) for gold, got in pairs]
    return tuple(map(sum, zip((0, 0, 0), *counts, strict=True)))


def _fold(value):
    return " ".join(unicodedata.normalize("NFKC", html.unescape(str(value))).split())
