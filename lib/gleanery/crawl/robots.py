"""robots.txt, by RFC 9309."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from protego import Protego
from protego._protego import (
    _ALLOW_DIRECTIVE,
    _CRAWL_DELAY_DIRECTIVE,
    _DISALLOW_DIRECTIVE,
    _USER_AGENT_DIRECTIVE,
    _extract_directive,
)
from protego._utils import _quote_path

from gleanery.page.links import AGENT

MAX_BYTES = 512 * 1024
# Some files have only the start of one.
_BYTE_ORDER_MARK = re.compile(rb"\A\xef(?:\xbb\xbf?)?")
# A version or a comment may follow the name, as in `gleanery/0.1.0`.
_PRODUCT = re.compile(r"\*(?!\S)|\*?([\w-]+)")


class Permission(NamedTuple):
    allowed: bool
    rule: str | None
    """The line that decided, such as `Disallow: /cart`; None where no line matches."""


class Robots:
    def __init__(self, body: bytes, agent: str = AGENT) -> None:
        if len(body) >= MAX_BYTES:
            # Half a line could allow or forbid more than the whole of it.
            body = body[:MAX_BYTES].rpartition(b"\n")[0]
        encoding = "utf-16" if body[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8"
        text = _BYTE_ORDER_MARK.sub(b"", body).decode(encoding, "replace")
        self._parsed = Protego.parse("\n".join(["User-agent: *", *_lines_for(agent.lower(), text)]))
        self.sitemaps = list(self._parsed.sitemaps)
        self.delay = self._parsed.crawl_delay(AGENT) or 0.0

    def judge(self, url: str) -> Permission:
        return Permission(self._parsed.can_fetch(url, AGENT), self._deciding_rule(url))

    def _deciding_rule(self, url: str) -> str | None:
        # Protego has no public way to name the rule. It keeps them with the strongest first.
        group = self._parsed._get_matching_rule_set(AGENT)
        if group is None:
            return None
        path = _quote_path(url)
        rule = next((rule for rule in group._rules if rule.value.match(path)), None)
        return f"{rule.field.capitalize()}: {unquote(rule.value._pattern)}" if rule else None


def _lines_for(agent: str, text: str) -> list[str]:
    """Picks the lines that bind an agent, since Protego takes `glean` for `gleanery` and splits groups.

    Only a rule ends a group's list of agents. A Crawl-delay is for the agents that are named above it.
    """
    groups, for_all = dict[str, list[str]](), list[str]()
    named, has_rules = set[str](), False
    for line in text.splitlines():
        line = line.partition("#")[0].strip()
        field, value = (line and _extract_directive(line)) or ("", "")
        if field in _USER_AGENT_DIRECTIVE:
            named, has_rules = set() if has_rules else named, False
            product = _PRODUCT.match(value.lower())
            if product and (name := product[1] or "*") in (agent, "*"):
                named.add(name)
                groups.setdefault(name, [])
        elif (is_rule := field in _ALLOW_DIRECTIVE | _DISALLOW_DIRECTIVE) or field in _CRAWL_DELAY_DIRECTIVE:
            has_rules |= is_rule
            for name in named:
                groups[name].append(line)
        else:
            for_all.append(line)
    return groups.get(agent, groups.get("*", [])) + for_all
