"""Small questions about a tree's nodes, and small changes to them."""

from collections.abc import Iterable, Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode


def classes(node: LexborNode) -> str:
    return node.attributes.get("class") or ""


def ancestors(node: LexborNode, most: int) -> Iterator[LexborNode]:
    """Yields the nearest elements around a node, the innermost first."""
    around = node.parent
    while most and around is not None and around.is_element_node:
        yield around
        around, most = around.parent, most - 1


def outermost(nodes: Iterable[LexborNode]) -> Iterator[LexborNode]:
    """Yields those of the nodes, given in the page's order, that lie in no other. Work on them is linear."""
    inner = set[int]()
    for node in nodes:
        if node.mem_id not in inner:
            inner.update([part.mem_id for part in node.traverse()])
            yield node


def element(tree: LexborHTMLParser, tag: str, text: str) -> LexborNode:
    made = tree.create_node(tag)
    made.insert_child(text)
    return made


def remove(node: LexborNode) -> None:
    node.decompose(recursive=False)


def empty(node: LexborNode) -> None:
    while (child := node.first_child) is not None:
        remove(child)
