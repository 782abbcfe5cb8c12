from support import contents, gleanery
from support.shop import SALE, item, items

CHANGES = """select day(harvest_date), day(previous_date), parse_filename(url), field,
    change, old_value, new_value from changes where day(harvest_date) > 2 order by all"""


def test_only_a_page_that_was_read_loses_values(watch):
    pages = items(SALE, range(5, 13)) | {
        "item-1": 500,
        "item-2": 410,
        "item-3": item(3, SALE).replace("In stock", ""),
    }
    assert watch.night(3, pages) == "done"
    assert (
        watch.night(4, items(SALE, range(3, 13)) | {"item-1": item(1, SALE).replace(">4<", ">3<")}) == "done"
    )
    assert watch.sql(CHANGES) == [
        (3, 2, "item-2", "name", "went", "Express locomotive", None),
        (3, 2, "item-2", "price", "went", "€231.60", None),
        (3, 2, "item-2", "scale", "went", "H0", None),
        (3, 2, "item-2", "stock", "went", "2", None),
        (3, 2, "item-3", "stock", "went", "7", None),
        (4, 2, "item-1", "stock", "changed", "4", "3"),
        (4, 3, "item-3", "stock", "appeared", None, "7"),
    ]


def test_values_of_a_list_come_and_go_whatever_their_order(watch):
    def page(*names):
        return {"list": "".join(f"<h1>{name}</h1>" for name in names)}

    watch.night(3, page("a", "b", "b", "c"))
    watch.night(4, page("d", "c", "b", "a"))
    assert [row[4:] for row in watch.sql(CHANGES) if row[0] == 4] == [
        ("appeared", None, "d"),
        ("went", "b", None),
    ]


def test_diff_shows_a_change_and_publishes_nothing(held):
    harvest = held.folder / "rail.yaml"
    entry = "name: rail\narchives: '{date}-*.warc.gz'\nextract: {table: products, wrapper: %s}\n"

    def diff(wrapper):
        harvest.write_text(entry % wrapper)
        days = ("--from", "2025-01-03", "--to", "2025-01-03")
        return gleanery("backfill", harvest, *days, "--stages", "extract", "--workers", 1, "--diff")

    def files():
        return {path: path.read_bytes() for path in held.lake.rglob("*.*") if path.is_file()}

    before = contents(held.lake, ()), files()
    unchanged = diff("shop.json")
    assert "No row would change" in unchanged.stdout
    shown = diff("lake/_repairs/rail/shop/2025-01-03/shop.json").stdout
    rows = [line.split() for line in shown.splitlines()]
    assert ["records_products", "12", "0", "0"] in rows and ["rejections", "0", "12", "0"] in rows
    assert 'price: "119.20"' in shown and "Nothing was published" in shown
    assert (contents(held.lake, ()), files()) == before
