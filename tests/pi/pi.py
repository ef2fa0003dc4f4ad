"""A Pi with Whack-a-Light on it, handled as its owner would: by commands, settings and the log."""

import json
import tomllib

import pytest
import tomlkit

from tests.pi import cache
from tests.pi.checkout import archive, digests, working_files
from tests.pi.machine import Machine, copy_card
from tests.pi.waiting import until

SETTINGS = "/etc/whackalight.toml"
STATE = "/var/lib/whackalight"
GAMES = "/usr/local/share/whackalight"
DROP_IN = "/run/systemd/system/whackalight.service.d/check.conf"
PYTHON = "/opt/whackalight/current/bin/python"
PACKAGES = "/opt/whackalight/current/lib/python3*/site-packages"
# An emulated Pi on a busy host can be seconds late, so a light waits 10 s.
PATIENT = {"whack": {"window": 100, "faster": 0, "lives": 1, "flash": 30}}
SEED = 4711
SEEDED = (
    f"ExecStart=\nExecStart=/usr/local/bin/whackalight run --seed {SEED} --record {STATE}/takes"
)


def with_patience(settings):
    return settings | {"whack": PATIENT["whack"] | settings.get("whack", {})}


class Pi(Machine):
    def __init__(self, system, folder):
        super().__init__(system, folder)
        self.files = working_files()
        project = tomllib.loads(self.files["pyproject.toml"].decode())["project"]
        self.requirements = project["dependencies"]
        self.is_as_installed = False
        self._log_from = 0

    # Installing

    def check_out(self, files):
        unpack = "rm -rf whack-a-light && mkdir whack-a-light && tar -xmC whack-a-light"
        self.run(unpack, "pi", stdin=archive(files))
        wheels = self.system.wheels(self.requirements).iterdir()
        self.run(
            "tar -xm", "pi", stdin=archive({f"wheels/{w.name}": w.read_bytes() for w in wheels})
        )

    def install(self, options="", status=0):
        return self.run(f"cd whack-a-light && sudo board/install.sh {options}", "pi", status)

    def boot_new_card(self, files):
        self.insert(self.system.new_card)
        self.switch_on()
        self.check_out(files)

    @property
    def installed_card(self):
        """A card is installed anew when the installer changes. The rest is copied onto it."""
        installer = [
            digest
            for name, digest in sorted(digests(self.files).items())
            if name.startswith("board/") and not name.endswith((".toml", ".service"))
        ]
        made_from = (self.system.new_card.name, *self.requirements, *installer)
        return cache.place(f"installed-{self.system.name}", *made_from)

    def keep_card(self, folder):
        def copy(draft):
            copy_card(self.folder, draft)
            (draft / "files.json").write_text(json.dumps(digests(self.files)))

        cache.fill(folder, copy)

    def build_installed_card(self):
        if not self.installed_card.exists():
            self.boot_new_card(self.files)
            self.install()
            self.shut_down()
            self.keep_card(self.installed_card)
        return self.installed_card

    def boot_with_newest_code(self):
        """Boot the installed card, and copy in the code that has changed since it was made."""
        self.switch_on()
        old = json.loads((self.installed_card / "files.json").read_text())
        changed = {name for name, _ in digests(self.files).items() ^ old.items()}
        packages = self.run(f"echo {PACKAGES}")
        folders = {"firmware": packages, "sim": packages, "board/system": "/etc/systemd/system"}
        places = {
            name: name.replace(folder, place, 1)
            for name in changed
            for folder, place in folders.items()
            if name.startswith(folder) and not name.endswith("whackalight.toml")
        }
        if places:
            script = f"""
                set -e
                systemctl stop whackalight whackalight-tv
                rm -f {" ".join(places.values())}
                tar -xmP
                python3 -m compileall -q {packages}/whackalight
                systemctl daemon-reload
                sync
            """
            files = {places[name]: self.files[name] for name in places if name in self.files}
            self.run(script, stdin=archive(files))

    # The service

    def stop_and_set(self, unit="", **settings):
        """Leave the service stopped, with no scores, these settings and these lines in its unit."""
        script = f"""
            systemctl stop whackalight whackalight-tv
            rm -rf {STATE}/*
            cat >{SETTINGS}
            if [ -e {DROP_IN} ]; then rm {DROP_IN}; systemctl daemon-reload; fi
            date +%s.%6N
        """
        text = tomlkit.dumps(with_patience(settings))
        self._log_from = self.run(script, stdin=text.encode()).split()[-1]
        if unit:
            self.write(DROP_IN, f"[Service]\n{unit}\n")
            self.run("systemctl daemon-reload")
        self.board.send()
        self.board.changes.clear()
        self.board.notes.clear()

    def start(self, unit="", **settings):
        self.stop_and_set(unit, **settings)
        self.run("systemctl start whackalight")
        return self.board

    def show(self, name, service="whackalight"):
        return self.run(f"systemctl show --property {name} --value {service}")

    def signal(self, name, service="whackalight"):
        self.run(f"kill -{name} $(systemctl show --property MainPID --value {service})")

    def wait_for(self, name, value, service="whackalight"):
        what = f"{service} to have {name}={value}"
        until(lambda: self.show(name, service) == value, what, seconds=240, every=1)

    def wait_until_running(self, service="whackalight"):
        self.wait_for("SubState", "running", service)

    def log(self, options="--output cat"):
        """Return what the service has said in this boot, since `stop_and_set`."""
        return self.run(f"journalctl -u whackalight --boot --since @{self._log_from} {options}")

    def wait_for_log(self, words):
        until(lambda: words in self.log(), f"{words!r} in the log", every=1)

    def skip_without(self, backend):
        if backend != "gpiod" and self.system.name.endswith("armhf"):
            pytest.skip("PyPI has no build of lgpio for armhf.")

    def scores(self):
        """Return (game, score) pairs, as somebody with no rights at all reads them."""
        rows = json.loads(self.run("whackalight scores --json 2>/dev/null", "visitor"))
        return [(row["game"], row["score"]) for row in rows]

    def wait_for_scores(self):
        return until(self.scores, "a score", every=1)
