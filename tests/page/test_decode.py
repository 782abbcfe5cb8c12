import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.page import Page
from gleanery.page.decode import decode, decode_file
from gleanery.page.parse import as_utf8

RUSSIAN = "Узкоколейная железная дорога идёт вдоль реки и поднимается к перевалу. " * 3
JAPANESE = "この鉄道は川に沿って走り、峠まで登ります。①号車は展望車です。" * 3


def labelled(body, charset):
    return Page("", body, {"content-type": f"text/html; charset={charset}"} if charset else {})


@pytest.mark.parametrize(
    ("text", "encoding", "header"),
    [
        ("<meta charset=latin1>Café", "utf-8-sig", "koi8-r"),
        ("<meta charset=latin1>Café", "utf-16", "utf-8"),
        ("<meta charset=latin1>Café", "utf-8", "iso-8859-1"),
        (f"<meta charset=utf-8>{RUSSIAN}", "koi8-r", "KOI8-R"),
        (f"<!-- <meta charset=big5> --><meta charset='windows-1251'>{RUSSIAN}", "cp1251", "nonsense"),
        (f'<META HTTP-EQUIV=Content-Type CONTENT="text/html; charset=Shift_JIS">{JAPANESE}', "cp932", None),
        ("“Café” costs €3", "cp1252", "iso-8859-1"),
        ("<meta charset=gb2312>朱镕基", "gbk", None),
        (RUSSIAN, "cp1251", None),
        (JAPANESE, "cp932", None),
    ],
)
def test_the_evidence_is_weighed_in_order(text, encoding, header):
    assert decode(text.encode(encoding), header) == text
    assert as_utf8(labelled(text.encode(encoding), header)) == text.encode()


@given(st.binary(), st.sampled_from([None, "utf-8", "utf-16", "big5", "iso-2022-kr", "x-user-defined", "\0"]))
def test_any_bytes_give_text_that_can_be_stored(body, charset):
    text = decode(body, charset)
    assert text.encode().decode() == text
    assert as_utf8(labelled(body, charset)) == text.encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, line_end):
    text = "name: été\nlake: Gare de Genève\n"
    assert decode_file(text.replace("\n", line_end).encode(encoding)) == text


@pytest.mark.parametrize(
    ("body", "header", "media_type"),
    [
        (b"%PDF-1.4", "text/html", "application/pdf"),
        (b"<!doctype html><p>Not found", "application/pdf", "text/html"),
        (b"\x89PNG\r\n\x1a\n", "text/html", "image/png"),
        (b"<div>bare", "application/octet-stream", "text/html"),
        (b"<?xml version='1.0'?><rss>", "text/html", "application/xml"),
        (b'{"a": "<html>"}', "application/json; charset=utf-8", "application/json"),
    ],
)
def test_the_body_outranks_a_lying_header(body, header, media_type):
    assert Page("http://a.example/", body, {"content-type": header}).media_type == media_type
