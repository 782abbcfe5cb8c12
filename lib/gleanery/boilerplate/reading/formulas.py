"""Makes each formula one `<math>` element that holds only its TeX between dollars."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gleanery.boilerplate import tex
from gleanery.boilerplate.nodes import ancestors, classes, element, outermost, remove
from gleanery.boilerplate.reading.mathml import as_tex

_RENDERED = re.compile(r"(?:^|\s)(?:katex(?:-display)?|mwe-math-element|MathJax\w*)(?:\s|$)")
_MATH = re.compile(r"(?:^|\s)(?:math|arithmatex|mathjax|math-(?:inline|display|tex|container))(?:\s|$)")
_IMAGE = re.compile(r"math|latex|\btex\b|formula|equation|codecogs", re.I)
_DISPLAY = re.compile(r"display|block|dsp", re.I)
_COMMAND = re.compile(r"\\[a-zA-Z]+ ?[{_^]|[_^]\{")


def rewrite(
    tree: LexborHTMLParser,
    scripts: list[LexborNode],
    maths: list[LexborNode],
    images: list[LexborNode],
    named: list[LexborNode],
) -> None:
    """Takes MathJax's scripts, MathML, images and elements whose class says that they hold mathematics."""
    done = set[int]()

    def replace(node: LexborNode, source: str, is_display: bool) -> None:
        if (
            node.mem_id not in done
            and node.parent is not None
            and (written := tex.delimited(source, is_display))
        ):
            done.update([part.mem_id for part in node.traverse()])
            node.replace_with(element(tree, "math", written))

    for script in scripts:
        if (kind := script.attributes.get("type") or "").startswith("math/tex"):
            while (
                (shown := script.prev) is not None and shown.is_element_node and "MathJax" in classes(shown)
            ):
                done.update([part.mem_id for part in shown.traverse()])
                remove(shown)
            replace(script, re.sub(r"%? ?<!\[CDATA\[|%? ?\]\]>", "", script.text()), "display" in kind)
    for math in outermost(maths):
        if math.mem_id not in done:
            copies = [node for node in ancestors(math, 4) if _is_rendering(node)]
            is_display = any(_says_display(node) for node in (math, *copies))
            replace(copies[-1] if copies else math, _source(math), is_display)
    holders = [node for node in named if _MATH.search(classes(node))]
    inside = [image for node in outermost(holders) for image in node.css("img")]
    for image in [*inside, *filter(_is_formula, images + [node for node in named if node.tag == "img"])]:
        alone = (
            image.parent is not None
            and image.prev is None
            and image.next is None
            and image.parent.tag != "span"
        )
        replace(image, image.attributes.get("alt") or "", alone or _says_display(image))
    for node in holders:
        text = node.first_child
        if text is not None and text.is_text_node and text.next is None:
            source = (text.text_content or "").strip()
            if tex.is_one_formula(source) or (
                "$" not in source and "\\(" not in source and node.tag != "p" and tex.has_syntax(source)
            ):
                replace(text, source, node.tag == "div" or _says_display(node))


def _is_rendering(node: LexborNode) -> bool:
    return node.tag == "mjx-container" or bool(_RENDERED.search(classes(node)))


def _says_display(node: LexborNode) -> bool:
    return node.attributes.get("display") in ("block", "true") or bool(_DISPLAY.search(classes(node)))


def _is_formula(image: LexborNode) -> bool:
    alt, src = (image.attributes.get(name) or "" for name in ("alt", "src"))
    is_named = _IMAGE.search(classes(image)) or ("latex" in src and tex.has_syntax(alt))
    return bool(is_named or tex.is_one_formula(alt.strip()) or _COMMAND.search(alt))


def _source(math: LexborNode) -> str:
    """Gives the TeX that the author wrote, where the page has it, and else translates the MathML."""
    if (note := math.css_first("annotation[encoding*=tex i]")) is not None:
        return note.text()
    if (own := math.css_first("[data-latex]")) is not None:
        return own.attributes["data-latex"] or ""
    inner = math.css_first("math")
    return "" if inner is None else inner.attributes.get("alttext") or as_tex(inner)
