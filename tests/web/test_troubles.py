"""Whatever stops the page, it says why."""

from playwright.sync_api import expect

from tests.web.browser import SITE, serving


def message(tab):
    return tab("#messages p:visible")


def test_from_a_file(new_tab):
    new_tab.page.goto((SITE / "index.html").as_uri())
    expect(message(new_tab)).to_contain_text("needs a web server")


def test_with_no_webassembly(new_tab):
    new_tab.page.add_init_script("delete globalThis.WebAssembly")
    new_tab.page.goto(new_tab.address)
    expect(message(new_tab)).to_contain_text("no WebAssembly")


def test_a_file_that_the_host_lacks_is_named(new_tab, tmp_path):
    for missing in ("pyodide.asm.wasm", "python_stdlib.zip", "worker.js", "main.js"):
        copy = tmp_path / missing
        copy.mkdir()
        for file in SITE.iterdir():
            if file.name != missing:
                (copy / file.name).symlink_to(file)
        with serving(copy) as address:
            new_tab.page.goto(address)
            words = "reload the page" if missing == "main.js" else missing
            expect(message(new_tab)).to_contain_text(words)


def test_with_storage_blocked_it_says_so_shows_its_progress_and_plays(new_tab):
    new_tab.page.add_init_script("""
        Object.defineProperty(window, "localStorage", { get() { throw new Error("Blocked"); } });
        window.shares = new Set();
        new MutationObserver(([{ target }]) => target.id == "progress" && shares.add(target.value))
            .observe(document, { subtree: true, attributeFilter: ["value"] });
    """)
    new_tab.load()
    expect(new_tab("#no-storage")).to_be_visible()
    shares = new_tab.page.evaluate("[...shares]")
    assert (shares, shares[-1], len(shares) > 3) == (sorted(shares), 1, True)
    new_tab.type("Space")
    new_tab.says("Round 1")
    assert new_tab.errors == []
