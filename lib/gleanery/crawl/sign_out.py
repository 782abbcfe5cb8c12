"""Tells a link that would end the session."""

import re

_WORDS = (
    r"(?:log|sign)[-_ ]?(?:me[-_ ])?(?:out|off)|abmelden|ausloggen"
    r"|(?:se[-_ ])?d[ée]connect(?:er|ion)|d[ée]connexion"
    r"|cerrar[-_ ]sesi[oó]n|uitloggen|afmelden|wyloguj|disconnetti|выйти|выход|ログアウト|退出登录|로그아웃"
)
_IN_URL = re.compile(
    rf"(?:^|[/?&=])(?:(?:do|user|account|customer|session|wp)[-_.]?)?(?:{_WORDS})(?:\.\w+)?(?:$|[/?&=;#])",
    re.I,
)
_IN_ANCHOR = re.compile(rf"\W*(?:{_WORDS})(?:\W*|\s*\(.*\))", re.I)


def is_sign_out(url: str, anchor: str | None, signed_in: bool) -> bool:
    """Without credentials little can be lost, so then both the address and the text must say so."""
    says_so = bool(anchor and _IN_ANCHOR.fullmatch(anchor[:200].strip()))
    return says_so or bool(_IN_URL.search(url)) if signed_in else says_so and bool(_IN_URL.search(url))
