"""Small sites to teach wrappers on."""

from gleanery import Page, learn_wrapper

ITEMS = [
    ("Tank engine", "49,90 €", "H0", "Ada Brandt"),
    ("Sleeping car", "112,00 €", "N", "Olu Adeyemi"),
    ("Signal box kit", "18,50 €", "TT", "Mei Tanaka"),
    ("Snow plough", "64,95 €", "H0e", "Jan de Wit"),
    ("Water tower", "23,40 €", "H0", "Rosa Conti"),
    ("Rack railcar", "205,00 €", "Z", "Ada Brandt"),
]


def page(body, name="page", lang="en", head=""):
    html = (
        f'<!doctype html><html lang="{lang}"><head><title>Depot</title>{head}</head><body>'
        f'<nav><a href="/">Home</a> <a href="/help">Help</a></nav>{body}'
        "<footer>Since 1998</footer></body></html>"
    )
    return Page(f"https://depot.example/{name}", html.encode(), {"content-type": "text/html"})


def site(template, rows=ITEMS, **options):
    """A page for each row, whose cells fill `{0}`, `{1}` and so on; `{n}` counts the pages."""
    return [page(template.format(*row, n=n), f"item/{n}", **options) for n, row in enumerate(rows)]


def taught(pages, negatives=None, fields=None, **values):
    """A wrapper from examples on the first page."""
    entry = {"page": pages[0], "values": values, "negatives": negatives or {}}
    return learn_wrapper({"examples": [entry], "fields": fields or {}}, pages)


def found(wrapper, pages, field):
    return [value for page in pages for value in wrapper.extract(page).values[field]]


def column(number, rows=ITEMS):
    return [row[number] for row in rows]
