"""Translates presentation MathML into TeX. Letters and signs outside ASCII stay as they are."""

import re

from selectolax.lexbor import LexborNode

_DEEPEST = 48
_SIGNS = str.maketrans(
    {sign: f"\\{sign}" for sign in "{}%#&_$"}
    | {"\\": r"\backslash ", "−": "-", "∑": r"\sum ", "∏": r"\prod ", "∫": r"\int ", "∞": r"\infty "}
    | {"×": r"\times ", "⋅": r"\cdot ", "±": r"\pm ", "≤": r"\le ", "≥": r"\ge ", "≠": r"\ne "}
    | dict.fromkeys("\u2061\u2062\u2063\u2064", "")
)
_FUNCTIONS = re.compile(r"(?:arc)?(?:sin|cos|tan)h?|cot|log|ln|exp|lim|min|max|det|sup|inf|gcd")
_ACCENTS = {"^": "hat", "ˆ": "hat", "¯": "overline", "‾": "overline", "~": "tilde", "˜": "tilde"}
_ACCENTS |= {"→": "vec", "⃗": "vec", "˙": "dot", "¨": "ddot"}
_FORMS = {
    ("mfrac", 2): r"\frac{{{1}}}{{{2}}}",
    ("mroot", 2): r"\sqrt[{2}]{{{1}}}",
    ("msup", 2): "{0}^{{{2}}}",
    ("msub", 2): "{0}_{{{2}}}",
    ("munder", 2): "{0}_{{{2}}}",
    ("mover", 2): r"\overset{{{2}}}{{{1}}}",
    ("msubsup", 3): "{0}_{{{2}}}^{{{3}}}",
    ("munderover", 3): "{0}_{{{2}}}^{{{3}}}",
}
"""How an element with so many children is written. 0 is the first child in braces, if it needs them."""
_ATOM = re.compile(r".|\d+|\\[a-zA-Z]+ ?")


def as_tex(node: LexborNode, depth: int = 0) -> str:
    tag, children = node.tag or "", [child for child in node.iter() if child.is_element_node]
    if tag in ("annotation", "annotation-xml", "mphantom"):
        return ""
    if not children or depth > _DEEPEST:
        return _token(tag, node.text().strip())
    parts = [as_tex(child, depth + 1) for child in children]
    get = node.attributes.get
    if tag == "mover" and parts[-1] in _ACCENTS:
        return f"\\{_ACCENTS[parts[-1]]}{{{parts[0]}}}"
    if tag == "mfrac" and len(parts) == 2 and get("linethickness") in ("0", "0px", "0pt"):
        return f"{{{parts[0]} \\atop {parts[1]}}}"
    if form := _FORMS.get((tag, len(parts))):
        return form.format(parts[0] if _ATOM.fullmatch(parts[0]) else f"{{{parts[0]}}}", *parts)
    if tag == "msqrt":
        return f"\\sqrt{{{''.join(parts)}}}"
    if tag == "mfenced":
        opening, closing = (
            (get(name, usual) or "").translate(_SIGNS) for name, usual in (("open", "("), ("close", ")"))
        )
        return opening + (get("separators", ",") or "")[:1].join(parts) + closing
    if tag == "mtable":
        return r"\begin{matrix}" + r" \\ ".join(parts) + r"\end{matrix}"
    return (" & " if tag in ("mtr", "mlabeledtr") else "").join(parts)


def _token(tag: str, text: str) -> str:
    if tag == "math":
        return text
    if _FUNCTIONS.fullmatch(text):
        return f"\\{text} "
    written = text.translate(_SIGNS)
    if tag in ("mtext", "ms") and text:
        return f"\\text{{{written}}}"
    return f"\\mathrm{{{written}}}" if tag == "mi" and len(text) > 1 else written or " " * (tag == "mspace")
