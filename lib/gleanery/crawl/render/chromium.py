"""Finds and starts a Chromium that reaches no network, and that ends with this process."""

import asyncio
import logging
import os
import shutil
import threading
from collections.abc import Coroutine
from concurrent.futures import Future
from contextlib import suppress
from functools import cache, partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from gleanery.errors import GleaneryError, UsageError

if TYPE_CHECKING:
    from playwright.async_api import Browser, Playwright

Result = TypeVar("Result")

NO_SANDBOX = (
    "Chromium runs without its sandbox, so a page that breaks into it has this user's rights. "
    "Run as a user other than root, where user namespaces are allowed"
)

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
# This list takes the place of Playwright's, so it repeats what we need of that one.
_FEATURES_OFF = (
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,MediaRouter,OptimizationHints,PaintHolding,Translate,"
    "AvoidCorsURLLoaderRestartOnRedirect,DestroyProfileOnBrowserClose,Prerender2,"
    # These only cost time: a new frame for each page, and the window's own furniture.
    "RenderDocument,SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI"
)
_FLAGS = [
    # No host resolves, not even a literal address. WebRTC's UDP alone would not ask.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-gpu",
    f"--disable-features={_FEATURES_OFF}",
]


class Chromium(NamedTuple):
    browser: "Browser"
    is_sandboxed: bool


def find_chromium(user: str) -> str:
    """Gives the program's path, or raises `UsageError`, which says that `user` needs it."""
    if not find_spec("playwright"):
        raise UsageError(f"{user} needs the extra `browser`: pip install 'gleanery[browser]'")
    if not (program := next(filter(None, map(shutil.which, _PROGRAMS)), None)):
        raise UsageError(f"{user} needs Chromium on PATH. Install it, as by `apt install chromium`.")
    return program


def in_browser_thread(work: Coroutine[Any, Any, Result]) -> Future[Result]:
    """Starts work that uses Playwright. It has a thread of its own, so a browser outlasts callers' loops."""
    return asyncio.run_coroutine_threadsafe(work, _loop())


async def launch(program: str, *flags: str) -> Chromium:
    """Starts a browser, with its sandbox wherever that can be had."""
    from playwright.async_api import Error

    start = partial((await _playwright()).chromium.launch, executable_path=program, args=[*_FLAGS, *flags])
    if os.geteuid():
        with suppress(Error):
            return Chromium(await start(chromium_sandbox=True), True)
    try:
        return Chromium(await start(chromium_sandbox=False), False)
    except Error as error:
        raise GleaneryError(f"{program} did not start. Mend it, or install it again.\n{error}") from None


@cache
def warn_of_sandbox() -> None:
    """Logs, once in a process, that the sandbox could not be had."""
    logging.getLogger("gleanery").warning(NO_SANDBOX)


class _Loop(asyncio.SelectorEventLoop):
    async def subprocess_exec(self, *words: Any, **options: Any) -> Any:
        # Playwright's driver closes the browser and deletes its profile when our end of its pipe closes.
        # It must therefore survive the signal that ends our process group.
        options["start_new_session"] = True
        return await super().subprocess_exec(*words, **options)


@cache
def _loop() -> _Loop:
    loop = _Loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


@cache
def _playwright() -> "asyncio.Task[Playwright]":
    from playwright.async_api import async_playwright

    return asyncio.create_task(async_playwright().start())
