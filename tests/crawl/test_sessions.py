"""Cookies, sign-ins, and the secrets that sites echo."""

import gzip
import html
import json
from urllib.parse import parse_qs, quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.crawl.cookies import CookieJar
from gleanery.crawl.masks import mask_for, masked
from gleanery.errors import GleaneryError
from support.sites import Answer, page, redirect

A = "http://a.test"
PASSWORD = "p&ss wörd/7"
LOGIN = {"url": f"{A}/signin", "fields": {"user": "ann", "word": "${SHOP_PASSWORD}"}}
FORM = """<form action="/search"><input name="q"></form><p class="error">%s</p>
<form method="post" action="%s"><input type="hidden" name="csrf" value="f00dfeed1234">
<input name="user"><input type="password" name="word"><input type="checkbox" name="spam">
<button name="go" value="1">Go</button><button name="cancel">Cancel</button></form>"""


class Members:
    """A site whose sessions last for three pages."""

    def __init__(self, wall=None, action="/session"):
        self.sign_ins, self.left, self.action = 0, 0, action
        self.wall = wall or redirect("/signin?next=/")

    def __call__(self, request):
        path, cookies = request.path.removeprefix(A), request.headers.get("Cookie", "")
        if path.startswith("/signin"):
            return Answer(200, FORM % ("", self.action), {"Set-Cookie": "csrftoken=f00dfeed1234"})
        if path == "/session":
            typed = parse_qs(request.body)
            wanted = {"csrf": ["f00dfeed1234"], "go": ["1"], "user": ["ann"], "word": [PASSWORD]}
            if typed != wanted or "csrftoken=f00dfeed1234" not in cookies:
                return FORM % (f"{html.escape(typed['word'][0])} is wrong.", self.action)
            self.sign_ins, self.left = self.sign_ins + 1, 4
            return Answer(303, "", {"Location": "/", "Set-Cookie": f"id={self.key}; Path=/; HttpOnly"})
        if self.key not in cookies or not self.left or path == "/admin":
            return self.wall
        self.left -= 1
        links = [f"/{n}" for n in range(6)] + ["/admin", ("/bye", "Sign out"), "/?action=logout"]
        return page(*links, text=f"Members only. {self.key} {html.escape(PASSWORD)} {quote(PASSWORD)}")

    @property
    def key(self):
        return f"opensesame{self.sign_ins}"


@pytest.fixture(autouse=True)
def password(monkeypatch):
    monkeypatch.setenv("SHOP_PASSWORD", PASSWORD)


def everything_stored(crawl):
    files = [gzip.decompress(archive.read_bytes()) for archive in crawl.archives()]
    files += [file.read_bytes() for file in crawl.lake.rglob("*.json")]
    tables = [crawl.sql(f"from {name}") for name in ("frontier", "runs", "pages", "rejections")]
    return b"".join(files).decode(errors="replace") + repr(tables)


@pytest.mark.parametrize("wall", [None, Answer(401, "Who?"), FORM % ("", "/session")])
def test_it_signs_in_and_again_when_the_session_ends(web, crawl, wall):
    web.pages["*"] = site = Members(wall)
    asked, stored = crawl(stages="crawl ingest", login=LOGIN), everything_stored(crawl)
    assert crawl.sql("select count(*) from pages") == [(7,)]
    assert stored.count("Members only.") == 7
    assert 3 <= site.sign_ins <= 4
    assert not {f"{A}/bye", f"{A}/?action=logout"} & set(asked)
    reasons = crawl.frontier()
    assert (reasons[f"{A}/bye"], reasons[f"{A}/admin"]) == ("sign_out", "sign_in_wall")
    assert not any(secret in stored for secret in ("opensesame", "wörd", "w%C3%B6rd"))


