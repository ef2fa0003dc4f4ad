#!/bin/bash
# card.sh ROOT KERNEL DEBS: makes the root look like a new card of Pi OS Lite.
# It leaves the two partitions, ./root.img and ./boot.img, and the ./key to log in with.
set -euo pipefail
kernel=$2 debs=$3 root=$PWD/root
cp -a "$1/root" .
cp -r "$kernel/modules" root/usr/lib/
cp "$kernel"/config-* root/boot/
mkdir -p root/{boot/firmware,etc/systemd/network,var/log/journal}
write() { printf '%s\n' "${@:2}" >"root$1"; }

# Unlike on Pi OS, nobody is in gpio or i2c, so the installer has to add pi. It never adds visitor.
for group in gpio i2c; do groupadd --prefix "$root" --system --force $group; done
for user in pi visitor; do useradd --prefix "$root" --create-home -s /bin/bash -p '*' $user; done
chmod 700 root/home/pi
write /etc/sudoers.d/pi 'pi ALL=(ALL) NOPASSWD: ALL'

ssh-keygen -q -t ed25519 -N '' -C '' -f key
install -m 644 key.pub root/etc/ssh/keys
write /etc/ssh/sshd_config.d/keys.conf 'AuthorizedKeysFile /etc/ssh/keys'
# A session of systemd's takes many seconds to open here, so root does without one.
sed -i '/pam_systemd/i session [success=1 default=ignore] pam_succeed_if.so quiet uid eq 0' \
    root/etc/pam.d/common-session

write /etc/hostname raspberrypi
write /etc/hosts '127.0.0.1 localhost raspberrypi'
write /etc/resolv.conf
# Pi OS checks the boot partition before it mounts it, and cmdline.txt has it repaired.
# Its kernel reads the names there as ASCII, where Debian's would take UTF-8.
write /etc/fstab '/dev/vda / ext4 defaults,noatime 0 0' '/dev/vdb /boot/firmware vfat utf8=0 0 2'
write /etc/systemd/network/ssh.network '[Match]' Type=ether '[Network]' Address=10.0.2.15/24
# This carries /proc/board to the host. Like a real wire, it does not wait for a busy CPU.
write /etc/systemd/system/wires.service '[Unit]' DefaultDependencies=no StartLimitIntervalSec=0 \
    '[Service]' Slice=-.slice CPUSchedulingPolicy=fifo Restart=always RestartSec=1 \
    "ExecStart=/bin/sh -ec 'exec 3<>/dev/virtio-ports/wires; test -e /proc/board; cat <&3 >/proc/board & cat /proc/board >&3'" \
    '[Install]' WantedBy=sysinit.target

# Pi OS keeps its journal in RAM.
mkdir -p root/usr/lib/systemd/journald.conf.d root/etc/modprobe.d
write /usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf '[Journal]' Storage=volatile
# As vc4 does, the display's driver removes the firmware's framebuffer before it adds its own.
write /etc/modprobe.d/vc4.conf \
    'install virtio_gpu echo firmware 0 >/proc/board; modprobe --ignore-install virtio_gpu'
# Pi OS sizes a swap file at each boot, unless that is switched off. This one is far smaller.
if grep -q bookworm root/etc/os-release; then
    swap=dphys-swapfile wanted=true
else
    swap=rpi-resize-swap-file wanted='! grep -rqsx Mechanism=zram /etc/rpi/swap.conf.d'
fi
write /usr/lib/systemd/system/$swap.service '[Service]' Type=oneshot "ExecCondition=/bin/sh -c '$wanted'" \
    'ExecStart=/bin/truncate --size 16M /var/swap' '[Install]' WantedBy=multi-user.target

systemctl --quiet --root "$root" enable systemd-networkd.service wires.service $swap.service
systemctl --quiet --root "$root" mask systemd-networkd-wait-online.service serial-getty@ttyAMA0.service \
    {apt-daily,apt-daily-upgrade,e2scrub_all,fstrim,dpkg-db-backup}.timer e2scrub_reap.service \
    systemd-binfmt.service proc-sys-fs-binfmt_misc.automount

rm -rf root/var/lib/apt/lists/* root/etc/apt/apt.conf.d/*mmdebstrap
cp -r "$debs/debs" root/srv/
write /etc/pip.conf '[global]' 'no-index = true' 'find-links = /home/pi/wheels'
write /etc/apt/sources.list 'deb [trusted=yes] file:/srv/debs ./'

mke2fs -q -t ext4 -d root root.img 2G
rm -r root
mkfs.vfat -C boot.img 32768 >/dev/null
printf '%s\n' '#dtparam=i2c_arm=on' dtparam=audio=on dtoverlay=vc4-kms-v3d '[cm4]' otg_mode=1 '[all]' >config.txt
echo 'console=tty1 console=ttyAMA0 root=/dev/vda rootfstype=ext4 fsck.repair=yes' >cmdline.txt
mcopy -i boot.img config.txt cmdline.txt ::
