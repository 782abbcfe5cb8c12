"""What is so plain to a reader that it is not left to the network."""

import numpy as np

from gleanery.boilerplate.choice import BodyChoice
from gleanery.boilerplate.letters import Array
from gleanery.boilerplate.outline import Outline

_PANEL = 500
_SENTENCE = 50
_LABEL = 30
_LONGEST_LIST = 30


def tidy(outline: Outline, choice: BodyChoice, chances: Array) -> None:
    choice.keep(
        _like_the_body(outline, choice.body) & (chances > 0.02), "it is marked up like the rest of the text"
    )
    hidden = outline.sizes @ (choice.body & outline.hidden)
    # More hidden text than a notice is a story that a script reveals.
    if hidden < min(_PANEL, outline.sizes @ choice.body / 2):
        choice.drop(outline.hidden, "it is hidden")
    blocks, seen = outline.document.blocks, set[str]()
    buttons, repeats, announced = np.zeros((3, len(outline)), bool)
    for index in choice.body.nonzero()[0].tolist():
        text, tag = blocks[index].text, blocks[index].element.tag
        if len(text) < _LABEL:
            buttons[index] = tag == "button" and "?" not in text
        elif len(text) > _SENTENCE and tag not in ("pre", "td"):
            repeats[index] = text in seen
            seen.add(text)
        if text[-1] in ":：" and len(text) > _LABEL:
            announced[index + 1 : _end_of_list(outline, index)] = True
    choice.drop(buttons, "it is a button")
    choice.drop(repeats, "it repeats an earlier block")
    choice.keep(announced, "the sentence before it announces this list")


def _like_the_body(outline: Outline, body: Array) -> Array:
    """Prose in a container of the same class as most of the body's: a story may be cut into several."""
    looks = (
        outline.styles[outline.parents[outline.owners]] * len(outline.names) + outline.styles[outline.owners]
    )
    is_prose = (outline.sizes > _SENTENCE) & (outline.link_density < 0.3) & ~outline.hidden
    # A look that most of them have is also their median.
    if own := sorted(looks[body & is_prose].tolist()):
        look = own[len(own) // 2]
        if 2 * own.count(look) > len(own) and " " in outline.names[look // len(outline.names)].strip():
            return np.asarray(is_prose & (looks == look))
    return np.zeros_like(body)


def _end_of_list(outline: Outline, index: int) -> int:
    """Gives the end of a list that stands between this paragraph and more text beside it, or else 0."""
    blocks, elements = outline.document.blocks, outline.document.elements
    paragraph = blocks[index].element
    if paragraph.tag != "p" or paragraph.index + 1 == len(elements):
        return 0
    after = elements[paragraph.index + 1]
    is_list = after.tag in ("ul", "ol") and after.parent is paragraph.parent and after.first == index + 1
    goes_on = after.end < len(blocks) and blocks[after.end].element.parent is after.parent
    return after.end if is_list and goes_on and not after.hidden and after.end - index < _LONGEST_LIST else 0
