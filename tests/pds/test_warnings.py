"""What `learn` says of a rule that may be wrong."""

import pytest

from gleanery.pds.learning import learn_and_check
from gleanery.pds.learning.doubts import Evidence, Rival, doubts_of
from gleanery_schemas.wrapper import WrapperField
from support.lessons import page, site

SHOP = site("<h1>{0}</h1><p class=price>{1}</p>")


def checked(*more):
    return learn_and_check([{"page": SHOP[0], "values": {"price": "49,90 €"}}], [*SHOP, *more])


def test_a_sound_rule_has_no_warning():
    checkup = checked()
    assert checkup.wrapper.fields["price"].warnings == []
    assert checkup.wrapper.fields["price"].confidence >= 0.5
    assert checkup.page_to_teach() is None


@pytest.mark.parametrize(
    ("body", "warning"),
    [
        ("", "it finds nothing on https://depot.example/odd"),
        ("<p class=price>Ask us for an offer</p>", "is unlike its other values"),
        ("<p class=price>10-15 €</p>", "cannot be read as money"),
    ],
)
def test_a_page_beyond_those_learned_from_is_checked_and_named(body, warning):
    usual = site("<h1>Wagon {n}</h1><p class=price>3{n},50 €</p>", [()] * 25)
    checkup = checked(*usual, page(f"<h1>Crane</h1>{body}", "odd"))
    field = checkup.wrapper.fields["price"]
    assert warning in "\n".join(field.warnings) and field.confidence < 0.5
    odd, fields = checkup.page_to_teach()
    assert (odd.url, fields) == ("https://depot.example/odd", ["price"])


@pytest.mark.parametrize(
    ("rival", "said"),
    [
        (Rival(0.5, [["2433", "900"]]), None),
        (Rival(0.5, [["₹2,433", "₹900"]]), None),
        (Rival(0.5, [["2433", "850"]]), "finds '850' on a"),
        (Rival(0.5, [["2433"]]), "leaves out '900' on a"),
        (Rival(5, [["2433", "850"]]), None),
    ],
)
def test_a_close_rival_is_a_doubt_only_if_it_means_other_values(rival, said):
    evidence = Evidence(WrapperField(), ["2433"], {}, [rival], ["a"], [["2433", "900"]], [1], [[]])
    expected = [f"another rule fits the examples too, and {said}"] if said else []
    assert [doubt.said for doubt in doubts_of(evidence)] == expected
