import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gleanery import GleaneryError, Page, Wrapper, learn_wrapper, read_pages
from gleanery.pds.learning.auto import own_examples
from gleanery.pds.source import Source
from support import EXAMPLES
from support.lessons import ITEMS, column, found, page, site, taught

NAMES, PRICES, SCALES, MAKERS = map(column, range(4))


@pytest.mark.parametrize(
    ("template", "number"),
    [
        pytest.param("<h1>{0}</h1><p>{1}</p><p>{3}</p>", 1, id="by position"),
        pytest.param("<table><tr><th>Maker<td>{3}<tr><th>Scale<td>{2}</table>", 2, id="unclosed cells"),
        pytest.param("<p>{0} made by {3} (in stock)</p>", 3, id="part of a text"),
        pytest.param("<p>Scale: {2} | Price: {1} | Maker: {3}</p>", 1, id="among labels"),
        pytest.param("<p><b>Maker</b> {3}<br><b>Scale</b> {2}</p>", 3, id="a bare text"),
        pytest.param("<h1>{0}</h1><span hidden class=maker>{3}</span>", 3, id="hidden"),
        pytest.param('<img src=x.png alt="Photo of {0}, boxed">', 0, id="part of an attribute"),
        pytest.param("<script>show({{scale: '{2}', by: '{3}'}})</script><h1>{0}</h1>", 3, id="in a script"),
        pytest.param("<pre>Item  {0}\nScale {2}\nMaker {3}\n</pre>", 2, id="preformatted"),
    ],
)
def test_one_example_finds_the_field_on_every_page(template, number):
    pages = site(template)
    assert found(taught(pages, value=ITEMS[0][number]), pages, "value") == column(number)


def test_a_value_that_spans_inline_tags_has_its_place_in_the_source():
    pages = site("<div class=price><b>{n}9</b>,<sup>95</sup>&nbsp;&euro;</div><p>{0}</p>")
    (value,) = taught(pages, price="09,95 €").extract(pages[3]).matches["price"]
    assert value.text == "39,95 €"
    assert pages[3].text[value.start : value.end] == "39</b>,<sup>95</sup>&nbsp;&euro;"


def test_links_are_given_as_the_page_has_them_even_if_taught_resolved():
    pages = site(
        '<h1>{0}</h1><a class=manual href="../pdf/{n}.pdf?a=1&amp;b=2">Manual</a><img src="/i/{n}.jpg">'
    )
    wrapper = taught(pages, manual="https://depot.example/pdf/0.pdf?a=1&b=2", photo="/i/0.jpg")
    assert wrapper.extract(pages[2]).values == {"manual": ["../pdf/2.pdf?a=1&b=2"], "photo": ["/i/2.jpg"]}
    assert {field.type for field in wrapper.fields.values()} == {"url"}


@pytest.mark.parametrize("typed", ["49,90 €", "49,90€", "49,90&nbsp;&euro;", " 49,90\u00a0€ ", "49.90", 49.9])
def test_a_price_as_people_type_it(typed):
    pages = site("<h1>{0}</h1><p class=cost>{1}</p>", lang="de")
    assert found(taught(pages, price=typed), pages, "price") == PRICES


@pytest.mark.parametrize("typed", ["TANK ENGINE", "tank  engine", "Tank\nengine"])
def test_a_name_in_other_case_or_spacing(typed):
    pages = site("<h1>{0}</h1><p>{1}</p>")
    assert found(taught(pages, name=typed), pages, "name") == NAMES


def test_other_pages_tell_which_occurrence_is_data():
    pages = site("<div class=tip>Tank engine</div><div class=name>{0}</div><div class=tip>Tank engine</div>")
    assert found(taught(pages, value="Tank engine"), pages, "value") == NAMES


def test_a_label_beats_a_position_that_shifts():
    rows = [(*row, "<tr><th>Era</th><td>III</td></tr>" * (n % 3)) for n, row in enumerate(ITEMS)]
    pages = site(
        "<table>{4}<tr><th>Scale</th><td>{2}</td></tr><tr><th>By</th><td>{3}</td></tr></table>", rows
    )
    assert found(taught(pages, value="H0"), pages, "value") == SCALES


def test_a_label_beats_the_shape_of_the_example():
    pages = sorted(read_pages(EXAMPLES / "site/shop"), key=lambda page: not page.url.endswith("item-1.html"))
    scales = found(taught(pages, scale="H0"), pages, "scale")
    assert len(scales) == 12 and "N" in scales


