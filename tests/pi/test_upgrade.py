"""Upgrades that work, upgrades that fail, and removal."""

import shlex
import tomllib

import pytest

from tests.pi import cache
from tests.pi.checkout import RELEASE, released_files
from tests.pi.laptop import FOLDER
from tests.pi.menu import code_in
from tests.pi.pi import SETTINGS, STATE
from tests.pi.waiting import until

# Building a venv takes minutes here, so a bad release is a copy of the good one with one fault.
BAD_RELEASE = """
source whack-a-light/board/install.sh
build_venv() {
    venv=$PREFIX/venv-bad
    cp -a "$CURRENT/" "$venv"
    cd "$venv" && eval "$FAULT" && cd /
}
main
"""
COMMAND_THAT = "printf '#!/bin/sh\\n[ $1 != run ] || { %s; }' >bin/whackalight"
FAULTS = {
    "cannot be imported": "rm -r lib/*/site-packages/luma",
    "spoils the scores and dies": COMMAND_THAT % f"echo new >{STATE}/scores.db; exit 1",
    "is interrupted as it starts": COMMAND_THAT % "exec sleep 600",
}


def boot_released_card(pi):
    """Boot a card on which the released version has been installed and has saved a score."""
    card = cache.place(f"released-{pi.system.name}", pi.system.new_card.name, RELEASE)
    if not card.exists():
        pi.boot_new_card(released_files())
        pi.install()
        pi.start(player="Ada").score(hits=4)
        pi.wait_for_scores()
        pi.shut_down()
        pi.keep_card(card)
    pi.insert(card)
    pi.switch_on()


@pytest.mark.parametrize("fault", FAULTS)
def test_the_old_version_plays_on_if_the_new_one(pi, fault):
    pi.start().score(hits=1)
    pi.wait_for_scores()
    pi.check_out(pi.files)
    look = f"ls /opt/whackalight; readlink /opt/whackalight/current; cat {SETTINGS}"
    before = pi.run(look)
    pi.write("/run/bad-release", BAD_RELEASE)
    command = f"cd ~pi && FAULT={shlex.quote(FAULTS[fault])} exec bash /run/bad-release"
    with pi.spawn(f"echo $$; {command}", text=True) as installer:
        process = installer.stdout.readline().strip()
        if "interrupted" in fault:
            until(lambda: pi.run("pgrep -x sleep -u whackalight", status=None), "a start", 300, 1)
            pi.run(f"kill -TERM {process}")
        print(installer.stdout.read())
    assert installer.returncode != 0
    assert pi.run(look) == before
    assert pi.show("SubState") == "running"
    assert pi.scores() == [("whack", 1)]


def test_the_release_is_upgraded_uninstalled_and_installed_again_with_its_scores(spare_pi):
    pi = spare_pi
    boot_released_card(pi)
    pi.wait_until_running()
    settings = tomllib.loads(pi.run(f"cat {SETTINGS}"))
    pi.check_out(pi.files)
    code = code_in(pi.install())
    assert tomllib.loads(pi.run(f"cat {SETTINGS}")) == settings | {"arcade": {"code": code}}
    assert code_in(pi.run(f"cat {FOLDER}/code.txt")) == code
    assert pi.run("ls -d /opt/whackalight/venv-*") == pi.run("readlink /opt/whackalight/current")
    pi.run(f"test -s {FOLDER}/settings.toml && echo '# Mine' >{FOLDER}/settings.toml")
    pi.wait_for("ActiveState", "active", "whackalight-card")
    pi.board.score(hits=2)
    until(lambda: pi.scores() == [("whack", 4), ("whack", 2)], "both scores", every=1)

    for _ in range(2):
        pi.install("--uninstall")
    pi.board.send()
    assert (pi.board.lamps, pi.board.sign.getbbox()) == ([], None)
    assert pi.run("pgrep -f bin/whackaligh[t]", status=1) == ""
    kept = pi.run("find /boot /etc /opt /usr/local -name '*whackalight*'")
    assert kept.split() == [FOLDER, SETTINGS]
    stock = (pi.system.new_card / "config.txt").read_text()
    assert pi.run("cat /boot/firmware/config.txt") == stock.strip()

    # Bookworm has gpiod 2 only as a wheel, and a 32-bit Pi finds none.
    pi.run("rm -f wheels/gpiod-*", "pi")
    backend = "lgpio" if "bookworm" in pi.system.name else "gpiod"
    said = pi.install()
    assert (f"GPIO back end: {backend}" in said, code_in(said)) == (True, code)
    assert pi.run(f"cat {FOLDER}/settings.toml") == "# Mine"
    pi.board.score(hits=3)
    until(lambda: [score for _, score in pi.scores()] == [4, 3, 2], "all three scores", every=1)