@pytest.mark.parametrize(
    ("site", "fields", "cause"),
    [
        (Members(), {"user": "ann", "word": "guessing"}, r"form again, and said “masked\w+ is wrong"),
        (Members(), {"email": "ann"}, "from these: csrf, user, word"),
        (Members(action="http://b.test/session"), LOGIN["fields"], "sent to http://b.test"),
        (Answer(404, "No."), LOGIN["fields"], "status 404"),
    ],
)
def test_a_failed_sign_in_fails_the_run_with_its_cause(web, crawl, site, fields, cause):
    web.pages["*"] = site
    with pytest.raises(GleaneryError, match=cause):
        crawl(login=LOGIN | {"fields": fields})
    assert set(web.asked) <= {f"{A}/signin", f"{A}/session"}


@pytest.mark.parametrize("detour", ["/", "/check"])
def test_a_site_that_tests_for_cookies(web, crawl, detour):
    def home(request):
        if request.headers.get("Cookie") == "seen=1":
            return page("/next", "http://b.test/")
        return Answer(302, "", {"Location": detour, "Set-Cookie": "seen=1"})

    web.pages |= {f"{A}/": home, f"{A}/check": redirect("/"), "*": page()}
    crawl(scope="any")
    sent = {asked.url: asked.headers.get("Cookie") for asked in web.log}
    assert (sent[f"{A}/next"], sent["http://b.test/"]) == ("seen=1", None)
    crawl(day=2)
    assert "Cookie" not in web.log[0].headers


def test_an_echoed_token_is_stored_nowhere_and_its_links_still_work(web, crawl, monkeypatch):
    monkeypatch.setenv("TOKEN", token := "opensesame/1+")
    link = f"/in?key={quote(token, safe='')}"
    body = page(link, f"http://b.test{link}", "/away", text=json.dumps(token).replace("/", "\\/"))
    web.pages |= {
        f"{A}/": Answer(200, body, {"ETag": token, "Link": f"<{link}>; rel=canonical"}),
        f"{A}/away": redirect(f"/there?{token}"),
        "*": page(),
    }
    asked = crawl(
        stages="crawl ingest", scope="any", headers={"a.test": {"Authorization": "Bearer ${TOKEN}"}}
    )
    assert A + link in asked
    assert f"http://b.test/in?key={mask_for('header authorization')}" in asked
    assert "opensesame" not in everything_stored(crawl)


def test_preferences_are_not_masked(web, crawl):
    text = "accepted application/json blue-widget-2000 collapsed"
    cookie = {"Set-Cookie": "sidebar=collapsed"}
    web.pages |= {f"{A}/": Answer(200, page(text=text), cookie)}
    given = {"headers": {"a.test": {"Accept": "application/json"}}, "cookies": {"a.test": {"ok": "accepted"}}}
    crawl(stages="crawl ingest", **given)
    assert text in everything_stored(crawl)


@pytest.mark.parametrize(
    ("line", "sent_to"),
    [
        ("a=1", {"https://www.a.test/shop/x"}),
        ("a=1; Path=/; Secure", {"https://www.a.test/shop/x", "https://www.a.test/shopping"}),
        ("a=1; Domain=.A.test; Path=/shop", {"https://www.a.test/shop/x", "http://cdn.a.test/shop"}),
        ("a=1; Domain=b.test", set()),
        ("a=1; Domain=test", set()),
        ("a=1; Max-Age=0", set()),
        ("a=1; Expires=Thu, 01 Jan 1970 00:00:00 GMT", set()),
    ],
)
def test_where_a_cookie_goes(line, sent_to):
    (jar := CookieJar()).receive("https://www.a.test/shop/list", [line])
    urls = "https://www.a.test/shop/x https://www.a.test/shopping http://cdn.a.test/shop http://b.test/shop"
    assert {url for url in urls.split() if jar.cookies_for(url)} == sent_to


@given(st.text(st.characters(categories=("L", "N", "P", "S")), min_size=8).map("Q".__add__))
def test_any_secret_is_masked_in_any_usual_spelling(secret):
    for spelling in (secret, quote(secret, safe=""), html.escape(secret), json.dumps(secret)[1:-1]):
        assert masked(f" {spelling} ".encode(), {secret: "x"}) == f" {mask_for('x')} ".encode()
    packed = masked(gzip.compress(secret.encode()), {secret: "x"})
    assert gzip.decompress(packed) == mask_for("x").encode()
