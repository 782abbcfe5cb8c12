import pytest

from support.lessons import ITEMS, column, page, site, taught

NAMES, PRICES = column(0), column(1)


@pytest.mark.parametrize(
    "row",
    ["<li><b>{name}</b> {price}</li>", "<b>{name}</b> {price}<br>", "<li>{price} <b>{name}</b></li>"],
    ids=["in containers", "in a flat list", "the optional field first"],
)
def test_a_missing_value_shifts_no_other(row):
    records = [
        {"name": name} | ({} if n in (2, 3) else {"price": price})
        for n, (name, price, *_) in enumerate(ITEMS)
    ]
    rows = (row.format(name=r["name"], price=f"<i>{r['price']}</i>" if "price" in r else "") for r in records)
    pages = [page(f"<ul>{''.join(rows)}</ul>")]
    assert taught(pages, name=NAMES[:2], price=PRICES[:2]).extract(pages[0]).records == records


def test_a_list_inside_a_record():
    makers = [["Ada", "Olu"], ["Mei"], ["Jan", "Rosa", "Ada"], ["Kim"]]
    records = [{"name": name, "maker": own} for name, own in zip(NAMES, makers, strict=False)]
    rows = (
        f"<div><h3>{r['name']}</h3>by {', '.join(f'<a class=by>{m}</a>' for m in r['maker'])}</div>"
        for r in records
    )
    pages = [page("".join(rows))]
    assert taught(pages, name=NAMES[:2], maker=makers[0]).extract(pages[0]).records == records


def test_a_heading_stands_once_in_values_and_in_each_of_its_records():
    groups = {"Engines": ITEMS[:2], "Buildings": ITEMS[2:3], "Specials": ITEMS[3:]}
    body = "".join(
        f"<h2>{head}</h2><table>{''.join(f'<tr><td>{row[0]}<td>{row[1]}' for row in rows)}</table>"
        for head, rows in groups.items()
    )
    pages = [page(f"<h1>Spring list</h1>{body}")]
    wrapper = taught(pages, title="Spring list", group=list(groups)[:2], name=NAMES[:2], price=PRICES[:2])
    extraction = wrapper.extract(pages[0])
    assert extraction.values["group"] == list(groups)
    assert extraction.records == [
        {"title": "Spring list", "group": head, "name": row[0], "price": row[1]}
        for head, rows in groups.items()
        for row in rows
    ]


def test_two_lists_of_one_page_are_not_zipped():
    pages = site(
        "<h1>{0}</h1><ul><li>{n} wheels<li>2 buffers<li>1 lamp</ul>"
        "<ol><li>Glue {0}.<li>Paint it.<li>Dry.</ol>"
    )
    wrapper = taught(
        pages, name=NAMES[0], part=["0 wheels", "2 buffers"], step=["Glue Tank engine.", "Paint it."]
    )
    assert wrapper.extract(pages[1]).records == [
        {
            "name": NAMES[1],
            "part": ["1 wheels", "2 buffers", "1 lamp"],
            "step": ["Glue Sleeping car.", "Paint it.", "Dry."],
        }
    ]
