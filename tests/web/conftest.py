"""Loading the page takes seconds, so most tests share one tab."""

import pytest

from tests.web.browser import LAPTOP, Tab, chromium, serving

HEAR_TONES = """
    window.tones = [];
    const set = AudioParam.prototype.setValueAtTime;
    AudioParam.prototype.setValueAtTime = function (value, time) {
        if (value > 20) tones.push(value);
        return set.call(this, value, time);
    };
"""


@pytest.fixture(scope="session")
def address():
    with serving() as found:
        yield found


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def shared_tab(browser, address):
    with browser.new_context(viewport=LAPTOP, has_touch=True) as context:
        context.add_init_script(HEAR_TONES)
        tab = Tab(context.new_page(), address)
        tab.requests = []
        context.on("request", lambda request: tab.requests.append(request.url))
        yield tab.load()


@pytest.fixture
def tab(shared_tab):
    shared_tab.page.set_viewport_size(LAPTOP)
    shared_tab.play("All the games")
    shared_tab.set_up(seed=4711)
    yield shared_tab
    assert shared_tab.errors == []
    assert [url for url in shared_tab.requests if shared_tab.address not in url] == []


@pytest.fixture
def new_tab(browser, address):
    """This tab has not loaded the page yet, and has nothing stored."""
    with browser.new_context(viewport=LAPTOP) as context:
        yield Tab(context.new_page(), address)
