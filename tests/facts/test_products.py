import json
from decimal import Decimal

import pytest

from gleanery import Page, read_facts
from support.facts import BUY, URL, main, page, product, script

RELATED = "<section class=related><h2>You may also like</h2>{}</section>".format(
    "".join(
        f"<a class=card href=/{n}><h3>Mug {n}</h3><span class=price>€{n}.50</span></a>" for n in range(3, 7)
    )
)


def said(found, *names):
    return tuple(str(found[name]) if isinstance(found[name], Decimal) else found[name] for name in names)


def state(**data):
    return f"<script>window.state = {json.dumps({'product': {'title': 'Blue Kettle', **data}})};</script>"


def test_markup_alone_is_enough():
    data = product(sku="K-1", gtin13="4006381333931", brand={"name": "Acme &amp; Co"}, image=["/k.jpg"])
    found = main(head=script(data))
    assert said(found, "price", "currency", "availability") == ("24.90", "EUR", "InStock")
    assert said(found, "sku", "gtin", "brand") == ("K-1", "4006381333931", "Acme & Co")
    assert (found["image"], set(found["sources"].values())) == ("https://shop.example/k.jpg", {"json-ld"})


@pytest.mark.parametrize(
    ("declared", "shown", "expected"),
    [
        ("24.90", "<p class=price>€24.90</p>", ("24.90", None, "json-ld+page")),
        ("24.90", "<p class=price><del>€30.00</del> €24.90</p>", ("24.90", "30.00", "json-ld+page")),
        ("30.00", "<p class=price><del>€30.00</del> €24.90</p>", ("24.90", "30.00", "page")),
        ("30.00", "<p class=old-price>€30.00</p><p class=price>€24.90</p>", ("24.90", "30.00", "page")),
        ("30.00", "<p class=price>Was €30.00 Now €24.90</p>", ("24.90", None, "page")),
        ("29.00", "<p class=price>€24.90</p>", ("24.90", None, "page")),
        ("2490", "<p class=price>€24<sup>90</sup></p>", ("24.90", None, "page")),
        ("0", "<p class=price>€24.90</p>", ("24.90", None, "page")),
        ("1.299", "<p class=price>1.299,00 €</p>", ("1299.00", None, "json-ld+page")),
        ("24.90", "<p class=price></p><p>Delivery: €4.95</p>", ("24.90", None, "json-ld")),
        ("24.90", "<p class=price></p>" + RELATED, ("24.90", None, "json-ld")),
    ],
)
def test_markup_is_weighed_against_the_page(declared, shown, expected):
    found = main(shown + BUY, script(product(price=declared)))
    assert (*said(found, "price", "regular_price"), found["sources"]["price"]) == expected


def test_what_markup_writes_ambiguously_or_wrongly_is_null():
    found = main(head=script(product(price="1.299", gtin13="4006381333932")), lang="de")
    assert said(found, "price", "gtin") == (None, None)


@pytest.mark.parametrize(
    ("shown", "lang", "expected"),
    [
        ("<div class=price><span>$</span><span>19</span><sup>99</sup></div>", "en-US", ("19.99", "USD")),
        (
            "<div class=price><span>19</span><span>,</span><span>99</span> <b>€</b></div>",
            "de",
            ("19.99", "EUR"),
        ),
        ("<p><s>1 490 Kč</s> <b>1 290 Kč</b></p><p>1 066 Kč bez DPH</p>", "cs", ("1290", "CZK")),
        ("<p class=price>$19.99</p><p>or 4 payments of $5.00</p>", "en", ("19.99", None)),
        ("<p class=price>£12.00 – £18.00</p>", "en", ("12.00", "GBP")),
        ("<p class=price><span>$19</span></p><p><span>12</span> reviews</p>", "en-CA", ("19", "CAD")),
    ],
)
def test_a_shop_without_markup(shown, lang, expected):
    found = main(f"{shown}<p>SKU: <b>K-100</b></p><p class=stock>In stock</p>{BUY}{RELATED}", lang=lang)
    assert said(found, "price", "currency") == expected
    assert said(found, "name", "sku", "availability") == ("Blue Kettle", "K-100", "InStock")
    assert set(found["sources"].values()) == {"page"}


def test_a_countrys_domain_names_the_dollar():
    assert main(f"<p class=price>$5.00</p>{BUY}", url="https://a.com.au/k", lang="en-US")["currency"] == "AUD"


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        ("<p class=stock>Out of stock</p>", "OutOfStock"),
        ("<button disabled>Sold out</button>", "OutOfStock"),
        (f'<p style="display:none">Out of stock</p>{BUY}', "InStock"),
        (f"<select><option>S - sold out<option>M</select>{BUY}", "InStock"),
        (f"{BUY}<div class=related><a href=/m>Mug <i>Sold out</i></a></div>", "InStock"),
    ],
)
def test_the_page_may_overrule_declared_stock(shown, expected):
    assert main(f"<p class=price>€24.90</p>{shown}", script(product()))["availability"] == expected


def test_a_button_that_stays_beside_a_notice_is_no_stock():
    assert main(f"<p class=price>€24.90</p><p class=stock>Sold out</p>{BUY}")["availability"] == "OutOfStock"


