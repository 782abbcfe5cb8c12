"""Makes every listing a plain `<pre>` without line numbers, however the page marks it up."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gleanery.boilerplate.nodes import ancestors, classes, element, empty, outermost, remove
from gleanery.page.blocks import BLOCK_TAGS

_NUMBERS = re.compile(r"line-?_?n(?:o|um|r)|gutter|\b(?:ln|lnt|lnr|gl|blob-num|hljs-ln-n\w*|nums?)\b", re.I)
_MAYBE_NUMBERS = "[class*=line i],[class*=ln],[class*=gutter],[class*=num],[style*=user-select]"
_LINE = re.compile(r"(?:^|\s)(?:(?:cm|ec|code|view|token|crayon|js-file|CodeMirror|ace)[-_])?line(?:\s|$)")
_CODE_BOX = re.compile(
    r"code|fragment|highlight|syntax|listing|source|snippet|terminal|cm-|editor|blob", re.I
)
_KEEPS_LINES = re.compile(r"white-space\s*:\s*(?:pre|break-spaces)(?!-line)", re.I)
_MONOSPACED = re.compile(r"mono|courier|consolas|menlo", re.I)
_CONTROLS = "button, [class*=copy-], [class*=toolbar]"
_LANGUAGE = re.compile(
    r"(?:\b(?:language|lang|highlight(?:-source)?|src)-|\bbrush: ?|\bsourceCode +|\bhljs +(?![\w]+-))"
    r"([\w+#]{1,20})"
)
_NAME = re.compile(r"[\w+#]{1,20}")
_NO_LANGUAGES = (
    "default",
    "none",
    "nohighlight",
    "plain",
    "undefined",
    "wrapper",
    "container",
    "numberSource",
)


def rewrite(
    tree: LexborHTMLParser, pres: list[LexborNode], styled: list[LexborNode], lines: list[LexborNode]
) -> None:
    for pre in outermost(pres):
        _remove_gutter(pre)
        _remove_numbers(pre)
        for control in pre.css(_CONTROLS)[::-1]:
            if control.mem_id != pre.mem_id and len(control.text()) < 30 and control.tag != "code":
                remove(control)
    boxes = {box.mem_id: box for line in lines if (box := _box_of(line))}
    for box in outermost(boxes.values()):
        _remove_gutter(box)
        _remove_numbers(box)
        rows = [row for row in box.iter() if row.tag == "tr" or _LINE.search(classes(row))]
        if rows and not _is_numbers(code := "\n".join([row.text().strip("\r\n") for row in rows])):
            _fill(tree, box, code)
    for node in outermost(filter(_shows_lines, styled)):
        for line_end in node.css("br"):
            line_end.replace_with("\n")
        if "\n" in node.text().strip() and node.css_first("pre, div, p") in (None, node):
            _remove_numbers(node)
            _fill(tree, node, node.text())


def language_of(pre: LexborNode) -> str:
    """Gives the language that the page names for a listing, or nothing."""
    inner = pre.css_first("code")
    for node in (*filter(None, [inner]), pre, *ancestors(pre, 7)):
        get = node.attributes.get
        # Further out, `lang-en` is the language of the page.
        name = get("class") or ""
        is_about_code = _CODE_BOX.search(name) or (name.startswith("language-") and node.tag == "div")
        if node.tag not in ("pre", "code") and not is_about_code:
            continue
        named = [get("data-language") or "", get("data-lang") or "", *_LANGUAGE.findall(get("class") or "")]
        if language := next(filter(_NAME.fullmatch, named), ""):
            return "" if language in _NO_LANGUAGES else language
    return ""


def _fill(tree: LexborHTMLParser, box: LexborNode, code: str) -> None:
    empty(box)
    box.insert_child(element(tree, "pre", code.replace("\xa0", " ")))


def _box_of(line: LexborNode) -> LexborNode | None:
    """Gives the element that holds this line and the others, if it is a line of code outside any `<pre>`."""
    if line.tag not in ("div", "td", "pre") or not _LINE.search(classes(line)):
        return None
    around = list(ancestors(line, 7))
    if any(node.tag == "pre" for node in around) or not any(_CODE_BOX.search(classes(n)) for n in around):
        return None
    return around[line.tag == "td"] if len(around) > 1 else None


def _shows_lines(node: LexborNode) -> bool:
    if (parent := node.parent) is None or parent.tag == "pre" or node.tag == "pre":
        return False
    style = node.attributes.get("style") or ""
    if _KEEPS_LINES.search(style):
        is_code = node.tag in ("code", "tt") or bool(
            _MONOSPACED.search(style) or _CODE_BOX.search(classes(node))
        )
    else:
        # A style sheet is not read, but `<code>` that is a block's whole text is meant as a listing.
        is_alone = node.tag == "code" and _is_edge(node.prev, "prev") and _is_edge(node.next, "next")
        is_code = (
            is_alone
            and parent.tag in BLOCK_TAGS
            and (parent.tag == "div" or node.css_first("br") is not None)
        )
    return is_code and not any(around.tag == "pre" for around in ancestors(node, 8))


def _is_edge(node: LexborNode | None, onward: str) -> bool:
    if node is not None and node.is_empty_text_node:
        node = getattr(node, onward)
    return node is None or node.tag in BLOCK_TAGS


def _remove_gutter(listing: LexborNode) -> None:
    """Removes the column of line numbers that stands before a listing, in a cell or a box of its own."""
    for node in (listing, *ancestors(listing, 4)):
        before = node.prev
        before = before.prev if before is not None and before.is_empty_text_node else before
        if before is not None and before.is_element_node:
            is_marked = _NUMBERS.search(classes(before))
            if is_marked or before.tag in ("td", "pre"):
                numbers, lines = before.text(separator=" "), node.text().strip().count("\n") + 1
                if _is_numbers(numbers) and (is_marked or len(numbers.split()) == lines > 1):
                    remove(before)
            return


def _remove_numbers(listing: LexborNode) -> None:
    for node in listing.css(_MAYBE_NUMBERS):
        get = node.attributes.get
        name = get("class") or ""
        # To a highlighter, `num` alone is a number in the code.
        is_marked = (name != "num" and _NUMBERS.search(name)) or "select:none" in (
            get("style") or ""
        ).replace(" ", "")
        if is_marked and node.mem_id != listing.mem_id and _is_numbers(node.text(separator=" ")):
            remove(node)


def _is_numbers(text: str) -> bool:
    """Tells whether a text only counts upwards, as line numbers do."""
    words = text.replace(":", " ").split()
    if not words or not all(word.isdecimal() and len(word) < 7 for word in words):
        return False
    return list(map(int, words)) == list(range(int(words[0]), int(words[0]) + len(words)))
