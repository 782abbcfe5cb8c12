"""Headless Chromium, and the teaching page as a user works it."""

import signal
import subprocess
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from support import COMMAND, needs

_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--no-proxy-server",
]
# The text of the page's highlights, and of the links and images that are outlined.
_LIT = """() => [...CSS.highlights.values()].flatMap((ranges) => [...ranges].map(String))"""
_BOX = """([text, nth]) => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range();
  while (walker.nextNode()) {
    const node = walker.currentNode, at = node.data.indexOf(text);
    if (at < 0 || !node.parentElement.checkVisibility() || nth-- > 0) continue;
    range.setStart(node, at);
    range.setEnd(node, at + text.length);
    node.parentElement.scrollIntoView({ block: "nearest" });
    const [box] = range.getClientRects(), frame = frameElement.getBoundingClientRect();
    return [frame.left + box.left, frame.left + box.right, frame.top + box.top + box.height / 2];
  }
}"""


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=needs("chromium"), args=_QUIET)
        yield browser
        browser.close()


@contextmanager
def teaching(*words, **options):
    """Runs `gleanery teach`. Gives the process, with its `url`; Ctrl-C ends it, and `said` is its log."""
    command = [*COMMAND, "teach", *map(str, words), "--no-browser"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        **options,
    ) as process:
        try:
            process.url = process.stdout.readline().strip()
            assert process.url, process.stderr.read()
            yield process
        finally:
            process.send_signal(signal.SIGINT)
            process.said = process.communicate(timeout=60)[1]


class Teacher:
    """Every step waits until the page has learned."""

    def __init__(self, tab, url):
        self.tab = tab
        tab.goto(url)
        self.wait()

    def wait(self):
        self.tab.locator("body[aria-busy=false]").wait_for()

    @property
    def sheet(self):
        return self.tab.locator("#stage iframe").element_handle().content_frame()

    def _place(self, text, nth):
        place = self.sheet.evaluate(_BOX, [text, nth])
        assert place, f"{text!r} does not show"
        return place

    def hover(self, text, nth=0):
        left, right, y = self._place(text, nth)
        self.tab.mouse.move((left + right) / 2, y, steps=2)

    def click(self, text, nth=0):
        left, right, y = self._place(text, nth)
        self.tab.mouse.click((left + right) / 2, y)
        self.wait()

    def select(self, text, nth=0):
        """Playwright's own dragging waits for a timer in each frame, and the page's frame runs none."""
        left, right, y = self._place(text, nth)
        session = self.tab.context.new_cdp_session(self.tab)
        for step, x in (
            ("Pressed", left + 1),
            ("Moved", left + 6),
            ("Moved", right - 1),
            ("Released", right - 1),
        ):
            event = {"type": f"mouse{step}", "x": x, "y": y, "button": "left", "clickCount": 1}
            session.send("Input.dispatchMouseEvent", event | {"buttons": int(step != "Released")})

    def name(self, field):
        self.tab.locator("#picker[open]").wait_for()
        self.tab.locator("#field").fill(field)
        self.press("Enter")

    def teach(self, **fields):
        for field, text in fields.items():
            self.click(text)
            self.name(field)

    def press(self, *keys):
        for key in keys:
            self.tab.keyboard.press(key)
            self.wait()

    def turn_to(self, page):
        self.tab.locator("#pages").select_option(str(page))
        self.wait()

    def save(self):
        self.tab.locator("#save").click()
        self.tab.locator("#status.good, #status.bad").wait_for()

    def lit(self):
        return [" ".join(text.split()) for text in self.sheet.evaluate(_LIT)]

    def records(self):
        rows = self.tab.locator("#records tbody tr")
        return rows.evaluate_all("rows => rows.map((row) => [...row.cells].map((cell) => cell.textContent))")

    def status(self):
        return self.tab.locator("#status").text_content()
