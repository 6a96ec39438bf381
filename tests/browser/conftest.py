import shutil

import pytest

from stancetree.render.html import to_html

# The browser looks up no name, so it can reach nothing but the tests' own server.
OFFLINE = [
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]


@pytest.fixture(scope="module")
def browser():
    """Per module, since Playwright's event loop would stop other tests from running their own."""
    if (chromium := shutil.which("chromium")) is None:
        pytest.skip("There is no chromium on PATH. On Debian: apt-get install chromium")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)  # for a busy machine
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def page(browser):
    """A page on which any console error or warning, or any uncaught exception, fails the test."""
    page = browser.new_page(viewport={"width": 1200, "height": 800})
    page.set_default_timeout(120_000)
    page.complaints, page.requested = [], []
    page.on("console", lambda message: page.complaints.append(message.text))
    page.on("pageerror", lambda error: page.complaints.append(str(error)))
    page.on("request", lambda request: page.requested.append(request.url))
    yield page
    page.close()
    assert page.complaints == []


@pytest.fixture
def show(page, tmp_path):
    """Save a report as a file, and open that."""

    def open_report(report):
        path = tmp_path / "report.html"
        path.write_text(to_html(report), encoding="utf-8")
        page.goto(path.as_uri())
        return path.as_uri()

    return open_report
