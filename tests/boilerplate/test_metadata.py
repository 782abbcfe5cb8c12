import json
from datetime import date

import pytest

from gleanery import strip_page
from support.pages import PARAGRAPHS, framed, story


def linked(thing):
    return f'<script type="application/ld+json">{json.dumps(thing)}</script>'


@pytest.mark.parametrize(
    ("declared", "heading", "title"),
    [
        ("Low water | Coast Courier", "<h1>Low water</h1>", "Low water"),
        ("Coast Courier - Low water", "<h1>Coast Courier</h1><h2>Low water</h2>", "Low water"),
        ("Low water - and why - Coast Courier", "", "Low water - and why"),
        ("Coast Courier", "<h1>Low water</h1>", "Low water"),
        ("港口开始疏浚工程_海岸网", "", "港口开始疏浚工程"),
        ("", "", None),
    ],
)
def test_title(declared, heading, title):
    html = framed(heading + PARAGRAPHS, declared)
    assert strip_page(html, "https://www.coastcourier.example/a").title == title


@pytest.mark.parametrize(
    ("head", "line", "author", "published"),
    [
        ("", "", None, None),
        ("", "<p>By Ada Marsh and Tom Reed | 3 May 2025</p>", "Ada Marsh; Tom Reed", date(2025, 5, 3)),
        ("", '<time datetime="2025-05-03T23:30-08:00">Saturday</time>', None, date(2025, 5, 3)),
        (
            '<meta name=Author content="Ada Marsh"><meta name=date content=2025-05-03>',
            "",
            "Ada Marsh",
            date(2025, 5, 3),
        ),
        (
            linked(
                {
                    "@graph": [
                        {"author": {"@id": "#a"}, "datePublished": "2025-05-03"},
                        {"@id": "#a", "name": "Ada Marsh"},
                    ]
                }
            ),
            "",
            "Ada Marsh",
            date(2025, 5, 3),
        ),
        (linked({"author": [7, None, {"name": []}], "datePublished": {}, "@type": 1}), "", None, None),
        (linked({"author": "Ada \ud83d"}), "", "Ada ?", None),
        ('<script type="application/ld+json">{broken</script>', "", None, None),
    ],
)
def test_author_and_date(head, line, author, published):
    article = strip_page(story(line + PARAGRAPHS, head=head))
    assert (article.author, article.published) == (author, published)


@pytest.mark.parametrize(
    ("lang", "line", "published"),
    [
        ("de", "03.04.2024", date(2024, 4, 3)),
        ("en-US", "03.04.2024", None),
        ("en-US", "03/04/2024", date(2024, 3, 4)),
        ("en", "3 Marketing 2024", None),
        ("el", "Δευτέρα, 26 Δεκ 2011 19:05", date(2011, 12, 26)),
    ],
)
def test_a_date_is_read_by_the_locale_of_the_page(lang, line, published):
    html = f'<html lang="{lang}"><h1>Low water</h1><p>{line}</p>{PARAGRAPHS}'
    assert strip_page(html).published == published


def test_a_page_that_declares_no_locale_has_that_of_its_text():
    prose = "<p>Der Hafen fällt zweimal am Tag trocken, und die Boote müssen deshalb früh auslaufen.</p>"
    assert strip_page(f"<h1>Ebbe</h1><p>03.04.2024</p>{prose * 3}").published == date(2024, 4, 3)
