import pytest

from gleanery import Page, strip_page
from gleanery.page.language import language_of
from gleanery.page.markup import Markup
from gleanery.page.metadata import Metadata
from gleanery.page.parse import parse
from gleanery.page.urls import site_of, url_key
from gleanery.pds.source import Source
from support.pages import PARAGRAPHS, story

CANONICAL = '<link rel="Canonical" href="https://a.example/true/">'
OPEN_GRAPH = '<meta property="OG:URL" content=" https://a.example/shared/">'


@pytest.fixture(params=[parse, lambda page: Markup(page.text)], ids=["tree", "markup"])
def metadata(request):
    def read(html, url="file:///saved.html", **headers):
        page = Page(url, html.encode(), {"content-type": "text/html"} | headers)
        return Metadata(page, request.param(page))

    return read


@pytest.mark.parametrize(
    ("html", "locale"),
    [
        ('<meta property="og:locale" content="de_CH">', "de-CH"),
        ('<html lang="de"><meta property="og:locale" content="de_AT">', "de-AT"),
        ('<html lang="de"><meta property="og:locale" content="en_US">', "de"),
        ('<meta http-equiv="Content-Language" content="fr">', "fr"),
        ('<html xml:lang="it">', "it"),
        ('<meta property="og:locale:alternate" content="fr_FR">', None),
    ],
)
def test_locale(metadata, html, locale):
    assert metadata(html).locale == locale
    assert language_of(Page.from_html(html)) == (locale and locale[:2])


@pytest.mark.parametrize(
    ("html", "address"),
    [
        (OPEN_GRAPH + CANONICAL, "https://a.example/true/"),
        (OPEN_GRAPH, "https://a.example/shared/"),
        (OPEN_GRAPH + '<link rel="canonical" href="/relative">', "https://a.example/shared/"),
        ("<p>Nothing", ""),
    ],
)
def test_only_a_saved_file_has_the_address_that_it_declares(metadata, html, address):
    assert metadata(html).address == address
    assert metadata(html, "https://b.example/").address == "https://b.example/"


def test_links_of_a_saved_file_are_resolved_by_its_address(metadata):
    assert metadata(CANONICAL + '<base href="../docs/">').base == "https://a.example/docs/"
    html = story(PARAGRAPHS.replace("</p>", ' <a href="tides">Tides</a></p>', 1), head=OPEN_GRAPH)
    assert "(https://a.example/shared/tides)" in strip_page(html).markdown


def test_a_port_makes_another_site_and_www_does_not():
    urls = ("http://a.example/", "https://WWW.a.example:443/x", "https://a.example:8443/", "file:///a.html")
    assert [site_of(url_key(url)) for url in urls] == ["a.example", "a.example", "a.example:8443", urls[3]]


@pytest.mark.parametrize(
    ("media_type", "ending"),
    [("application/ld+json", "}"), ("application/ld+json", ",}"), ("application/LD+JSON", "}")],
)
def test_articles_and_wrappers_read_the_same_json_ld(metadata, media_type, ending):
    script = f'<script type="{media_type}">{{"@type": "Article", "author": "Zo\\u00eb Marsh"{ending}</script>'
    html = story(PARAGRAPHS, head=script)
    assert metadata(html).linked_data == [{"@type": "Article", "author": "Zoë Marsh"}]
    (value,) = Source(html).linked.find("Article.author")
    assert strip_page(html).author == value.text == "Zoë Marsh"
    assert html[value.start : value.end] == "Zo\\u00eb Marsh"
