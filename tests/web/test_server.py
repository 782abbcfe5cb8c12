"""Whom the teaching server answers, which pages it shows, and what it does with an earlier wrapper."""

import json
import shutil
from http.client import HTTPConnection

import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from gleanery import Wrapper, learn_wrapper
from gleanery.errors import UsageError
from gleanery.page import Page
from gleanery.pds.source import Source
from gleanery_jobs.web.inert import inert
from gleanery_jobs.web.lesson import Lesson, MarkedValue, Taught
from gleanery_jobs.web.pages import MAX_PAGES, choose_pages, short_names
from gleanery_jobs.web.server import MAX_REQUEST_BYTES
from support import EXAMPLES, gleanery, warcs

SHOP = EXAMPLES / "site/shop"
PRICE = json.dumps({"marks": [{"field": "price", "page": 0, "text": "€149.00"}]})


def ask(server, path, body=None, **headers):
    own = {"Host": server.hosts[0], "Origin": f"http://{server.hosts[0]}"} | headers
    connection = HTTPConnection(*server.server_address)
    sent = {name: value for name, value in own.items() if value}
    connection.request("POST" if body else "GET", path.format(token=server.token), body, sent)
    with connection.getresponse() as response:
        return response.status, response.read().decode()


def item(number):
    return warcs.response(f"http://shop.example/item/{number}", f"<html><h1>Item {number}</h1></html>")


@pytest.mark.parametrize(
    ("path", "headers"),
    [
        ("/save", {}),
        ("/wrong/save", {}),
        ("/%C3%A4/save", {}),
        ("/{token}x/save", {}),
        ("/{token}/save", {"Origin": None}),
        ("/{token}/save", {"Origin": "null"}),
        ("/{token}/save", {"Origin": "http://127.0.0.1:1"}),
        ("/{token}/save", {"Host": "other.example", "Origin": "http://other.example"}),
    ],
)
def test_only_its_own_page_may_save(serve, tmp_path, path, headers):
    server = serve(SHOP / "item-1.html")
    assert server.server_address[0] == "127.0.0.1"
    assert ask(server, path, PRICE, **headers)[0] == 403
    assert not list(tmp_path.iterdir())
    assert ask(server, "/{token}/save", PRICE)[0] == 200
    assert [path.name for path in tmp_path.iterdir()] == ["wrapper.json"]


def test_only_its_own_files_are_served(serve):
    server = serve(SHOP / "item-1.html")
    assert ask(server, "/{token}/page/0", Origin=None)[0] == 200
    assert ask(server, "/{token}/page/0", Host="other.example", Origin=None)[0] == 403
    assert ask(server, "/page/0")[0] == 403
    for path in ("page/1", "page/-1", "../server.py", "%2e%2e/server.py", "report.css"):
        assert ask(server, "/{token}/" + path)[0] == 404


def test_a_wrong_request_is_refused_and_the_next_is_served(serve):
    server = serve(SHOP / "item-1.html")
    assert ask(server, "/{token}/learn", "{")[0] == 400
    assert ask(server, "/{token}/learn", PRICE.replace('"page": 0', '"page": 7'))[0] == 422
    assert ask(server, "/{token}/learn", "x", **{"Content-Length": str(MAX_REQUEST_BYTES + 1)})[0] == 413
    assert "nearest text is '€149.00'" in ask(server, "/{token}/learn", PRICE.replace("149", "148"))[1]
    assert ask(server, "/{token}/save", "{}")[0] == 422
    assert json.loads(ask(server, "/{token}/learn", PRICE)[1])["total"] == 1


SOUP = """<script> </script> <style> </style> <style <svg> </svg> <math> <noscript> </noscript> <textarea>
    <title> <template> <select> <table> <xmp> <!-- --> <![CDATA[ <img <a <iframe <meta <link <x-y <b> </ < >
    " ' = / src=//x href=//x onerror=x style= media= &lt; &quot; x""".split()  # noqa: SIM905


@given(st.lists(st.sampled_from([*SOUP, " ", " "]), max_size=30).map("".join))
def test_no_markup_gives_a_script_or_an_address(soup):
    for node in LexborHTMLParser(inert(Source(Page.from_html(f"<html><body>{soup}")))).css("*"):
        assert node.tag not in ("script", "svg", "math", "noscript", "iframe", "meta", "link", "template")
        assert not any(name.startswith("on") for name in node.attributes)
        assert node.attributes.get("href", "#") == "#"
        assert node.attributes.get("src", "data:").startswith("data:")


