import pytest

from gleanery import strip_page
from support.pages import PARAGRAPHS, STORY, framed, story

HEADLINES = [
    "Harbour to be dredged in spring",
    "Lifeboat crew honoured for night rescue",
    "New timetable for the island ferry",
    "Fish market moves to the north quay",
    "Lighthouse opens its stairs to visitors",
    "Storm takes the end of the old pier",
]
LINKS = "".join(f'<li><a href="/news/{at}">{line}</a></li>' for at, line in enumerate(HEADLINES))
LOGIN = '<form>Email <input><br>Password <input type="password"><button>{}</button></form>'

WITHOUT_CONTENT = [
    ("soft_404", framed("<h1>Page not found</h1><p>Try the search, or go to the front page.</p>", "Coast")),
    ("soft_404", framed("<h1>Oops!</h1><p>We can't find the page you are looking for.</p>", "Coast")),
    ("soft_404", framed("<h1>Seite nicht gefunden</h1><p>Bitte prüfen Sie die Adresse.</p>", "Küste")),
    ("soft_404", "<title>404 Not Found</title><h1>Not Found</h1><hr><address>Server at port 80</address>"),
    (
        "soft_404",
        framed(
            "<main><h1>Sorry, this page does not exist</h1><p>It may have been moved.</p>"
            f"<h2>Latest</h2><ul>{LINKS}</ul>{PARAGRAPHS}</main>",
            "404 | Coast Courier",
        ),
    ),
    ("login_wall", framed("<main><h1>Sign in</h1>" + LOGIN.format("Sign in") + "</main>", "Sign in")),
    ("login_wall", framed("<h1>Welcome back</h1>" + LOGIN.format("Log in"), "Coast Courier")),
    ("login_wall", story("<p>This story is for subscribers only. Log in to continue reading.</p>")),
    (
        "consent_wall",
        "<title>Before you continue</title><h1>Before you continue</h1><p>We and our partners use cookies to "
        "measure audiences and to choose advertisements. You can withdraw your consent at any time.</p>"
        "<button>Accept all</button><button>Reject all</button>",
    ),
    (
        "consent_wall",
        '<title>Küste</title><div class="cookie-consent"><h2>Ihre Privatsphäre</h2>'
        "<p>Wir verwenden Cookies, um "
        "Inhalte anzupassen und Zugriffe zu zählen. Ihre Einwilligung können Sie jederzeit widerrufen.</p>"
        "<button>Alle akzeptieren</button></div>",
    ),
    ("bot_wall", "<title>Just a moment...</title><p>Checking your browser before you proceed.</p>"),
    ("script_shell", '<title>App</title><div id="root"></div><script src="app.js"></script>'),
    ("script_shell", "<noscript>You need to enable JavaScript to run this app.</noscript><div></div>"),
    ("script_shell", framed('<div id="app">Loading…</div><script src="app.js"></script>', "Coast Courier")),
    ("empty", ""),
]


@pytest.mark.parametrize(("reason", "html"), WITHOUT_CONTENT, ids=[reason for reason, _ in WITHOUT_CONTENT])
def test_a_notice_has_neither_content_nor_text(reason, html):
    article = strip_page(html)
    assert (article.has_content, article.reason, article.text, article.blocks) == (False, reason, "", ())


@pytest.mark.parametrize(
    "html",
    [
        framed(f"<main><h1>News</h1><ul>{LINKS}</ul></main>", "News | Coast Courier"),
        framed(f"<h1>News</h1><p>All our stories, the newest first.</p><ul>{LINKS}</ul>", "News"),
        f"<title>Index</title><ul>{LINKS}</ul>",
    ],
    ids=["list", "introduced", "bare"],
)
def test_an_index_has_no_content_but_keeps_its_list(html):
    article = strip_page(html)
    assert (article.has_content, article.reason) == (False, "link_index")
    assert all(line in article.text for line in HEADLINES)
    assert "Politics" not in article.text


@pytest.mark.parametrize(
    ("html", "words"),
    [
        (story("<p>The ferry will not sail today, because of the wind.</p>"), "will not sail"),
        (story(f"<p>{STORY[0]}</p>", f"<aside><h2>More news</h2><ul>{LINKS}</ul></aside>"), "inner basin"),
        (story(after=LOGIN.format("Log in")), "inner basin"),
        (
            framed(
                "<h1>港の工事</h1><p>港の浚渫工事は三月に始まり、十一週間かかる見込みです。</p>", "港の工事"
            ),
            "浚渫工事",
        ),
        (
            framed(f"<h1>What error 404 means</h1>{PARAGRAPHS}", "What error 404 means | Coast Courier"),
            "inner basin",
        ),
        (
            framed(
                "<article><h1>Oat cookies</h1><p>Rub the butter into the oats, add the syrup and bake the "
                "cookies for twelve minutes.</p></article>"
                '<div class="cookie-bar"><button>Accept</button></div>',
                "Oat cookies",
            ),
            "twelve minutes",
        ),
    ],
    ids=["brief", "beside-links", "beside-login", "unspaced", "about-404", "about-cookies"],
)
def test_these_are_content(html, words):
    article = strip_page(html)
    assert (article.has_content, article.reason) == (True, None)
    assert words in article.text
