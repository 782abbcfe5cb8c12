"""The cases of Alamoudi and others (2021): the layout of their Figure 3, and the ISBNs that they missed."""

import pytest

from gleanery import read_book
from support.books import as_pdf, as_text, pages_of

# The legal paragraphs are shortened to the parts that could mislead: names, years and phone numbers.
FIGURE_3 = """\
14| by Doug Lowe

48b| Java
14b| ALL-IN-ONE DESK REFERENCE
14b| FOR
40b| DUMmIES
~
01_58961X ffirs.qxd 3/29/05 3:24 PM Page i
---
Java™ All-in-One Desk Reference For Dummies®
Published by
Wiley Publishing, Inc.
111 River Street
Hoboken, NJ 07030-5774
www.wiley.com
Copyright © 2005 by Wiley Publishing, Inc., Indianapolis, Indiana
Published by Wiley Publishing, Inc., Indianapolis, Indiana
Published simultaneously in Canada
No part of this publication may be copied by any means, except as permit-
ted under Sections 107 or 108 of the 1976 United States Copyright Act, or on payment to the
Copyright Clearance Center, 222 Rosewood Drive, Danvers, MA 01923, (978) 750-8400, fax (978) 646-8600.
Trademarks: Wiley and For Dummies belong to John Wiley & Sons, Inc. Java is a trademark of Sun
Microsystems, Inc.
Customer Care: 800-762-2974, outside the U.S. at 317-572-3993, or fax 317-572-4002.
Wiley also publishes its books in a variety of electronic formats.
Library of Congress Control Number: 2005923064
ISBN-13: 978-0-7645-8961-4
ISBN-10: 0-7645-8961-X
Manufactured in the United States of America
10 9 8 7 6 5 4 3 2 1
1O/RU/QU/QV/IN
01_58961X ffirs.qxd 3/29/05 3:24 PM Page ii
"""


@pytest.mark.parametrize("form", [as_pdf, as_text])
def test_the_page_of_figure_3(form):
    book = read_book(form(pages_of(FIGURE_3, body_pages=16))).as_dict()
    assert book["title"] == "Java™ All-in-One Desk Reference For Dummies®"
    assert (book["subtitle"], book["authors"]) == (None, ["Doug Lowe"])
    assert (book["publisher"], book["year"]) == ("Wiley Publishing, Inc.", 2005)
    assert book["isbns"] == [{"isbn": "9780764589614", "isbn10": "076458961X", "format": None}]
    assert (book["isbn13"], book["isbn10"]) == ("9780764589614", "076458961X")


def test_the_copyright_page_gives_the_title_where_the_title_page_is_a_picture():
    book = read_book(as_pdf(["", *pages_of(FIGURE_3, body_pages=16)[1:]]))
    assert book.title == "Java™ All-in-One Desk Reference For Dummies®"


@pytest.mark.parametrize(
    ("line", "isbn13", "isbn10"),
    [
        pytest.param("ISBN: 978-0-470-52758-0", "9780470527580", "0470527587", id="five parts"),
        pytest.param("ISBN-13: 978-0--471-75260-8", "9780471752608", "0471752606", id="doubled hyphen"),
    ],
)
def test_the_spellings_that_the_paper_misses(line, isbn13, isbn10):
    page = FIGURE_3.replace("ISBN-13: 978-0-7645-8961-4\nISBN-10: 0-7645-8961-X", line)
    book = read_book(as_pdf(pages_of(page, body_pages=16))).as_dict()
    assert (book["isbn13"], book["isbn10"]) == (isbn13, isbn10)


def test_the_columns_for_print_and_electronic():
    lines = "ISBN 978-1-118-40781-3 (pbk); ISBN 978-1-118-41756-0 (ebk)"
    page = FIGURE_3.replace("ISBN-13: 978-0-7645-8961-4\nISBN-10: 0-7645-8961-X", lines)
    book = read_book(as_pdf(pages_of(page, body_pages=16))).as_dict()
    assert (book["isbn_print"], book["isbn_electronic"]) == ("9781118407813", "9781118417560")
