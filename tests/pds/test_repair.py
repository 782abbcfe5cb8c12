import pytest

from gleanery import GleaneryError
from gleanery.pds.learning.repair import repair_wrapper
from support.lessons import ITEMS, column, found, page, site, taught

OLD = "<h1>{0}</h1><span class=price>{1}</span><table><tr><th>Scale:<td>{2}<tr><th>Maker:<td>{3}</table>"
NEW = (
    "<aside><h2>Delivery</h2><p>Free from <b>80,00 €</b></p></aside><main><h1 class=x1>{0}</h1>"
    "<dl><dt>Maker<dd>{3}<dt>Scale<dd>{2}<dt>Era<dd>III</dl><div class=buy><strong>{1}</strong></div></main>"
)
OTHERS = [
    ("Crane wagon", "31,20 €", "N", "Lea Novak"),
    ("Station lamp", "7,80 €", "TT", "Sam Okoro"),
    ("Diesel shunter", "139,00 €", "H0m", "Ines Duarte"),
    ("Coal bunker", "15,10 €", "G", "Tom Reyes"),
]
FIELDS = ("name", "price", "scale", "maker")


@pytest.fixture(scope="module")
def old():
    return taught(site(OLD), **dict(zip(FIELDS, ITEMS[0], strict=True)))


def rows(wrapper, pages):
    return [tuple(record.values()) for page in pages for record in wrapper.extract(page).records]


@pytest.mark.parametrize("items", [ITEMS, OTHERS], ids=["the same items", "other items"])
def test_every_field_is_found_again(old, items):
    pages = site(NEW, items)
    assert rows(old, pages) != items
    new = repair_wrapper(old, pages)
    assert rows(new, pages) == items
    assert [(f.type, f.role, f.repeats) for f in new.fields.values()] == [
        (f.type, f.role, f.repeats) for f in old.fields.values()
    ]
    assert all(field.confidence > 0.5 for field in new.fields.values())


def test_a_field_that_is_gone_stays_empty_and_is_found_when_it_returns(old):
    pages = site(NEW.replace("<dt>Maker<dd>{3}", ""), OTHERS)
    new = repair_wrapper(old, pages)
    assert (new.fields["maker"].extractors, new.fields["maker"].confidence) == ([], 0)
    assert "not found" in new.fields["maker"].problem
    assert rows(new, pages) == [row[:3] for row in OTHERS]
    assert rows(repair_wrapper(new, site(NEW)), site(NEW)) == ITEMS


def test_a_value_that_now_shares_a_text_with_its_label(old):
    pages = site("<h1>{0}</h1><p>Now only {1}, tax paid</p><ul><li>Scale: {2}<li>Maker: {3}</ul>", OTHERS)
    assert rows(repair_wrapper(old, pages), pages) == OTHERS


def test_a_known_price_that_is_now_struck_through_is_not_taken(old):
    sale = [(*row, f"{n + 11},00 €") for n, row in enumerate(ITEMS)]
    pages = site("<h1>{0}</h1><p><del class=price>{1}</del> <ins class=now>{4}</ins></p>", sale)
    known = {page.url: {"price": [row[1]]} for page, row in zip(pages, sale, strict=True)}
    assert found(repair_wrapper(old, pages, known), pages, "price") == column(4, sale)


def test_known_values_decide_between_places_that_look_alike_though_some_are_stale(old):
    items = [(*row, f"{n + 3},90 €") for n, row in enumerate(OTHERS)]
    pages = site("<h1>{0}</h1><p class=a>{4}</p><p class=b>{1}</p>", items)
    known = {page.url: {"price": [row[1]]} for page, row in zip(pages, items, strict=True)}
    known[pages[0].url] = {"price": ["33,33 €"]}
    assert found(repair_wrapper(old, pages, known), pages, "price") == column(1, items)


def test_a_table_that_became_cards():
    def listing(frame, row, items):
        return [
            page(frame.format("".join(row.format(*item, n=n + len(items)) for n, item in enumerate(items))))
        ]

    before = listing(
        "<table><tr><th>Model<th>Price{}</table>", "<tr><td><a href=/m/{n}>{0}</a><td>{1}", ITEMS
    )
    after = listing(
        "<main>{}</main>", "<article><b>{1}</b><h3><a href=/model/{n}>{0}</a></h3></article>", OTHERS
    )
    wrapper = taught(before, model=column(0)[:2], price=column(1)[:2], url=["/m/6", "/m/7"])
    expected = [(name, price, f"/model/{n + 4}") for n, (name, price, *_) in enumerate(OTHERS)]
    assert rows(repair_wrapper(wrapper, after), after) == expected


def test_pages_of_another_kind_are_refused(old):
    with pytest.raises(GleaneryError, match="None of the fields name, price, scale, maker"):
        repair_wrapper(
            old, [page("<p>We are closed for stocktaking, and will be back with you on Monday.</p>")]
        )
