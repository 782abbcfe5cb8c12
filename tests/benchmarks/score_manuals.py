"""Scores of what survives of a manual. Each is a mean over a site's pages that have the thing.

f1         lower-cased bag of words of `text`; a Chinese or Japanese character counts as a word
headings   share that are headings, of any level
code       share of blocks whose lines follow each other in one code block, with their relative
           indentation and their blank lines
rows       share of table rows (of two filled cells or more) whose cells are, in order, cells of one row
formulas   share whose TeX is in the Markdown's source, unescaped, white space and delimiters aside;
           those with none of \\ ^ _ { are not counted, since a bare "x" is found anywhere
footnotes  share whose words are in the Markdown

Headings, cells and footnotes are compared by letters and digits (by symbols if they have none),
so escapes, links and emphasis cost nothing. What the page has twice must be found twice.
"""

import html
import re
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import Any

import lxml.html
from lxml.html import HtmlElement
from lxml.html.defs import tags
from markdown_it import MarkdownIt

Row = dict[str, Any]

KINDS = ("headings", "code", "rows", "formulas", "footnotes")
WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W\u3040-\u30ff\u3400-\u9fff]+")
MARKDOWN = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
MARKDOWN.validateLink = lambda url: True  # file: and javascript: too


def mean(values: Iterable[float]) -> float | None:
    items = list(values)
    return round(sum(items) / len(items), 4) if items else None


def word_f1(true: str, found: str) -> float:
    want, got = Counter(WORD.findall(true.lower())), Counter(WORD.findall(found.lower()))
    return 2 * (want & got).total() / (want.total() + got.total() or 1)


def key(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).casefold()
    return re.sub(r"[\W_]", "", text) or re.sub(r"[\s`\\]", "", text)


def render(markdown: str) -> HtmlElement:
    """Markdown as a tree. Vec<T> and footnotes stay text, and a definition list is read as a list."""
    markdown = re.sub(r"(?m)^( *):   (?=\S)", r"\1-   ", markdown)
    page = MARKDOWN.render(re.sub(r"(?m)^( *)\[\^[\w-]+\]:", r"\1", markdown))
    page = re.sub(r"</?([A-Za-z][\w-]*)[^<>]*>", lambda m: m[0] if m[1] in tags else html.escape(m[0]), page)
    return lxml.html.document_fromstring(f"<body>{page}</body>")


def readings(node: HtmlElement) -> set[str]:
    """A heading's or cell's key, with and without its pictures' descriptions and its lists' numbers."""
    texts = node.text_content(), "".join(node.xpath(".//text()|.//img/@alt"))
    return {key(form) for text in texts for form in (text, re.sub(r"(?<!\S)\d+\. ", "", text))}


def lost_headings(wanted: list[str], tree: HtmlElement) -> list[str]:
    found = [readings(node) for node in tree.iter("h1", "h2", "h3", "h4", "h5", "h6")]
    lost = []
    for heading in wanted:
        match = next((keys for keys in found if key(heading) in keys), None)
        found.remove(match) if match else lost.append(heading)
    return lost


def lost_rows(wanted: list[list[str]], tree: HtmlElement) -> list[list[str]]:
    found = [[readings(cell) for cell in row.iterchildren("td", "th")] for row in tree.iter("tr")]

    def holds(row: list[set[str]], keys: list[str]) -> bool:
        cells = iter(row)
        return all(any(one in cell for cell in cells) for one in keys)

    lost = []
    for cells in sorted(wanted, key=lambda cells: -sum(map(bool, cells))):
        keys = list(filter(None, map(key, cells)))
        match = next((row for row in found if holds(row, keys)), None)
        found.remove(match) if match else lost.append(cells)
    return lost


def lines(code: str, tab: int) -> list[str]:
    return [line.rstrip().expandtabs(tab) for line in code.replace("\xa0", " ").split("\n")]


def take(block: str, found: list[list[str]]) -> bool:
    """Find a block's lines, and strike them out so that they count once."""
    want = textwrap.dedent("\n".join(lines(block, 4))), textwrap.dedent("\n".join(lines(block, 8)))
    first, size = block.split("\n")[0].split(), block.count("\n") + 1
    for listing in found:
        for start in (i for i, line in enumerate(listing) if line.split() == first):
            if textwrap.dedent("\n".join(lines("\n".join(listing[start : start + size]), 4))) in want:
                listing[start : start + size] = ["\0"]
                return True
    return False


def lost_code(wanted: list[str], unfolded: dict[str, str], tree: HtmlElement) -> list[str]:
    for node in tree.xpath("//pre//br"):
        node.tail = "\n" + (node.tail or "")
    found = sorted((pre.text_content().split("\n") for pre in tree.xpath("//pre[not(.//pre)]")), key=len)
    blocks = sorted(wanted, key=len, reverse=True)
    return [b for b in blocks if not (b in unfolded and take(unfolded[b], found)) and not take(b, found)]


def lost_formulas(wanted: list[str], markdown: str) -> list[str]:
    source = re.sub(r"(?m)^(?: *>)+", "", markdown)
    source = re.sub(r"(?m)^ *\|.*", lambda row: row[0].replace("\\|", "|"), source)
    source = "".join(source.split())
    lost = []
    for tex in sorted(wanted, key=len, reverse=True):
        source, hits = re.subn(r"(?<!\\)" + re.escape("".join(tex.split())), "\0", source, count=1)
        if not hits:
            lost.append(tex)
    return lost


def losses(gold: Row, markdown: str) -> dict[str, tuple[list[Any], list[Any]]]:
    """For each kind of thing, what the page has and what of that is lost."""
    tree = render(markdown)
    rows = [row for table in gold["tables"] for row in table if sum(map(bool, row)) > 1]
    formulas = [tex for tex in gold["formulas"] if re.search(r"[\\^_{]", tex)]
    prose = readings(tree) if gold["footnotes"] else set()
    return {
        "headings": (gold["headings"], lost_headings(gold["headings"], tree)),
        "code": (gold["code"], lost_code(gold["code"], gold["code_unfolded"], tree)),
        "rows": (rows, lost_rows(rows, tree)),
        "formulas": (formulas, lost_formulas(formulas, markdown)),
        "footnotes": (
            gold["footnotes"],
            [n for n in gold["footnotes"] if not any(key(n) in p for p in prose)],
        ),
    }


def means(scores: list[Row]) -> Row:
    return {name: mean(s[name] for s in scores if s.get(name) is not None) for name in ("f1", *KINDS)}


def by_site(pairs: Iterable[tuple[Row, Row]]) -> dict[str, Row]:
    """Takes each page's labels with its row of `articles`."""
    sites: dict[str, list[Row]] = {}
    for gold, found in pairs:
        page = {"f1": word_f1(gold["text"], found["text"])}
        for kind, (wanted, lost) in losses(gold, found["markdown"]).items():
            page[kind] = 1 - len(lost) / len(wanted) if wanted else None
        sites.setdefault(gold["site"], []).append(page)
    return {site: means(pages) for site, pages in sites.items()}
