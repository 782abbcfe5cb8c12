import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery import GleaneryError, Page, read_facts
from gleanery.facts import Facts
from support.facts import page, product, script


def read(markup):
    facts = Facts(page(markup))
    items = [(item["syntax"], item["type"], json.loads(item["data"])) for item in facts.items()]
    return items, [fault.reason for fault in facts.faults]


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ('{"@type": "Thing", "name": "a",}', "a"),
        ('{"@type": "Thing"\n "name": "a"}', "a"),
        ('//<![CDATA[\n{"@type": "Thing", "name": "a"};\n//]]>', "a"),
        ('<!-- {"@type": "Thing", /* the name */ "name": "http://a"} -->', "http://a"),
        ("{'@type': 'Thing', name: 'it\\'s'}", "it's"),
        ('{"@type": "Thing", "name": "a\nb\tc"}', "a\nb\tc"),
        ('{"@type": "Thing", "name": "12" pizza, "hot", today"}', '12" pizza, "hot", today'),
        ('{"@type": "Thing", "name": "C:\\dir", "sku": ,}', "C:\\dir"),
        ("{&quot;@type&quot;: &quot;Thing&quot;, &quot;name&quot;: &quot;a&quot;}", "a"),
        ('\ufeff{"@type": "Thing", "name": "half \\ud83d"}', "half \ufffd"),
    ],
)
def test_json_ld_is_read_as_sites_write_it(written, name):
    [(_, kind, data)], faults = read(script(written))
    assert (kind, data["name"], faults) == ("Thing", name, [])


@pytest.mark.parametrize(
    "written",
    [
        '[{"@type": "A"}, {"@type": "X", "price": 12 90}, {"@type": "B"}]',
        '{"@graph": [{"@type": "A"}, {"@type": "X", "price": {{ price }}}, {"@type": "B"}]}',
        '{"@type": "A"} {"@type": "B"} {"@type": "X", "price": 12',
        '[{"@type": "A"}, {"@type": "B"}, {"@type": "X", "price": 12,90}]',
    ],
)
def test_a_broken_item_costs_only_itself(written):
    items, faults = read(script(written) + script({"@type": "C"}))
    assert ([kind for _, kind, _ in items], faults) == (["A", "B", "C"], ["broken_json_ld"])


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        ("[" * 100_000, "markup_over_limit"),
        ('{"a":' * 300 + "1" + "}" * 300, "markup_over_limit"),
        ("{," + " " * (3 << 20) + "}", "markup_over_limit"),
        ("undefined", "broken_json_ld"),
    ],
    ids=["lists", "objects", "long", "no JSON"],
)
def test_json_over_a_limit_has_a_reason(written, reason, caplog):
    found = read_facts(page(head=script(written) + script(product())))
    assert found[0]["name"] == "Blue Kettle"
    assert reason in caplog.text


def test_microdata_with_nesting_references_and_loose_properties():
    items, _ = read("""<div itemscope itemtype="https://schema.org/Product" itemref="far">
        <b itemprop="name alternateName">Blue <i>Kettle</i></b><img itemprop="image" src="/a.jpg">
        <p itemprop="offers" itemscope><meta itemprop="price" content="5"></p></div>
        <p id="far"><time itemprop="releaseDate" datetime="2024-01-02">then</time></p>
        <i itemprop="x">y</i>""")
    data = {"@type": "https://schema.org/Product", "name": "Blue Kettle", "alternateName": "Blue Kettle"}
    data |= {"image": "https://shop.example/a.jpg", "offers": {"price": "5"}, "releaseDate": "2024-01-02"}
    assert items == [("microdata", "Product", data), ("microdata", None, {"x": "y"})]


def test_rdfa_and_open_graph():
    items, _ = read("""<div vocab="https://schema.org/" typeof="schema:Product">
        <meta property="og:type" content="product"><meta property="og:image" content="a">
        <meta property="og:image" content="b"><b property="schema:name">Kettle</b>
        <p property="offers" typeof="Offer"><span property="price" content="5">five</span></p></div>""")
    offers = {"@type": "Offer", "price": "5"}
    assert items == [
        ("rdfa", "Product", {"@type": "schema:Product", "name": "Kettle", "offers": offers}),
        ("opengraph", "product", {"@type": "product", "og:type": "product", "og:image": ["a", "b"]}),
    ]


def test_deep_and_heavy_microdata_is_bounded():
    items, _ = read('<div itemprop="a b c" itemscope>' * 1000)
    assert 30 < len(items) < 40
    assert read('<div itemprop="a">' * 1000 + "word " * 20_000)[1] == ["markup_over_limit"]


def test_a_page_that_is_not_html_is_refused():
    with pytest.raises(GleaneryError, match="read from HTML"):
        read_facts(Page("a.pdf", b"%PDF-1.4"))


KEYS = """@type @id @graph @value name title offers price image url brand hasVariant priceSpecification
    location address baseSalary value recipeInstructions recipeIngredient itemListElement totalTime
    startDate sku variants availability itemOffered description"""
LEAVES = [
    "Product",
    "Recipe",
    "Event",
    "JobPosting",
    "Offer",
    "Blue Kettle",
    "#a",
    "1.299",
    "\ud83d",
    "http://[",
]
VALUES = st.recursive(
    st.sampled_from(
        [*LEAVES, None, True, 0, -1, 1e300, 1e-30, 10**40, "", "9999-12-31T23:59-12:00", "P1e9D"]
    ),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=6)
    ),
    max_leaves=20,
)


@given(st.sampled_from(LEAVES[:4]), st.dictionaries(st.sampled_from(KEYS.split()), VALUES, max_size=12))
def test_any_json_gives_rows_that_the_tables_hold(kind, data):
    from gleanery.lake.parquet import to_arrow
    from gleanery_schemas.tables.facts import STRUCTURED_DATA, TABLE_OF_TYPE

    data = {"name": "Blue Kettle", "@id": "#a"} | data | {"@type": kind}
    facts = Facts(page("<p class=price>€5</p>", f"{script(data)}<script>var a = {json.dumps(data)}</script>"))
    assert to_arrow(facts.items(), STRUCTURED_DATA.file_schema).num_rows
    for entity in facts.entities():
        to_arrow([entity], TABLE_OF_TYPE[entity["type"]].file_schema).validate(full=True)
