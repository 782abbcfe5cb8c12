"""Which rule is preferred, what is warned of, and what the user may state."""

import json
from decimal import Decimal

import pytest

from gleanery import GleaneryError, Wrapper, learn_wrapper
from support.lessons import ITEMS, column, found, page, site, taught


@pytest.mark.parametrize("typed", ["115.00", "115.0", "115", "£115.00"])
def test_the_spelling_of_an_amount_does_not_decide_the_rule(typed):
    rows = [
        ("Starting bid:", "115.0", "£115.00", "Lamp"),
        ("Price:", "1.99", "GBP 1.99", "Battery CR 2032"),
        ("Prix:", "12.5", "12,50 EUR", "Cable"),
    ]
    pages = site('<h1>{3}</h1><p>{0} <span itemprop="price" content="{1}">{2}</span>', rows)
    wrapper = taught(pages, price=typed)
    prices = [(own := wrapper.extract(p)).typed("price", own.matches["price"][0]) for p in pages]
    assert prices == [(115, "GBP"), (Decimal("1.99"), "GBP"), (Decimal("12.5"), "EUR")]


def test_a_term_of_schema_org_is_taken_by_its_path():
    def product(state):
        offer = {"itemCondition": "http://schema.org/NewCondition", "availability": state}
        data = {"@context": "http://schema.org/", "@type": "Product", "offers": offer}
        return page(f'<script type="application/ld+json">{json.dumps(data)}</script>')

    pages = list(map(product, ("http://schema.org/InStock", "https://schema.org/SoldOut", "PreOrder")))
    assert found(taught(pages, availability="InStock"), pages, "availability") == [
        "InStock",
        "SoldOut",
        "PreOrder",
    ]


def test_a_whole_heading_beats_a_word_of_the_title():
    names = ["Chinos", "HARBOUR - Slim fit jeans", "ALPINE DOWN - Winter coat", "Lace-up ankle boots"]
    pages = [
        page(f"<h1>{name}</h1>", head=f"<meta name=title content='Acme {name} - blue'>") for name in names
    ]
    assert found(taught(pages, name="Chinos"), pages, "name") == names


def test_a_word_stands_for_a_phrase_and_a_count_keeps_its_unit():
    rows = [
        ("<li><b>Hardcover:</b> 576 pages", "Alder; First edition (May 2010)"),
        ("<li><b>Paperback:</b> 88 pages", "St. Olaf's Press (June 2009)"),
        ("<li><b>Audio CD</b>", "Birch & Sons; Unabridged (July 2011)"),
    ]
    pages = site("<ul>{0}<li><b>Publisher:</b> {1}<li><b>ISBN:</b> 030726999{n}</ul>", rows)
    wrapper = taught(pages, publisher="Alder", pages_count="576")
    assert found(wrapper, pages, "publisher") == ["Alder", "St. Olaf's Press", "Birch & Sons"]
    assert found(wrapper, pages, "pages_count") == ["576", "88"]


def test_a_label_may_turn_plural():
    people = [f"<h4>Maker:</h4><a>{maker}</a>" for maker in column(3)[:4]] + [
        "<h4>Makers:</h4><a>Bo Ek</a>, <a>Cy Vos</a>"
    ]
    pages = site("<div>{0}</div><div><h4>Seller:</h4><a>Depot {n}</a></div>", [[own] for own in people])
    assert found(taught(pages, maker="Ada Brandt"), pages[-1:], "maker") == ["Bo Ek", "Cy Vos"]


def test_links_to_another_part_of_the_site_are_no_items():
    rows = (
        f'<a href="/item/{n}">{name}</a> ' + '<a href="/spec/1">Spec</a>' * (n == 3)
        for n, name in enumerate(column(0))
    )
    pages = [page(f"<p>{' - new<br>'.join(rows)}</p>")]
    assert found(taught(pages, name=column(0)[:2]), pages, "name") == column(0)


@pytest.mark.parametrize(
    ("template", "currency"),
    [
        ("<p><b class=v>{0}</b> <i>€</i></p>", "EUR"),
        ("<p>CHF&nbsp;<b class=v>{0}</b></p>", "CHF"),
        (
            '<meta property="og:price:amount" content="{0}">'
            '<meta property="og:price:currency" content="SEK">',
            "SEK",
        ),
        (
            '<script type="application/ld+json">'
            '{{"@type":"Offer","price":"{0}","priceCurrency":"PLN"}}</script>',
            "PLN",
        ),
        ("<p>5 € <b class=v>{0}</b></p>", None),
        ("<p><b class=v>{0}</b></p><p>€</p>", None),
    ],
)
def test_a_bare_amount_beside_a_currency_is_money(template, currency):
    pages = site(template, [["39.30"], ["7.25"]])
    own = taught(pages, price="39.30").extract(pages[1])
    assert own.typed("price", own.matches["price"][0]) == (
        (Decimal("7.25"), currency) if currency else Decimal("7.25")
    )


def test_a_selector_needs_no_example_and_keeps_offsets():
    rows = "".join(f"<tr><td><a HREF='/i/{n}'>{row[0]}</a><td>{row[1]}" for n, row in enumerate(ITEMS))
    listing = page(f"<table id=t>{rows}</table>")
    fields = {
        "link": {"css": "#t > tbody a::attr(href)"},
        "price": {"css": "td:nth-child(2)"},
        "no": {"css": "q"},
    }
    wrapper = Wrapper.from_json(learn_wrapper({"examples": [{"page": listing}], "fields": fields}).to_json())
    own = wrapper.extract(listing)
    assert own.records == [{"link": f"/i/{n}", "price": row[1]} for n, row in enumerate(ITEMS)]
    assert [listing.text[value.start : value.end] for value in own.matches["price"]] == column(1)
    assert [field.type for field in wrapper.fields.values()] == ["url", "money", "text"]
    assert "finds no text" in wrapper.fields["no"].problem


@pytest.mark.parametrize(
    ("hint", "message"), [({"css": "td >"}, "not a CSS selector"), ({"path": "$.a[1:]"}, "from '\\[1:]' on")]
)
def test_a_wrong_selector_or_path_is_explained(hint, message):
    with pytest.raises(GleaneryError, match=message):
        learn_wrapper({"examples": [{"page": page("<p>a")}], "fields": {"a": hint}})


def test_a_price_that_each_size_repeats_is_no_list():
    def product(price):
        data = {"@type": "Product", "offers": [{"sku": size, "price": price} for size in "ABCDEFGHIJKL"]}
        return page(f'<script type="application/ld+json">{json.dumps(data)}</script>')

    pages = list(map(product, ("344.00", "49.10", "99.99")))
    assert [taught(pages, price="344.00").extract(own).records for own in pages[1:]] == [
        [{"price": "49.10"}],
        [{"price": "99.99"}],
    ]


def test_one_page_in_twenty_overrules_a_rule_that_it_breaks():
    pages = [page(f"<div id=job><h1>Fitter, grade {n}</h1></div><div><p>Apply now</div>") for n in range(19)]
    pages.append(page("<div id=job><h1>Driver, grade 2</h1></div><div><h1>Benefits, part 1</h1></div>"))
    wrapper = taught(pages, title="Fitter, grade 0")
    assert wrapper.extract(pages[-1]).values == {"title": ["Driver, grade 2"]}
