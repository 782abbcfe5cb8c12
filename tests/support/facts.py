"""Pages for the tests of facts."""

import json

from gleanery import Page, read_facts

URL = "https://shop.example/kettle"
BUY = "<button>Add to cart</button>"


def script(data):
    return (
        f'<script type="application/ld+json">{data if isinstance(data, str) else json.dumps(data)}</script>'
    )


def product(name="Blue Kettle", price="24.90", **more):
    offer = {
        "@type": "Offer",
        "price": price,
        "priceCurrency": "EUR",
        "availability": "https://schema.org/InStock",
    }
    return {"@context": "https://schema.org", "@type": "Product", "name": name, "offers": offer, **more}


def html(body="", head="", name="Blue Kettle", lang="en"):
    return (
        f'<html lang="{lang}"><head><meta charset="utf-8"><title>{name} | Kitchen Shop</title>'
        f"{head}</head><body><header><p>Free shipping over €50</p>"
        "<nav><a href=/>Home</a><a href=/cart>Cart €0.00</a></nav></header>"
        f'<main><div class="product"><h1>{name}</h1>{body}</div></main><footer>Gift cards from €10</footer>'
    )


def page(body="", head="", url=URL, **more):
    return Page.from_html(html(body, head, **more), url)


def main(*arguments, **more):
    found = read_facts(page(*arguments, **more))
    assert found and found[0]["is_main"] and not any(one["is_main"] for one in found[1:])
    return found[0]
