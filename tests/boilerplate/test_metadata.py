import json
from datetime import date

import pytest

from gleanery import strip_page
from gleanery.boilerplate.byline import parse_date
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
        ('<script type="application/ld+json">{broken</script>', "", None, None),
    ],
)
def test_author_and_date(head, line, author, published):
    article = strip_page(story(line + PARAGRAPHS, head=head))
    assert (article.author, article.published) == (author, published)


@pytest.mark.parametrize(
    "text",
    [
        "May 23rd, 2025",
        "23. Mai 2025",
        "23.05.2025",
        "5/23/2025",
        "2025年5月23日",
        "23 de mayo de 2025",
        "23 мая 2025",
    ],
)
def test_dates_as_people_write_them(text):
    assert parse_date(text) == date(2025, 5, 23)


@pytest.mark.parametrize("text", ["03/05/2025", "2025-02-30", "23 boats 2025"])
def test_an_ambiguous_or_impossible_date_is_none(text):
    assert parse_date(text) is None
