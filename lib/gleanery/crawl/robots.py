"""robots.txt, by RFC 9309."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from protego import Protego
from protego._utils import _quote_path

from gleanery.page.links import AGENT

MAX_BYTES = 512 * 1024
# Some files have only the start of one.
_BYTE_ORDER_MARK = re.compile(rb"\A\xef(?:\xbb\xbf?)?")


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
        self._agent = agent
        self._parsed = Protego.parse(_BYTE_ORDER_MARK.sub(b"", body).decode(encoding, "replace"))
        self.sitemaps = list(self._parsed.sitemaps)
        self.delay = self._parsed.crawl_delay(agent) or 0.0

    def judge(self, url: str) -> Permission:
        return Permission(self._parsed.can_fetch(url, self._agent), self._deciding_rule(url))

    def _deciding_rule(self, url: str) -> str | None:
        # Protego has no public way to name the rule. It keeps them with the strongest first.
        group = self._parsed._get_matching_rule_set(self._agent)
        if group is None:
            return None
        path = _quote_path(url)
        rule = next((rule for rule in group._rules if rule.value.match(path)), None)
        return f"{rule.field.capitalize()}: {unquote(rule.value._pattern)}" if rule else None
