"""The rule of a field for which the user gave a CSS selector or a JSON path."""

from gleanery.errors import UsageError
from gleanery.pds.json_path import parse_path
from gleanery.pds.learning.goal import Goal, RuleCandidate
from gleanery_schemas.wrapper import CssExtractor, Extractor, FieldHint, JsonExtractor, LinkedDataExtractor


def given_rule(goal: Goal, hint: FieldHint) -> RuleCandidate | None:
    """Gives None if it finds nothing. A path is tried in each script of an HTML page."""
    first, page = hint.many is False, goal.pages[0]
    extractors: list[Extractor]
    if hint.path and (hint.path.startswith("$") or not page.is_html):
        parse_path(hint.path)
        scripts = dict.fromkeys(script for own in goal.pages[:3] for script in own.scripts)
        extractors = [JsonExtractor(kind="json", script=s, path=hint.path, first=first) for s in scripts]
    elif hint.path:
        extractors = [LinkedDataExtractor(kind="json-ld", path=hint.path, first=first)]
    elif page.is_html:
        extractors = [CssExtractor(kind="css", selector=hint.css or "", first=first)]
    else:
        raise UsageError(f"{goal.name}: a CSS selector needs HTML pages. Give an example or a JSON path.")
    rules = [RuleCandidate([one], [own.find(one) for own in goal.pages]) for one in extractors]
    return max((r for r in rules if any(r.values)), key=lambda r: sum(map(bool, r.values)), default=None)