def test_a_page_without_the_field_gives_nothing():
    rows = [(*row, f"<dt>Maker:<dd>{row[3]}" * (n != 4)) for n, row in enumerate(ITEMS)]
    pages = site("<dl>{4}<dt>Model:<dd>{0}</dl>", rows)
    assert found(taught(pages, maker="Ada Brandt"), pages, "maker") == MAKERS[:4] + MAKERS[5:]


@pytest.mark.parametrize(
    "template",
    [
        "<h2>Parts</h2><ul><li>{}</li></ul>|</li><li>",
        "<h2>Parts</h2><p class=parts>{}</p>|<br>",
        "<p class=parts>Parts: {}</p>|, ",
    ],
)
def test_two_examples_on_a_page_teach_a_list(template):
    body, between = template.split("|")
    lists = [NAMES[:3], NAMES[2:], NAMES[5:], NAMES[1:5]]
    pages = site(body.format("{0}") + "<p>Ask us for more.</p>", [[between.join(own)] for own in lists])
    wrapper = taught(pages, part=NAMES[:2])
    assert [wrapper.extract(page).values["part"] for page in pages] == lists


def test_two_layouts_give_a_disjunction():
    pages = [*site("<h1>{0}</h1><i>{3}</i>", ITEMS[:3]), *site("<b class=t>{0}</b><i>{3}</i>", ITEMS[3:])]
    wrapper = learn_wrapper([{"page": pages[n], "values": {"name": NAMES[n]}} for n in (0, 3)], pages)
    assert len(wrapper.fields["name"].extractors) == 2
    assert found(wrapper, pages, "name") == NAMES


def test_a_negative_example_excludes_its_like():
    rows = (f"<li class='row{' ad' * (n in (2, 4))}'>{name}</li>" for n, name in enumerate(NAMES))
    pages = [page(f"<ul>{''.join(rows)}</ul>")]
    assert found(taught(pages, name=NAMES[:2]), pages, "name") == NAMES
    assert found(taught(pages, {"name": NAMES[2]}, name=NAMES[:2]), pages, "name") == [
        NAMES[n] for n in (0, 1, 3, 5)
    ]


def test_a_place_says_which_occurrence_is_meant_and_its_text_outlives_a_change():
    pages = site("<p class=a>{0}</p><p class=b>{1}</p>", [("x1", "x1"), ("x2", "y2")])
    for mark, expected in (("a>", "x2"), ("b>", "y2")):
        start = pages[0].text.index(mark + "x1") + 2
        assert found(taught(pages, v={"start": start, "end": start + 2}), pages[1:], "v") == [expected]
    pages = site("<h1>{0}</h1>")
    assert found(taught(pages, v={"start": 3, "end": 9, "text": NAMES[0]}), pages, "v") == NAMES


def test_a_click_on_a_later_row_keeps_the_first():
    pages = [page("".join(f"<li><a href=/m/{n}>{row[0]}</a> {row[1]}" for n, row in enumerate(ITEMS)))]
    start = pages[0].text.index("/m/1")
    wrapper = taught(pages, fields={"url": {"many": True}}, url={"start": start, "end": start + 4})
    assert found(wrapper, pages, "url") == [f"/m/{n}" for n in range(6)]


def test_an_example_that_is_not_there_names_the_field_and_the_nearest_text():
    pages = site("<h1>{0}</h1><p>{3}</p>")
    with pytest.raises(GleaneryError, match=r"maker: 'Ada Brant' is not on .*nearest text is 'Ada Brandt'"):
        taught(pages, maker="Ada Brant")
    wrapper = taught(pages, maker="Ada Brant", name=NAMES[0])
    assert "Ada Brandt" in wrapper.fields["maker"].problem
    assert wrapper.extract(pages[1]).values == {"maker": [], "name": [NAMES[1]]}


def log(*lines):
    return Page("file:///access.log", "\n".join(lines).encode(), {"content-type": "text/plain"})


def test_a_log_file():
    rows = [("10.0.0.1", "/a", "200"), ("10.0.3.27", "/b/c.png", "404"), ("192.0.2.9", "/d?e=1", "500")] * 2
    file = log(
        *(
            f'{ip} - - [01/Mar/2024:10:00:0{n} +0000] "GET {path} HTTP/1.1" {status} {n}512'
            for n, (ip, path, status) in enumerate(rows)
        )
    )
    wrapper = taught([file], client=column(0, rows)[:2], path=column(1, rows)[:2], status=column(2, rows)[:2])
    assert [tuple(record.values()) for record in wrapper.extract(file).records] == rows


