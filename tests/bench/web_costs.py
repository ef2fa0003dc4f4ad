"""What the board in a browser costs. It needs the built site, and Chromium."""

import gzip
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.web.browser import KEYS, LAPTOP, PATIENCE, SITE, Tab, chromium, serving

PYODIDE = SITE.parent / "sim/web/node_modules/pyodide"
BARE_PAGE = """<script>
    new Worker("bare.js", { type: "module" }).onmessage = () => window.took = performance.now();
</script>"""
BARE_WORKER = "import {loadPyodide} from './pyodide.mjs'; await loadPyodide(); postMessage(0)"
WATCH = """
    let pressed;
    window.answers = [];
    addEventListener("keydown", (event) => pressed = event.code == "Space" ? 0 : event.timeStamp);
    new MutationObserver((changes) => {
        if (changes.some(({ target }) => target.id == "words")) window.took ??= performance.now();
        if (pressed && !document.querySelector("#deck .lit")) {
            answers.push((performance.now() - pressed) / 1000);
            pressed = 0;
        }
    }).observe(document, { subtree: true, childList: true, attributeFilter: ["class"] });
"""


def compressed_megabytes():
    files = [file for file in SITE.rglob("*") if file.is_file()]
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6


def starts(rounds):
    """Return the seconds to our first frame, and to Pyodide as it comes, each with no cache."""
    with TemporaryDirectory() as folder:
        for file in PYODIDE.iterdir():
            Path(folder, file.name).symlink_to(file)
        Path(folder, "index.html").write_text(BARE_PAGE)
        Path(folder, "bare.js").write_text(BARE_WORKER)
        with serving() as ours, serving(folder) as bare, chromium() as browser:
            times = [_start(browser, address) for _ in range(rounds) for address in (ours, bare)]
    return times[::2], times[1::2]


def _start(browser, address):
    with browser.new_page(viewport=LAPTOP) as page:
        page.add_init_script(WATCH)
        page.goto(address)
        return (
            page.wait_for_function("() => window.took", polling=250, timeout=PATIENCE).json_value()
            / 1000
        )


def lamp_answers(hits, tab_name):
    """Return the seconds from each key's time stamp until the page has put its lamp out."""
    with serving() as address, chromium() as browser, browser.new_page(viewport=LAPTOP) as page:
        page.add_init_script(WATCH)
        tab = Tab(page, address).load()
        tab.play("Whack-a-Light")
        tab.set_up("[whack]\ngap = 2\nwindow = 50\nshortest = 50")
        tab.click(tab_name)
        tab.type("Space")
        for hit in range(hits):
            key = KEYS[int(tab("#deck .lit").get_attribute("data-button"))]
            page.wait_for_timeout(250)  # A player reacts, and holds a key, for about this long.
            page.keyboard.press(key, delay=80)
            page.wait_for_function(f"() => answers.length > {hit}")
        return page.evaluate("answers")
