"""What the tags and class names of elements say of their purpose."""

from functools import cache

import numpy as np

from gleanery.boilerplate.letters import Array, Letters


class Cue:
    """What an element's name may say of it. These are plain bits, since numpy is slow with an enum's."""

    COMMENT = 1
    REPLY_FORM = 2
    RECENT = 4
    RELATED = 8
    CAPTION = 16
    BYLINE = 32
    DATE = 64
    BOX = 128
    CHROME = 256
    CONSENT = 512
    FORM = 1024
    PROMOTION = 2048


# Words are compared by their stems, so `comment` also stands for `commentlist` and `commentaires`.
_WORDS = {
    Cue.COMMENT: "comment kommentar komentarz comentario comments cmt cmnt disqus dsq responses replies "
    "reacties reactie usercomment yorum yorumlar wpdiscuz",
    Cue.REPLY_FORM: "respond login signin policy rules guidelines disclaimer button pagination pager "
    "pingback trackback actions sort closed nocomments",
    Cue.RECENT: "recent latest popular sidebar last most top",
    Cue.RELATED: "related similar recommended yarpp relatedposts crp outbrain taboola seealso teaser teasers "
    "trending popular upsell upsells verwandte",
    Cue.CAPTION: "figcaption caption credit credits bildunterschrift legende",
    Cue.BYLINE: "byline author authors autor auteur writer dateline",
    Cue.DATE: "date datum time timestamp published pubdate posted postdate",
    Cue.BOX: "aside figure infobox factbox callout pullquote bio",
    Cue.CHROME: "nav navbar navigation menu footer breadcrumb share sharing social button contentinfo",
    Cue.CONSENT: "cookie cookies consent gdpr onetrust cmp didomi cmplz",
    Cue.FORM: "form fieldset",
    Cue.PROMOTION: "ad ads advert advertisement promo newsletter subscribe signup sponsored banner cta",
}


@cache
def _table() -> tuple[Array, Array]:
    cues: dict[int, int] = {}
    for cue, words in _WORDS.items():
        for stem in Letters([words]).stems.tolist():
            cues[stem] = cues.get(stem, 0) | cue
    stems, bits = np.array(sorted(cues.items())).T
    return stems.copy(), bits.copy()


def find_cues(names: Letters) -> Array:
    """Gives the `Cue` bits of each name."""
    stems, bits = _table()
    places = stems.searchsorted(names.stems)
    found = (stems.take(places, mode="clip") == names.stems).nonzero()[0]
    cues = np.zeros(len(names.lengths), np.int64)
    np.bitwise_or.at(cues, names.owners[found], bits[places[found]])
    return cues
