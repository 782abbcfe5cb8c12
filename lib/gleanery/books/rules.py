"""Cue words and patterns: the packaged ones, by language, and those of a user's rule files."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

import yaml

from gleanery.books.cues import Phrases, flat
from gleanery.errors import UsageError

VERSION = 1
CERTAIN = 0.99
PATTERN_FIELDS = ("title", "subtitle", "authors", "editors", "publisher", "year", "edition", "doi")

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class Pattern(NamedTuple):
    name: str
    field: str
    pattern: re.Pattern[str]
    trust: float
    """The confidence that a user gave it. It is 0 for a packaged one, which the model weighs."""
    when: re.Pattern[str] | None


class RuleFile(NamedTuple):
    name: str
    text: str


class Rules:
    """The cues and patterns. `rules["editors"]` is that cue in all languages, as front matter mixes them."""

    def __init__(self, own: Iterable[RuleFile] = ()) -> None:
        self._phrases: dict[str, list[str]] = defaultdict(list)
        self._cues: dict[str | tuple[str, ...], Phrases] = {}
        self.ordinals: dict[str, int] = {}
        self.patterns: list[Pattern] = []
        for content in _packaged():
            self._add(content, is_users=False)
        for file in own:
            try:
                self._add(_checked(yaml.load(file.text, yaml.SafeLoader), self._phrases), is_users=True)
            except (yaml.YAMLError, ValueError, RecursionError) as error:
                raise UsageError(f"The rule file {file.name} cannot be used: {error}") from None

    def __getitem__(self, kinds: str | tuple[str, ...]) -> Phrases:
        if kinds not in self._cues:
            listed = (kinds,) if isinstance(kinds, str) else kinds
            self._cues[kinds] = Phrases(phrase for kind in listed for phrase in self._phrases[kind])
        return self._cues[kinds]

    @cached_property
    def edition(self) -> re.Pattern[str]:
        """Matches "2nd, revised edition", "zweite Auflage" or "edition 1.6" in `flat` text."""
        spelled = Phrases(self.ordinals).source
        ending = r"(?:st|nd|rd|th|ere|re|eme|e|de|ste|\.? ?[ªºao°]|\.|:e|-?е)"
        word, filler = self["edition"].source, self["edition_words"].source
        return re.compile(
            rf"(?:(?<![\d.])(?P<digits>\d\d?) ?{ending}?|(?P<spelled>{spelled}))"
            rf"(?:[ ,]+{filler}){{0,6}}[ ,]*{word}"
            rf"|{word}:? (?P<after>\d{{1,4}}(?:\.\d+)+|\d\d?|{spelled})"
            rf"(?![\d/-]| (?:de |of )?{self['months'].source})"
        )

    def this_edition(self, text: str) -> re.Match[str] | None:
        """The words by which the text turns to this edition. "From the English edition" means another."""
        cues = self["this_edition", "original"].all(text)
        return next((cue for cue in cues if cue[0] in self["this_edition"]), None)

    def _add(self, content: Mapping[str, Any], is_users: bool) -> None:
        for kind, phrases in (content.get("cues") or {}).items():
            self._phrases[kind] += phrases.split(",") if isinstance(phrases, str) else phrases
        for number, spellings in enumerate(content.get("ordinals") or (), 1):
            self.ordinals |= dict.fromkeys(flat(spellings).split(), number)
        for rule in content.get("patterns") or ():
            when = re.compile(rule["when"], re.M) if "when" in rule else None
            pattern, trust = re.compile(rule["pattern"], re.M), is_users * rule.get("confidence", CERTAIN)
            self.patterns.append(Pattern(rule["name"], rule["field"], pattern, trust, when))


@lru_cache(maxsize=4)
def rules_with(own: tuple[RuleFile, ...] = ()) -> Rules:
    return Rules(own)


@cache
def _packaged() -> list[dict[str, Any]]:
    rulebook = sorted(files("gleanery.books").joinpath("rulebook").iterdir(), key=lambda file: file.name)
    return [yaml.load(file.read_bytes(), _Loader) for file in rulebook if file.name.endswith(".yaml")]


def _checked(content: Any, kinds: Iterable[str]) -> dict[str, Any]:
    if not isinstance(content, dict):
        raise ValueError(f"it should start with `version: {VERSION}`, followed by `cues` or `patterns`.")
    if (version := str(content.get("version", VERSION))) != str(VERSION):
        raise ValueError(f"it has version {version}, and this gleanery reads {VERSION}. Upgrade it.")
    for problem in _problems(content, kinds):
        raise ValueError(problem)
    return content


def _problems(content: dict[str, Any], kinds: Iterable[str]) -> Iterator[str]:
    yield from _unknown("key", content, ("version", "cues", "ordinals", "patterns"))
    cues, patterns = content.get("cues") or {}, content.get("patterns") or []
    if not isinstance(cues, dict) or not isinstance(patterns, list):
        yield "`cues` should map each kind to its phrases, and `patterns` should be a list."
    yield from _unknown("kind of cue", cues, kinds)
    for kind, phrases in cues.items():
        if not (isinstance(phrases, str) or _is_strings(phrases)):
            yield f"the cue `{kind}` should be a list of phrases. Put numbers, `yes` and `no` in quotes."
    if not _is_strings(content.get("ordinals") or []):
        yield "`ordinals` should be a list of words, from the first on."
    for number, rule in enumerate(patterns, 1):
        yield from (f"pattern {number}: {problem}" for problem in _pattern_problems(rule))


def _pattern_problems(rule: Any) -> Iterator[str]:
    if isinstance(rule, dict):
        yield from _unknown("key", rule, ("name", "field", "pattern", "confidence", "when"))
    if not isinstance(rule, dict) or not _is_strings([rule.get(key) for key in ("name", "field", "pattern")]):
        yield "it needs a `name`, a `field` and a `pattern`."
    yield from _unknown("field", [rule["field"]], PATTERN_FIELDS)
    confidence = rule.get("confidence", 1)
    if not isinstance(confidence, int | float) or not 0 < confidence <= 1:
        yield "its `confidence` should be above 0 and at most 1."
    try:
        re.compile(rule.get("when", ""))
        if "value" not in re.compile(rule["pattern"]).groupindex:
            yield "mark the value in it as (?P<value>...)."
    except (re.error, TypeError, OverflowError) as error:
        yield f"it is no regular expression: {error}."


def _unknown(what: str, names: Iterable[object], known: Iterable[str]) -> Iterator[str]:
    known = sorted(known)
    for name in names:
        if name not in known:
            nearest = get_close_matches(str(name).lower(), known, 1)
            remedy = f"Did you mean `{nearest[0]}`?" if nearest else f"Use one of: {', '.join(known)}."
            yield f"`{name}` is no {what}. {remedy}"


def _is_strings(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)
