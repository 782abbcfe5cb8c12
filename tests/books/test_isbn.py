import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.books.isbn import to_isbn10, to_isbn13
from support.books import book_of, isbns_of

IMPRINT = "26b| Branch Lines\n---\n© 2020 Fishplate Press. All rights reserved.\n"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("ISBN 978–99999–10–01–9", "A"),
        ("ISBN 978 - 99999 - 10 - 01 - 9", "A"),
        ("I.S.B.N.: 978.99999.10.01.9", "A"),
        ("ISBN9789999910019", "A"),
        ("ISBN 978-99999-\n10-01-9 (pbk)", "A print"),
        ("ISBN 978-99999-10-01-8", ""),
        ("Tel. 0306406152", ""),
        ("ISBN {A}, phone 0306406152", "A"),
        ("Order at https://example.org/9789999910026\nISBN {A}", "A"),
        ("Hardback {A} Paperback {B} PDF {C}", "A print, B print, C electronic"),
        ("ISBN {A} hardback ISBN {B} ebook", "A print, B electronic"),
        ("ISBN (print) {A} ISBN (online) {B}", "A print, B electronic"),
        ("ISBN {A} e-ISBN {B}", "A, B electronic"),
        ("Paperback\nISBN {A}\nE-book\nISBN {B}", "A print, B electronic"),
        ("ISBN {A}\n(paperback)\nISBN {B}\n(PDF)", "A print, B electronic"),
        ("ISBN: {A} (Digital)\n{B} (Hardcover)\n{C} (Softcover US)", "A electronic, B print, C print"),
        ("ISBN {A} || Hardback\nISBN {B} || E-book", "A print, B electronic"),
        ("Hardback || {A}\nE-book || {B}", "A print, B electronic"),
        ("Printed in Spain ISBN {A}", "A"),
        ("ISBN {A}\nISSN 2364-6209 (print)", "A"),
        ("ISBN {A} ISSN 2364-6209 (online)", "A"),
        ("Paperback ISBN-13: {A}\nISBN-13: {B}", "A print, B"),
        ("ISBN {B} (set)\nISBN {A} (vol. 1)", "A"),
        ("Originally published by Lantern Books, ISBN {X}.\nISBN {A}", "A"),
    ],
)
def test_an_isbn_is_read_with_its_format(lines, expected):
    assert isbns_of(book_of(IMPRINT + lines)) == expected


def test_the_prefix_979_has_no_short_form():
    assert book_of(IMPRINT + "ISBN 979-10-90636-07-1").isbns == (("9791090636071", None, None),)


def test_isbns_in_a_bibliography_are_of_other_books():
    back = "16b| Bibliography\n[1] A. Carver. Sidings. Lantern Books, 1999. ISBN {X}."
    assert isbns_of(book_of(IMPRINT, back=back)) == ""


@given(st.text("0123456789", min_size=9, max_size=9).filter(lambda digits: len(set(digits)) > 1))
def test_one_check_digit_holds_and_both_forms_agree(digits):
    (long,) = filter(None, (to_isbn13(f"978{digits}{check}") for check in range(10)))
    assert to_isbn13(to_isbn10(long)) == long