def test_an_archive_gives_its_first_pages_that_match_each_once(tmp_path):
    others = warcs.response("http://shop.example/about", "<html><p>Us</p></html>")
    archive = str(warcs.write(tmp_path / "a.warc.gz", others, item(1), *map(item, range(1, 100))))
    pages = choose_pages([archive], ["*/item/*"], [])
    assert short_names(pages) == [str(number) for number in range(1, MAX_PAGES + 1)]
    with pytest.raises(UsageError, match=r"such as http://shop\.example/about"):
        choose_pages([archive], ["/item/*"], [])


def test_html_is_preferred_and_nothing_is_an_error(tmp_path):
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    with pytest.raises(UsageError, match="no HTML"):
        choose_pages([str(tmp_path)], [], [])
    (tmp_path / "a.txt").write_text("Read me")
    shutil.copy(SHOP / "item-1.html", tmp_path)
    assert short_names(choose_pages([str(tmp_path)], [], [])) == ["item-1.html"]


def resumed(paths, file):
    return Lesson(list(map(str, paths)), [], str(file), Wrapper.load(file))


def test_a_taught_page_is_found_again_deep_in_an_archive(tmp_path):
    archive, file = warcs.write(tmp_path / "a.warc.gz", *map(item, range(100))), tmp_path / "w.json"
    taught = Taught(marks=[MarkedValue(field="name", page=0, text="Item 90")])
    Lesson([str(archive)], ["*/9?", "*/90"], str(file), None).save(taught)
    lesson = resumed([archive], file)
    assert lesson.pages[lesson.taught.marks[0].page].page.url == "http://shop.example/item/90"
    with pytest.raises(UsageError, match="item/90, which is not among the pages"):
        resumed([SHOP], file)


def test_an_example_follows_its_text_when_the_page_has_changed(tmp_path):
    page, file = shutil.copy(SHOP / "item-1.html", tmp_path / "1.html"), tmp_path / "w.json"
    start = page.read_text().index("€149.00")
    mark = MarkedValue(field="price", page=0, start=start, end=start + 7, text="€149.00")
    Lesson([str(page)], [], str(file), None).save(Taught(marks=[mark]))
    page.write_text(page.read_text().replace("<main>", "<main><p>Summer sale</p>"))
    lesson = resumed([page], file)
    assert lesson.learn(lesson.taught)["records"][0]["cells"][0]["text"] == "€149.00"


def test_a_wrapper_of_learn_can_be_taught_further_with_its_settings(tmp_path):
    shutil.copytree(SHOP, tmp_path / "shop")
    examples = {
        "examples": [{"page": "shop/index.html", "values": {"name": "Tank engine, green"}}],
        "fields": {"name": {"role": "page", "many": True}},
        "locale": "de-CH",
    }
    (tmp_path / "examples.json").write_text(json.dumps(examples))
    before = learn_wrapper(tmp_path / "examples.json", [tmp_path / "shop/page-2.html"])
    before.save(tmp_path / "w.json")
    lesson = resumed([tmp_path / "shop/page-2.html"], tmp_path / "w.json")
    assert lesson.is_saved
    assert lesson.save(lesson.taught).digest == before.digest


@pytest.mark.parametrize("content", ['[{"page": "a.html", "values": {"a": "b"}}]', "<html>a page</html>"])
def test_a_file_that_is_no_wrapper_is_never_replaced(tmp_path, content):
    (file := tmp_path / "mine.json").write_text(content)
    assert "Name another file" in gleanery("teach", SHOP, "-o", file, status=2).stderr
    assert file.read_text() == content


def test_a_port_in_use_is_explained(serve, tmp_path):
    port = serve(SHOP / "item-1.html").server_port
    assert "another --port" in gleanery("teach", SHOP, "--port", port, status=2, cwd=tmp_path).stderr


def test_a_file_that_another_program_wrote_meanwhile_is_kept(serve, tmp_path):
    server = serve(SHOP / "item-1.html")
    (tmp_path / "wrapper.json").write_text("theirs")
    assert ask(server, "/{token}/save", PRICE)[0] == 422
    assert (tmp_path / "wrapper.json").read_text() == "theirs"
