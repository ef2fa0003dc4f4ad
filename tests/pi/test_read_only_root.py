"""The manual's steps for a cabinet that is switched off at the wall."""

from tests.pi import laptop
from tests.pi.docs import code_blocks
from tests.pi.pi import STATE
from tests.pi.waiting import until

# On Pi OS the kernel's package does this, and the firmware then loads initramfs8. A Pi's kernel
# has the drivers for its card and its pins built in.
MAKE_INITRAMFS = """
    printf '%s\\n' virtio_blk crc32c_generic ext4 board >>/etc/initramfs-tools/modules
    mkinitramfs -o /boot/firmware/initramfs8 $(uname -r)
"""


def test_only_the_scores_outlast_a_power_cut(spare_pi):
    pi = spare_pi
    pi.insert(pi.build_installed_card())
    pi.output_on_host("mke2fs", "-q", "-t", "ext4", "-L", "scores", "scores.img", "256M")
    pi.boot_with_newest_code()
    pi.start().score(hits=1)
    pi.wait_for_scores()

    pi.run("test -s /var/swap")
    move_the_scores, add_the_overlay, *_ = code_blocks("docs/install.md", "A read-only root")
    pi.run(f"set -e\n{move_the_scores}\n{add_the_overlay}", "pi")
    pi.run(MAKE_INITRAMFS)
    pi.run(f"""echo 'title = "On the card"' >{laptop.FOLDER}/settings.toml""")
    pi.reboot()
    assert pi.run("findmnt --noheadings --output FSTYPE /") == "overlay"
    assert pi.run(f"findmnt --noheadings --output FSTYPE {STATE}") == "ext4"
    assert "var-lib-whackalight.mount" in pi.show("Requires")
    assert "The SD card is read-only" in pi.install(status=1)

    pi.wait_until_running()
    pi.board.score(hits=2)
    until(lambda: len(pi.scores()) == 2, "the second score", every=1)
    pi.run("test ! -e /media/root-rw/overlay/var/swap && test -d /media/root-rw/overlay/var")
    pi.run("rm /var/swap && test -c /media/root-rw/overlay/var/swap")
    assert "Swap" not in pi.run("whackalight doctor")
    laptop.allow_for_the_emulator(pi)
    pi.run(f"systemctl stop {laptop.SERVICE}")
    pi.run("touch /etc/forgotten && sync /etc/forgotten")
    pi.cut_power()
    assert all(words in laptop.get(pi, "winners.html") for words in (b"On the card", b"2 scores"))
    pi.switch_on()
    pi.wait_until_running()
    assert pi.scores() == [("whack", 2), ("whack", 1)]
    pi.run("test ! -e /etc/forgotten")
