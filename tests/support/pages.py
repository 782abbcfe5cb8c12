"""Small pages in the frame of an invented newspaper."""

STORY = [
    "The harbour board voted on Monday to dredge the inner basin, which has silted up so far that the "
    "fishing fleet can leave only in the two hours around high water.",
    "Work will begin in March and should take eleven weeks. The mud, some forty thousand tonnes of it, is to "
    "be spread on the salt marsh, where the sea wall needs the protection.",
    "Skippers welcomed the decision, though several said that it had come years too late. Two boats have "
    "already moved down the coast, and their owners do not mean to return.",
    "The board expects to pay for the work from its reserves, without raising the mooring fees.",
]
PARAGRAPHS = "".join(f"<p>{paragraph}</p>" for paragraph in STORY)
MENU = "".join(
    f'<li><a href="/{name.lower()}">{name}</a></li>'
    for name in ("Home", "Politics", "Business", "Sport", "Culture", "Weather")
)


def framed(main, title="Harbour to be dredged | Coast Courier", head=""):
    return (
        f"<!doctype html><html><head><title>{title}</title>{head}</head><body>"
        f'<header><a href="/">Coast Courier</a><nav><ul>{MENU}</ul></nav></header>{main}'
        '<footer><p>© 2025 Coast Courier. All rights reserved.</p><a href="/terms">Terms</a></footer></body>'
    )


def story(inside=PARAGRAPHS, after="", **frame):
    return framed(f"<main><article><h1>Harbour to be dredged</h1>{inside}</article>{after}</main>", **frame)


def remarks(*texts):
    return "".join(
        f'<div class="comment"><div class="meta">Reader {number}, 3 May 2025</div><p>{text}</p></div>'
        for number, text in enumerate(texts)
    )