def test_one_example_deep_in_a_long_log_teaches_every_line():
    users = [f"user{number}" for number in range(3000)]
    file = log(
        *(f"10:00:{n % 60:02} login name={user} from=10.0.0.{n % 250}" for n, user in enumerate(users))
    )
    assert found(taught([file], user="user2500"), [file], "user") == users


def test_the_text_of_a_pdf():
    from io import BytesIO

    from reportlab.pdfgen.canvas import Canvas

    def invoice(name, maker):
        canvas = Canvas(file := BytesIO())
        for number, line in enumerate(("Delivery note", f"Item: {name}", f"Packed by: {maker}", "Thank you")):
            canvas.drawString(70, 750 - 20 * number, line)
        canvas.save()
        return Page(f"file:///{name}.pdf", file.getvalue())

    pages = [invoice(name, maker) for name, _, _, maker in ITEMS]
    wrapper = taught(pages, packer=MAKERS[0])
    assert (wrapper.spec.tree, found(wrapper, pages, "packer")) == ("pdf", MAKERS)


def as_json_ld(name, price):
    thing = {"@type": "Product", "name": name, "offers": {"@type": "Offer", "price": price}}
    return f'<script type="application/ld+json">{json.dumps(thing)}</script>'


def as_microdata(name, price):
    return (
        f"<div itemscope itemtype=https://schema.org/Product><meta itemprop=name content='{name}'>"
        f"<p itemprop=offers itemscope itemtype=https://schema.org/Offer>"
        f"<meta itemprop=price content={price}></div>"
    )


def as_open_graph(name, price):
    return f"<meta property=og:title content='{name}'><meta property=product:price:amount content={price}>"


def auto(pages):
    return learn_wrapper(own_examples(map(Source, pages)), pages)


@pytest.mark.parametrize("markup", [as_json_ld, as_microdata, as_open_graph])
def test_pages_teach_themselves(markup):
    rows = [(name, f"{n + 3}.50") for n, name in enumerate(NAMES)]
    pages = [page(markup(*row), n) for n, row in enumerate(rows)]
    wrapper = auto(pages[:3])
    assert [wrapper.extract(page).records for page in pages] == [[{"name": a, "price": b}] for a, b in rows]


def test_what_some_pages_declare_is_also_found_on_those_that_do_not():
    body = "<h1>{0}</h1><p>From <b class=cost>{1}</b></p>{2}"
    rows = [(name, f"{n}9.50", as_json_ld(name, f"{n}9.50") * (n < 2)) for n, name in enumerate(NAMES)]
    pages = site(body, rows)
    assert found(auto(pages), pages, "price") == column(1, rows)


def test_pages_that_declare_nothing_are_refused():
    with pytest.raises(GleaneryError, match="describe nothing"):
        auto(site("<h1>{0}</h1>"))


WORDS = st.text("abcXYZ019é中", min_size=1, max_size=6)
VALUES = st.lists(WORDS, min_size=1, max_size=3).map(" ".join)
FRAMES = st.sampled_from(
    [
        "<p>{}</p>",
        "<td>Size: {}; more",
        "<b>x</b> {} <br>",
        '<a title="{}">y</a>',
        "<li><i>{}</i> (new)",
        "{}",
    ]
)


@settings(max_examples=60)
@given(st.lists(st.tuples(FRAMES, VALUES), min_size=1, max_size=5), st.data())
def test_a_wrapper_finds_its_own_examples_and_survives_saving(parts, data):
    pages = [page("".join(f"<div>{frame.format(value)}</div>" for frame, value in parts))]
    examples = data.draw(st.lists(st.sampled_from(column(1, parts)), min_size=1, max_size=2, unique=True))
    wrapper = taught(pages, field=examples)
    values = wrapper.extract(pages[0]).matches["field"]
    plain = {"".join(value.text.casefold().split()) for value in values}
    assert {"".join(example.casefold().split()) for example in examples} <= plain
    assert all(
        pages[0].text[value.start : value.end] == value.text
        for value in values
        if "<" not in pages[0].text[value.start : value.end]
    )
    loaded = Wrapper.from_json(wrapper.to_json())
    assert loaded == wrapper and loaded.to_json() == wrapper.to_json()
    assert loaded.extract(pages[0]).matches["field"] == values
