"""Whether a page has content of its own, and if not, why."""

import re

import numpy as np

from gleanery.boilerplate.cues import Cue
from gleanery.boilerplate.letters import ELLIPSIS, STOP, Array
from gleanery.boilerplate.parsed import ParsedPage
from gleanery.page.not_found import NOT_FOUND, TITLE_PARTS

LINK_INDEX = "link_index"

_LOGIN = re.compile(
    r"\b(?:log|sign)(?:ged|ed)?[ -]?(?:in|on)\b|members only|subscribers only|subscribe to (?:read|continue)"
    r"|anmeld|einloggen|connexion|connecte[rz]|inici\w+ sesión|accedi|inloggen|zaloguj"
    r"|войти|вход|登录|ログイン"
)
_DEMAND = re.compile(
    r"(?:(?:log|sign)(?:ged|ed)?[ -]?in|subscribe|register)[^.]{0,40} to (?:continue|read|view|see|access)"
    r"|(?:members|subscribers)[ -]only|only (?:available )?(?:to|for) (?:members|subscribers)"
)
_COOKIES = re.compile(r"cookie|consent|einwillig|privacy|datenschutz|confidentialité|personal data")
_PURPOSE = re.compile(
    r"consent|privacy|partner|advert|website|\bsite|personal|brows|experience|services|einwillig|daten|werb"
    r"|inhalte|webseite|données|publici|datos|dati\b|dados|gegevens|danych"
)
_AGREE = re.compile(r"accept|agree|allow all|reject|akzept|zustimm|acept|accett|aceit|zgadzam|принять|同意")
_ROBOT = re.compile(
    r"just a moment|checking (?:your browser|if the site)"
    r"|(?:you are|you['’]re|are you) (?:a |not a )?(?:human|robot)"
    r"|^access (?:to this page has been )?denied|attention required|unusual traffic|^(?:403 )?forbidden$"
)
_SCRIPTS = re.compile(
    r"(?:enable|activate|turn on|requires?|needs?|without|aktivieren sie|activer|activez) javascript"
    r"|javascript[^.]{0,40}(?:required|disabled|enabled|aktivier|needed|not available)|^\W*loading\W*$"
)
_LABEL = 20
_SENTENCE = 50
_NOTICE_SIZE = 500
_CONSENT_SIZE = 3000


def find_fault(parsed: ParsedPage, body: Array, is_manual: bool) -> str | None:
    """Gives the reason why a page has no content, or None. Only one with little prose can be a notice."""
    outline = parsed.outline
    is_prose = (outline.sizes > _SENTENCE) & (outline.link_density < 0.5)
    size = float(outline.sizes @ (body & is_prose))
    is_index = _is_index(parsed, body, is_manual)
    if size < 2 * _NOTICE_SIZE or is_index:
        parts = (part.strip(" .!") for title in _titles(parsed) for part in TITLE_PARTS.split(title))
        if any(map(NOT_FOUND.fullmatch, parts)):
            return "soft_404"
    is_blank = not size and outline.sizes @ body < 2 * _SENTENCE
    if size < _CONSENT_SIZE and _is_consent_wall(parsed, is_prose if is_blank else body & is_prose):
        return "consent_wall"
    is_short = size < _NOTICE_SIZE and outline.sizes @ body < _CONSENT_SIZE
    if is_short and (reason := _notice(parsed, body, size)):
        return reason
    if is_index:
        return LINK_INDEX
    if outline.sizes @ body > _LABEL or outline.counts[body, STOP].any():
        return None
    return "empty" if outline.document.tree.css_first("script[src]") is None else "script_shell"


def _notice(parsed: ParsedPage, body: Array, prose: float) -> str | None:
    outline, tree = parsed.outline, parsed.outline.document.tree
    own = _own_text(parsed)
    lines = _lines(parsed, body if prose else own)
    opening = _titles(parsed)
    if prose < _NOTICE_SIZE / 2:
        opening += lines[:2] + _lines(parsed, own & outline.headings)[:2]
    if any(map(NOT_FOUND.search, opening)):
        return "soft_404"
    if any(map(_ROBOT.search, opening)) and outline.sizes.sum() < 2 * _NOTICE_SIZE:
        return "bot_wall"
    if tree.css_first("input[type=password]") is not None:
        unlinked = ~outline.hidden & (outline.link_density < 0.5)
        is_bare = not prose and outline.sizes @ (body | own) < 4 * _SENTENCE
        if any(map(_LOGIN.search, opening + _lines(parsed, unlinked & is_bare))):
            return "login_wall"
    if _mostly(_DEMAND, lines):
        return "login_wall"
    is_blank = outline.sizes @ own < _LABEL and (body & (outline.sizes > 15)).sum() < 4
    if _mostly(_SCRIPTS, lines) or (is_blank and not prose and tree.css_first("script") is not None):
        return "script_shell"
    return None


def _own_text(parsed: ParsedPage) -> Array:
    """The blocks that are shown, are no links, and lie outside menus and footers."""
    outline = parsed.outline
    frames = outline.named(Cue.CHROME)
    frames = frames[outline.ends[frames] - outline.firsts[frames] < len(outline)]
    if (headline := parsed.title.block) is not None:
        frames = frames[(outline.firsts[frames] > headline) | (outline.ends[frames] <= headline)]
    return np.asarray(~outline.hidden & (outline.link_density < 0.5) & ~outline.within(frames))


def _titles(parsed: ParsedPage) -> list[str]:
    return [parsed.title.text.lower(), parsed.outline.document.title[:300].lower()]


def _lines(parsed: ParsedPage, chosen: Array) -> list[str]:
    return [parsed.outline.texts[index].lower() for index in chosen.nonzero()[0]]


def _mostly(pattern: re.Pattern[str], lines: list[str]) -> bool:
    return 2 * sum(len(line) for line in lines if pattern.search(line)) > sum(map(len, lines))


def _is_consent_wall(parsed: ParsedPage, prose: Array) -> bool:
    lines = _lines(parsed, prose)
    if not (_mostly(_COOKIES, lines) and _mostly(_PURPOSE, lines)):
        return False
    return any(_AGREE.search(text.lower()) for text in parsed.outline.texts if len(text) < 40)


def _is_index(parsed: ParsedPage, body: Array, is_manual: bool) -> bool:
    outline = parsed.outline
    chosen = body.nonzero()[0]
    if not len(chosen):
        return bool((outline.link_density > 0.8).sum() > 3)
    first, end = max(chosen[0] - 2, 0), chosen[-1] + 1
    sizes, links = outline.sizes[first:end], outline.link_density[first:end]
    # What a manual leaves out between its kept blocks is a menu, and no part of its own list.
    entries = int(((links > 0.8) & (sizes > 15) & (body[first:end] | (not is_manual))).sum())
    cut_off = outline.counts[first:end, ELLIPSIS] > 0
    prose = sizes * (1 - links) * body[first:end] * ((sizes > 80) | is_manual) * ~cut_off
    return entries >= 4 and prose.sum() < 40 * entries and prose.sum() < 1000
