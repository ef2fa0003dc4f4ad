"""Serves the built site from a sub-folder on loopback, and drives it in Chromium."""

import os
import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from playwright.sync_api import expect, sync_playwright

SITE = Path(__file__).parents[2] / "site"
LAPTOP, PHONE = {"width": 1366, "height": 650}, {"width": 390, "height": 750}  # less toolbars
PATIENCE = 120_000  # These milliseconds are for a busy host. Nothing waits for them to pass.
QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
KEYS = dict(enumerate(["Space", *(f"Key{key}" for key in "QWEASDZXC")]))


class Host(SimpleHTTPRequestHandler):
    """This is as plain as a school's server: it does not know WebAssembly's type."""

    def translate_path(self, path):
        inside = path.removeprefix("/class/arcade")
        return super().translate_path("/outside-the-folder" if inside == path else inside)

    def guess_type(self, path):
        is_ours = path == str(SITE / "pyodide.asm.wasm")  # Bare Pyodide needs the right type.
        return "application/octet-stream" if is_ours else super().guess_type(path)

    def log_message(self, *words):
        pass


@contextmanager
def serving(folder=SITE):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/class/arcade/"
        finally:
            server.shutdown()


@contextmanager
def chromium():
    """Use $CHROMIUM, or the one on the path, or else Playwright's own."""
    found = os.environ.get("CHROMIUM") or shutil.which("chromium")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=QUIET)


class Tab:
    """The page as its user meets it."""

    def __init__(self, page, address):
        self.page, self.address, self.errors = page, address, []
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", self.errors.append)

    def __call__(self, selector):
        return self.page.locator(selector)

    def load(self, ending=""):
        self.page.goto(self.address + ending)
        expect(self("#words p").first).to_be_attached()
        return self

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def type(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def says(self, words):
        expect(self("#words")).to_contain_text(words)

    @contextmanager
    def restarting(self):
        """Wait for the new board that the block asks for."""
        old = self("#deck button").first.element_handle()
        yield
        self.page.wait_for_function("old => !old.isConnected", arg=old)

    @contextmanager
    def asking(self, answer):
        """Wait for the question that the block leads to, and "accept" or "dismiss" it."""
        self.page.once("dialog", lambda dialog: getattr(dialog, answer)())
        with self.page.expect_event("dialog"):
            yield

    def play(self, title):
        self.click("Play")
        with self.restarting():
            self(f"#games button:has(b:text-is('{title}'))").click()

    def set_up(self, settings="", seed="", bouncy=""):
        self.click("Settings")
        self("#settings-text").fill(settings)
        self("#seed").fill(str(seed))
        self("#bouncy").select_option(str(bouncy))
        with self.restarting():
            self.click("Apply and restart")

    def write(self, code):
        self.click("Write")
        self(".cm-content").fill(code)

    def run(self, code):
        self.write(code)
        with self.restarting():
            self.click("▶ Run")

    def saved(self):
        """Return the name and the text of the file that Save gives."""
        self.click("Write")
        with self.page.expect_download() as download:
            self.click("Save")
        return download.value.suggested_filename, Path(download.value.path()).read_text("utf-8")

    def open_file(self, name, data):
        self.click("Write")
        with self.page.expect_file_chooser() as chooser:
            self.click("Open")
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})
