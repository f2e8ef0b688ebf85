"""Real Chromium, and the page that tests of the viewer and the site open in any browser."""

import shutil
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe

from tests.browsers.driver import PATIENCE_MS, driver
from tests.browsers.hosts import PLAIN_HOST
from tests.needs import require

DESKTOP = {"width": 1280, "height": 900}
PHONE = {"width": 360, "height": 740}


@contextmanager
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    require(program, "chromium on PATH")
    with driver() as playwright:
        # With no graphics card, Chromium would imitate one, at several times the cost.
        flags = ["--disable-gpu", "--disable-software-rasterizer"]
        flags += ["--no-proxy-server", f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1"]
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def watched_page(browser, **options):
    """A page with its own cookies. It fails if anything is left in `page.problems` at the end.

    Chromium reports each 4xx or 5xx answer there: a test that expects one clears the list.
    """
    with browser.new_context(**{"viewport": DESKTOP, **options}) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.problems = problems = []
        page.on("console", lambda said: said.type == "error" and problems.append(said.text))
        page.on("pageerror", lambda error: problems.append(error.stack or error.message))
        yield page
    assert not problems, "\n".join(problems)


def assert_accessible(page):
    """No serious or critical finding from axe."""
    # Preloading would fetch imported style sheets from the wrong address.
    results = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    findings = [
        f"{violation['id']}: {node['html'][:200]}\n{node['failureSummary']}"
        for violation in results.response["violations"]
        for node in violation["nodes"]
        if violation["impact"] in ("serious", "critical")
    ]
    assert not findings, "\n".join(findings)


def assert_fits(page):
    """The page does not scroll sideways."""
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
