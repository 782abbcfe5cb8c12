"""Writes the demo site's PDFs. The books, their people and their publishers are invented.

python examples/make_books.py
"""

from pathlib import Path

from reportlab.lib.pagesizes import A5
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

FOLDER = Path(__file__).parent / "site" / "books"
WIDTH, HEIGHT = A5
MARGIN = 50
CHAPTER_PAGES = 3

ENGLISH = (
    "The first train of the day left the junction before dawn, with two coaches and a van for the milk. "
    "The line climbed beside the river, and at every station the driver handed over the token for the "
    "section behind him and took the one for the track ahead. "
)
GERMAN = (
    "Der erste Zug des Tages verließ das Tal noch vor der Dämmerung. Hinter der Brücke griff das Zahnrad in "
    "die Stange, und die Lokomotive schob ihre beiden Wagen langsam durch die Kehrtunnel zum Pass hinauf. "
)
FRENCH = (
    "Le train quittait la gare à la tombée du jour, avec ses voitures-lits et son fourgon postal. Pendant "
    "que les voyageurs dormaient, on changeait de locomotive à la frontière, et "
    "la mer apparaissait au matin. "
)


class Book:
    def __init__(self, name: str) -> None:
        # `invariant` leaves the clock out, so that the files change only when this script does.
        self.canvas = Canvas(str(FOLDER / f"{name}.pdf"), pagesize=A5, invariant=True, pageCompression=True)

    def display(self, *lines: tuple[int, int, str]) -> None:
        """A page of centred lines, each with its size and the space above it."""
        height = HEIGHT
        for size, space, text in lines:
            height -= space + 1.2 * size
            self.canvas.setFont("Times-Bold" if size > 18 else "Times-Roman", size)
            self.canvas.drawCentredString(WIDTH / 2, height, text)
        self.canvas.showPage()

    def small_print(self, text: str) -> None:
        self._text([line.strip() for line in text.strip().splitlines()], 8, HEIGHT / 2)
        self.canvas.showPage()

    def chapters(self, heading: str, titles: list[str], prose: str, outline: bool = False) -> None:
        """The contents, and the chapters that it lists, numbered from page 1."""
        self._text([heading], 16, HEIGHT - 80)
        for place, title in enumerate(titles):
            self._text([f"{place + 1} {title}"], 10, HEIGHT - 120 - 18 * place)
            self.canvas.drawRightString(
                WIDTH - MARGIN, HEIGHT - 120 - 18 * place, str(1 + CHAPTER_PAGES * place)
            )
        self.canvas.showPage()
        for page in range(CHAPTER_PAGES * len(titles)):
            place, inside = divmod(page, CHAPTER_PAGES)
            if not inside:
                self._text([f"{place + 1} {titles[place]}"], 16, HEIGHT - 80)
            if not inside and outline:
                self.canvas.bookmarkPage(str(place))
                self.canvas.addOutlineEntry(f"{place + 1} {titles[place]}", str(place))
            self._text(simpleSplit(prose * 5, "Times-Roman", 10, WIDTH - 2 * MARGIN), 10, HEIGHT - 120)
            self.canvas.drawCentredString(WIDTH / 2, 35, str(page + 1))
            self.canvas.showPage()

    def _text(self, lines: list[str], size: int, height: float) -> None:
        self.canvas.setFont("Times-Roman", size)
        for place, line in enumerate(lines):
            self.canvas.drawString(MARGIN, height - 1.3 * size * place, line)


def narrow_gauge(book: Book) -> None:
    book.canvas.setTitle("Microsoft Word - final.docx")
    book.display((16, 150, "NARROW GAUGE"))
    book.display(
        (28, 120, "Narrow Gauge"),
        (14, 10, "Small Railways of the Slate Valleys"),
        (11, 20, "Second Edition"),
        (15, 50, "Marian Oakhollow"),
        (10, 15, "With a foreword by Peter Quillfeather"),
        (11, 170, "Fishplate Press"),
    )
    book.small_print("""
        Published by Fishplate Press, 4 Goods Yard Lane, Tarnmouth
        First edition 2009
        Second edition 2021
        Copyright © 2009, 2021 Marian Oakhollow. All rights reserved.
        ISBN 978-99999-01-01-7 (paperback)
        ISBN 978-99999-01-02-4 (PDF)
    """)
    titles = ["Why Two Feet", "The Quarry Inclines", "Engines and Wagons", "Closure and Revival"]
    book.chapters("Contents", titles, ENGLISH, outline=True)


def signals_and_points(book: Book) -> None:
    book.display((12, 100, "Studies in Railway Working"), (9, 10, "Series editor: Harold Brackenridge"))
    book.display(
        (26, 120, "Signals and Points"),
        (14, 10, "Essays on Keeping Trains Apart"),
        (10, 60, "Edited by"),
        (14, 5, "Priya Semaphor and Tom Distantwood"),
        (11, 190, "Tarnmouth University Press"),
    )
    book.small_print("""
        © 2018 the contributors
        Suggested citation:
        Semaphor, P. and Distantwood, T. (eds) 2018. Signals and Points. Tarnmouth:
        Tarnmouth University Press.
        Hardback ISBN: 978–99999–02–01–4
        E-book ISBN: 978–99999–02–02–1
    """)
    titles = ["Time Interval", "The Absolute Block", "Interlocking", "Single Lines", "Colour Lights"]
    book.chapters("Contents", titles, ENGLISH)


def alpenbahnen(book: Book) -> None:
    book.display(
        (14, 90, "Jürgen Zahnstein · Ulrike Kehrwald"),
        (30, 40, "Alpenbahnen"),
        (14, 10, "Bau und Betrieb im Gebirge"),
        (10, 30, "3., überarbeitete Auflage"),
        (11, 240, "Prellbock Verlag"),
    )
    book.small_print("""
        3., überarbeitete Auflage 2016
        © 2016 Prellbock Verlag GmbH, Innsbruck
        Alle Rechte vorbehalten
        Lektorat: Sabine Weichmann
        ISBN 978-99999-03-01-1 (Print)
    """)
    book.chapters(
        "Inhalt", ["Die Trasse", "Zahnrad und Stange", "Tunnel und Brücken", "Winterdienst"], GERMAN
    )


def trains_de_nuit(book: Book) -> None:
    book.display(
        (14, 90, "Hélène Couchette"),
        (28, 60, "Trains de nuit"),
        (13, 10, "Une histoire des voitures-lits"),
        (10, 30, "Préface de Marc Aiguillon"),
        (11, 220, "Éditions du Ballast"),
    )
    book.small_print("""
        © Éditions du Ballast, Lyon, 2012
        Tous droits réservés.
        ISBN : 978-99999-04-01-8
        Dépôt légal : mars 2012
    """)
    book.chapters("Table des matières", ["Les premières voitures", "Les grands express", "Le retour"], FRENCH)


def timetable_leaflet(book: Book) -> None:
    departures = [(11, 8, f"Tarnmouth {hour}.15, Slate Junction {hour}.50") for hour in range(8, 18)]
    book.display(
        (22, 60, "Summer Timetable"), (11, 10, "Trains run daily from May to September."), *departures
    )


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    for write in (narrow_gauge, signals_and_points, alpenbahnen, trains_de_nuit, timetable_leaflet):
        pdf = Book(write.__name__.replace("_", "-"))
        write(pdf)
        pdf.canvas.save()
