import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gleanery.page.urls import host_of, origin_of, resolve, url_key, url_pattern, without_credentials


@pytest.mark.parametrize(
    ("written", "key"),
    [
        ("HTTP://WWW.Rail.EXAMPLE", "http://www.rail.example/"),
        ("http://a.example/cabs/#what", "http://a.example/cabs/"),
        ("http://a.example/%7Ekim/a b/%c3%a9", "http://a.example/~kim/a%20b/%C3%A9"),
        ("http://a.example/MRT_%28Singapore%29", "http://a.example/MRT_(Singapore)"),
        ("http://a.example/it's", "http://a.example/it%27s"),
        ("http://a.example/?b=2&a=x+y&b=1&", "http://a.example/?a=x%20y&b=2&b=1"),
        ("http://a.example/docs/Index.html?", "http://a.example/docs/"),
        ("http://a.example/a/../b/./c", "http://a.example/b/c"),
        ("http://a.example:80/", "http://a.example/"),
        ("https://a.example.:8443/", "https://a.example:8443/"),
        ("http://kim:secret@a.example/", "http://a.example/"),
        ("http://bücher.example/", "http://xn--bcher-kva.example/"),
        ("http://a.example/p?utm_source=x&id=7&fbclid=1&PHPSESSID=2", "http://a.example/p?id=7"),
        ("http://a.example/p;jsessionid=A1?sid=" + "0f" * 16, "http://a.example/p"),
    ],
)
def test_spellings_of_one_address_share_a_key(written, key):
    assert url_key(written) == key


@pytest.mark.parametrize(
    "url",
    [
        "http://a.example/A",
        "http://a.example/a%2Fb?q=a%26b%2B",
        "http://a.example/story?sid=42",
        "http://a.example/reindex.html",
        "http://[2001:db8::1]:81/",
        "file:///tmp/a b/../index.html#x",
        "s3://Bucket/a?b",
        "http://",
        "",
        "http://a.example/\ud800",
    ],
    ids=ascii,
)
def test_what_matters_and_what_is_no_web_url_stay(url):
    assert url_key(url) == url


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(st.sampled_from([*"/.%?&=;#+ @:é\\2e41", "index.html", "%2e", "%25", "utm_a", ";jsessionid="]))
)
def test_a_key_is_its_own_key(pieces):
    key = url_key("http://a.example/" + "".join(pieces))
    assert url_key(key) == key


def test_only_web_links_resolve():
    assert resolve(" ../b?x#y\n", "http://a.example/c/d/") == "http://a.example/c/b?x"
    for link in (
        "mailto:kim@a.example",
        "javascript:go()",
        "file:///etc/hosts",
        "http://[",
        "ftp://a.example",
    ):
        assert resolve(link, "http://a.example/") is None


def test_parts():
    url = "https://kim:pw@a.example:8443/x@y"
    assert (host_of(url), origin_of(url)) == ("a.example", "https://a.example:8443")
    assert without_credentials(url) == "https://a.example:8443/x@y"
    assert host_of("http://[::1]/") == "[::1]"


def test_only_the_star_is_special_in_a_pattern():
    pattern = url_pattern(["*?page=[1]", "http://a.example/item/*"])
    assert pattern.match("http://b.example/?page=[1]")
    assert pattern.match("http://a.example/item/1/2")
    assert not pattern.match("http://b.example/xpage=1")
    assert not url_pattern([]).match("")


def test_the_letter_case_of_a_pattern_counts_only_in_its_path():
    pattern = url_pattern(["HTTPS://*.Shop.example/Item/*"])
    assert pattern.match("https://www.shop.example/Item/1")
    assert not pattern.match("https://www.shop.example/item/1")
