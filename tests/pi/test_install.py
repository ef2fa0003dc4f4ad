"""From a new card to a board that starts by itself."""

from tests.pi import laptop
from tests.pi.menu import code_in, open_the_menu
from tests.pi.twin import make_twin, pictures
from tests.pi.waiting import until
from whackalight import START

FILES = "find /boot /etc /opt /usr/local /var/lib/dpkg/status -printf '%p %s %T@\\n' | md5sum"


def test_a_new_card_plays_after_the_installer_and_a_reboot(new_pi):
    pi = new_pi
    before = pi.run(FILES)
    assert "Nothing was changed" in pi.run("whack-a-light/board/install.sh --dry-run", "pi")
    assert pi.run(FILES) == before

    said = pi.install()
    assert "GPIO back end: gpiod" in said
    assert "sudo reboot" in said
    code = code_in(said)
    assert (len(code), code_in(pi.run(f"cat {laptop.FOLDER}/code.txt"))) == (5, code)
    before_the_reboot = pi.log(), pi.run("sudo whackalight doctor", "pi")

    pi.shut_down()
    assert code_in(laptop.get(pi, "code.txt").decode()) == code
    pi.keep_card(pi.installed_card)
    pi.switch_on(screen=True)
    pi.is_as_installed = True
    for advice in before_the_reboot:
        assert "sudo reboot" in advice
        assert "Run the installer" not in advice
    pi.wait_until_running()
    open_the_menu(pi.board, code)
    pi.board.tap(START)
    pi.board.wait_for_sign(pictures(make_twin()))
    pi.board.tap(START)
    pi.board.wait_for_lamps(1)
    assert pi.show("NRestarts") == "0"
    # The firmware's framebuffer was replaced as the Pi booted.
    assert "virtio" in pi.run("cat /sys/class/graphics/$(readlink /dev/fbtv)/name")
    until(lambda: pi.run("grep -ls '/dev/fb0$' /proc/*/maps", status=None), "the TV", 240, every=2)
    assert {"gpio", "i2c"} <= set(pi.run("id -nG", "pi").split())
