"""Tell languages, and guess encodings. Each job has a second library, for where the first has no wheel.

CLD2 is ten times as fast as py3langid. Both guessers of encodings are Firefox's chardetng.
"""

import re
from functools import cache
from importlib.util import find_spec
from typing import Any

# CLD2 refuses text with control characters or noncharacters.
_REFUSED = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffd-\U0001ffff\U0002fffe-\U0010ffff]")
_MODERN_CODES = {"iw": "he", "jw": "jv", "zh-Hant": "zh", "yue": "zh", "wuu": "zh"}
_FEW_BYTES, _ENOUGH = 30, 1200
_SURE = 0.5


def by_cld2(text: str) -> str | None:
    import pycld2

    _, _, ((_, code, *_), *_) = pycld2.detect(_REFUSED.sub(" ", text), isPlainText=True)
    return None if code == "un" or code.startswith(("xx", "zz")) else _MODERN_CODES.get(code, str(code))


def by_langid(text: str) -> str | None:
    if len(sample := text.strip()[:_ENOUGH].encode("utf-8", "replace")) < _FEW_BYTES:
        return None
    code, confidence = _identifier().classify(sample)
    return None if confidence < _SURE or code == "zxx" else _MODERN_CODES.get(code, str(code))


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def by_chardetng(data: bytes) -> str | None:
    import chardetng_py

    return str(chardetng_py.detect(data, allow_utf8=True))


def by_turbohtml(data: bytes) -> str | None:
    import turbohtml.detect

    return turbohtml.detect.detect(data).encoding


guess_encoding = by_chardetng if find_spec("chardetng_py") else by_turbohtml
"""Gives the label of the likeliest encoding."""
detect = by_cld2 if find_spec("pycld2") else by_langid
"""Gives the ISO 639 code, or None with too little text to tell."""