def test_a_button_does_not_overrule_declared_stock():
    data = product(offers={"price": 5, "availability": "http://schema.org/OutOfStock"})
    assert main(BUY, script(data))["availability"] == "OutOfStock"


def test_the_main_product_is_found_among_others():
    others = [product("Red Mug", "3.50", url="/mug"), product("Tea Towel", "6")]
    found = read_facts(page(BUY, script([*others, product(isRelatedTo=product("Lid", "2"))])))
    assert [said(one, "name", "price", "is_main") for one in found] == [
        ("Blue Kettle", "24.90", True),
        ("Red Mug", "3.50", False),
        ("Tea Towel", "6", False),
        ("Lid", "2", False),
    ]
    assert found[1]["link"] == "https://shop.example/mug"


def test_variants_and_the_one_that_the_url_selects():
    def variant(size, price, stock):
        offer = {"price": price, "priceCurrency": "EUR", "availability": stock, "url": f"?size={size}"}
        return {"@type": "Product", "sku": f"K-{size}", "size": size, "offers": offer}

    sizes = [variant("XS", 9, "OutOfStock"), variant("MM", 10, "InStock"), variant("XL", 12, "InStock")]
    head = script({"@type": "ProductGroup", "name": "Blue Kettle", "hasVariant": sizes})
    found = main(head=head)
    assert said(found, "price", "availability") == ("10", "InStock")
    assert [(one["name"], one["price"]) for one in found["variants"]] == [("XS", 9), ("MM", 10), ("XL", 12)]
    assert said(main(head=head, url=f"{URL}?size=XS"), "price", "sku", "availability") == (
        "9",
        "K-XS",
        "OutOfStock",
    )


def test_a_list_price_in_the_markup_is_the_regular_one():
    prices = [{"priceType": "https://schema.org/StrikethroughPrice", "price": 30}, {"price": 25}]
    found = main(head=script(product(offers={"priceSpecification": prices})))
    assert said(found, "price", "regular_price") == ("25", "30")


def test_microdata_is_read_with_its_raised_cents():
    found = main("""<div itemscope itemtype="http://schema.org/Product"><b itemprop=name>Blue Kettle</b>
        <p itemprop=offers itemscope><span itemprop=price>€19<sup>99</sup></span></p></div>""")
    assert said(found, "price", "currency") == ("19.99", "EUR")


def test_state_in_cents_is_scaled_by_the_shown_price():
    variants = [{"title": "1 l", "sku": "K1", "price": 2490}, {"title": "2 l", "sku": "K2", "price": 2990}]
    head = state(price=2490, compare_at_price=3000, available=True, vendor="Acme", variants=variants)
    found = main(f"<p class=price>€24.90</p>{BUY}", head)
    assert said(found, "price", "regular_price", "brand") == ("24.90", "30.00", "Acme")
    assert [str(one["price"]) for one in found["variants"]] == ["24.90", "29.90"]
    assert found["sources"]["price"] == "page+state"


@pytest.mark.parametrize(("price", "expected"), [({"value": 24.9, "currency": "EUR"}, "24.9"), (2490, None)])
def test_a_page_that_scripts_draw_has_its_state(price, expected):
    source = f"<title>Blue Kettle</title><div id=app></div>{state(price=price, sku='K1', inStock=False)}"
    [found] = read_facts(Page.from_html(source, URL))
    assert said(found, "name", "price", "sku", "availability") == (
        "Blue Kettle",
        expected,
        "K1",
        "OutOfStock",
    )


def test_state_settles_a_doubt_between_markup_and_page():
    shown, head = "<p>Today €21.00</p>", script(product())
    assert said(main(shown, head + state(price="24.90")), "price") == ("24.90",)
    assert said(main(shown, head + state(price="21.00")), "price") == ("21.00",)


@pytest.mark.parametrize("has_markup", [True, False])
def test_a_list_is_not_one_product(has_markup):
    names = [f"Kettles {kind}" for kind in ("Blue", "Red", "Steel", "Glass", "Travel", "Copper")]
    tiles = (
        f"<li class=product><h2>{name}</h2><p class=price>€{20 + n}.00</p>{BUY}"
        for n, name in enumerate(names)
    )
    head = script([product(name) for name in names]) * has_markup
    found = read_facts(page(f"<ul>{''.join(tiles)}</ul>", head, name="Kettles"))
    assert [one["is_main"] for one in found] == [False] * 6 * has_markup


@pytest.mark.parametrize("head", ["", script([{"@type": "NewsArticle"}, product()])])
def test_an_article_is_not_a_product(head):
    prose = "<p>We boiled water for a month; the kettle did as well as others that cost twice as much.</p>"
    found = read_facts(
        page(f"{prose * 3}<p>It costs <b>€24.90</b>.</p>{prose * 5}", head, name="Blue Kettle review")
    )
    assert not any(one["is_main"] for one in found)


@pytest.mark.parametrize(
    "terms",
    [
        {"eligibleQuantity": {"minValue": 100}},
        {"businessFunction": "http://purl.org/goodrelations/v1#LeaseOut"},
    ],
)
def test_the_price_is_that_of_buying_one(terms):
    offers = [{"price": 8, **terms}, {"price": 10, "eligibleQuantity": {"minValue": 1}}]
    assert main(head=script(product() | {"offers": offers}))["price"] == 10
