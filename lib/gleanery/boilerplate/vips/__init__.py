"""Vision-based page segmentation (Cai, Yu, Wen and Ma, 2003).

The page is laid out and cut into a tree of visual blocks. The body is the visual block that holds the most
prose and the fewest links, where what lies in the middle of the page counts most.
"""

import numpy as np

from gleanery.boilerplate.choice import BodyChoice
from gleanery.boilerplate.parsed import ParsedPage
from gleanery.boilerplate.selectors import Selectors
from gleanery.boilerplate.vips.browser import WIDTH, lay_out
from gleanery.boilerplate.vips.segments import segment

_SHORT = 40


def choose(parsed: ParsedPage) -> BodyChoice:
    outline, boxes = parsed.outline, lay_out(parsed.page, Selectors(drop=parsed.matches.selectors))
    body = np.zeros(len(outline), bool)
    if not boxes:
        return BodyChoice(body)
    from_middle = np.ones(len(outline))
    from_middle[list(boxes)] = [max(box.left - WIDTH / 2, WIDTH / 2 - box.right, 0) for box in boxes.values()]
    plain = outline.sizes * (1 - outline.link_density) * ~parsed.comments.section
    prose = plain * np.minimum(plain / (2 * _SHORT), 1) * 0.25 ** (2 * from_middle / WIDTH)
    worth = prose - (outline.sizes - plain) - _SHORT / 4
    main = max(segment(outline.document, boxes).walk(), key=lambda visual: worth[visual.blocks].sum())
    body[main.blocks] = True
    return BodyChoice(body & (outline.link_density < 0.8))
