"""Wrappers in a harvest."""

from datetime import date
from decimal import Decimal

from support import gleanery, sql, warcs
from support.lessons import site, taught


def test_two_sites_feed_one_typed_table(tmp_path):
    shops = {
        "de": (
            "<h1>{0}</h1><b>{1}</b><i>{2}</i>",
            [("Lok", "1.250,00 €", "02.03.2024"), ("Kran", "auf Anfrage", "")],
        ),
        "en-US": ("<h2>{0}</h2><u>{1}</u><em>{2}</em>", [("Van", "$1,250", "02/03/2024")]),
    }
    records, entries = [], []
    for lang, (template, rows) in shops.items():
        pages = site(template, rows, lang=lang)
        examples = dict(zip(("name", "price", "record"), rows[0], strict=True))
        taught(pages[:1], **examples).save(tmp_path / f"{lang}.json")
        records += [
            warcs.response(f"https://{lang.lower()}.example/{n}", page.body) for n, page in enumerate(pages)
        ]
        entries.append(f"{{wrapper: {lang}.json, urls: 'https://{lang.lower()}.example/*', table: goods}}")
    warcs.write(tmp_path / "shops.warc.gz", *records)
    harvest = tmp_path / "harvest.yaml"
    harvest.write_text(
        f"name: shops\nlake: lake\narchives: [shops.warc.gz]\nextract: [{', '.join(entries)}]\n"
    )

    gleanery("run", harvest, "--workers", 1)

    lake = tmp_path / "lake"
    assert sql(lake, "select name, price, price_currency, field_record from records_goods order by name") == [
        ("Kran", None, None, None),
        ("Lok", Decimal(1250), "EUR", date(2024, 3, 2)),
        ("Van", Decimal(1250), "USD", date(2024, 2, 3)),
    ]
    assert sql(lake, "select field from attributes where value = 'auf Anfrage'") == [("price",)]
