"""The main paths again in Firefox, by Mozilla's driver, as Playwright needs its own build."""

import shutil
import socket

import pytest
from live_server import serving
from marionette_driver import Wait
from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette
from report_stand_ins import ARTICLE, CLAIM, GatedDetector
from study_server import saved_batch, serving_study

# The browser looks up no name, so it can reach nothing but the tests' own server.
OFFLINE = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "app.normandy.enabled": False,
    "nimbus.rollouts.enabled": False,
}


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    if (path := shutil.which("firefox-esr") or shutil.which("firefox")) is None:
        pytest.skip("There is no Firefox on PATH. On Debian: apt-get install firefox-esr")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    log = str(tmp_path_factory.mktemp("firefox") / "log")
    browser = Marionette(bin=path, port=port, headless=True, prefs=OFFLINE, gecko_log=log)
    browser.start_session({"strictFileInteractability": False})  # the file input is hidden
    yield browser
    browser.quit(in_app=False, clean=True)


def find(firefox, selector, text=""):
    def found(_):
        elements = firefox.find_elements("css selector", selector)
        return next((own for own in elements if own.is_displayed() and text in own.text), None)

    waiting = Wait(firefox, 120, 0.2, ignored_exceptions=MarionetteException)
    return waiting.until(found, message=f"no {selector} with {text!r}")


@pytest.mark.usefixtures("word_embedder")
def test_cancelling_history_and_reload(firefox, tmp_path):
    for name, text in {"1.txt": ARTICLE, "2.txt": "Slow trams are good."}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    with serving(detector := GatedDetector()) as address:
        firefox.navigate(address)
        find(firefox, "#claim").send_keys(CLAIM)
        firefox.find_element("id", "files").send_keys(f"{tmp_path / '1.txt'}\n{tmp_path / '2.txt'}")
        find(firefox, "#submit", "Compare 2").click()
        find(firefox, "#verdicts li", "against")
        find(firefox, "#cancel").click()
        detector.gate.set()
        find(firefox, "#submit").click()
        find(firefox, ".chart a", "1.txt").click()
        find(firefox, '.node[data-unit="3"] .switch').click()
        place = firefox.execute_script("return scrollY")
        firefox.refresh()
        find(firefox, ".unit.off", "The noise is bad.")
        assert firefox.execute_script("return scrollY") == pytest.approx(place, abs=1)
        find(firefox, "#again").click()
        for shown in (".unit.off", ".chart"):
            firefox.execute_script("history.back()")
            find(firefox, shown)
        find(firefox, "#articles", "2.txt")


def test_a_key_saves_a_label(firefox, tmp_path):
    with serving_study(saved_batch(tmp_path, size=9)) as address:
        firefox.navigate(f"{address}/code?coder=Ann")
        find(firefox, "body").send_keys("3")
        find(firefox, "[role=status]", "1 labelled")
    assert (tmp_path / "results.labels-ann.csv").read_text().endswith(",neutral\n")
