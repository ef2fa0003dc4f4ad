#!/bin/bash
# Installs, upgrades or removes Whack-a-Light on Raspberry Pi OS. docs/install.md is the manual.
#
# Each run builds a new venv beside the one in use, and switches to it only once it has accepted the
# settings. Every command that changes the system goes through `run`, which --dry-run only prints.
set -euo pipefail

CHECKOUT=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
SYSTEM=$CHECKOUT/board/system
NAME=whackalight # of the user, the service and the command
TV=$NAME-tv
CARD_SERVICE=$NAME-card
PREFIX=/opt/$NAME
CURRENT=$PREFIX/current
UNDO=$PREFIX/undo.tar
COMMAND=/usr/local/bin/$NAME
GAMES=/usr/local/share/$NAME
SETTINGS=/etc/$NAME.toml
STATE=/var/lib/$NAME
OS_RELEASE=/etc/os-release
BOOT_CONFIG=/boot/firmware/config.txt
CARD=/boot/firmware/$NAME
BLOCK_BEGIN="# BEGIN Whack-a-Light (the installer rewrites this block)"
BLOCK_END="# END Whack-a-Light"
declare -A SYSTEM_FILES=(
    [whackalight.service]=/etc/systemd/system/$NAME.service
    [whackalight-tv.service]=/etc/systemd/system/$TV.service
    [whackalight-card.service]=/etc/systemd/system/$CARD_SERVICE.service
    [whackalight-daily.service]=/etc/systemd/system/$NAME-daily.service
    [whackalight-daily.timer]=/etc/systemd/system/$NAME-daily.timer
    [udev.rules]=/etc/udev/rules.d/60-$NAME.rules
    [udev-tv.rules]=/etc/udev/rules.d/61-$TV.rules
    [polkit.rules]=/etc/polkit-1/rules.d/60-$NAME.rules
    [journald.conf]=/etc/systemd/journald.conf.d/60-$NAME.conf
    [modules.conf]=/etc/modules-load.d/$NAME.conf
)
# Whatever is compiled comes from apt, since PyPI has no wheels for a 32-bit Pi.
PACKAGES=(python3-venv python3-pil python3-cbor2 python3-smbus2 python3-lgpio polkitd)
APT_PATIENCE=300 # seconds

dry_run=false
codename=
venv=
boot_lines=
switching=false # while true, any exit puts the old version back
needs_reboot=false
code_note=

usage() {
    cat <<EOF
usage: sudo board/install.sh [--dry-run] [--uninstall]

Installs Whack-a-Light as a service, or upgrades it. Settings and scores are always kept.

  --dry-run    print the plan and change nothing (needs no sudo)
  --uninstall  remove the program, the service and the changes to config.txt
EOF
}

fail() {
    echo "install.sh: $*" >&2
    exit 1
}

step() { printf '\n== %s\n' "$*"; }

run() {
    if $dry_run; then echo "   $*"; else "$@"; fi
}

# systemd is not running while an image is being prepared in a chroot.
systemd_is_running() { [[ -d /run/systemd/system ]]; }

# Checks

check_os() {
    codename=$(sed -n 's/^VERSION_CODENAME=//p' "$OS_RELEASE" 2>/dev/null | tr -d '"') || true
    [[ $codename == bookworm || $codename == trixie ]] ||
        fail "This needs Raspberry Pi OS Bookworm or Trixie, and found '${codename:-no name}'." \
            "Write a new SD card with Raspberry Pi Imager."
}

check_boot_config() {
    [[ -f $BOOT_CONFIG ]] ||
        fail "There is no $BOOT_CONFIG, so this is not Raspberry Pi OS." \
            "To play on this computer, see the simulator in README.md."
    local marks
    marks=$(tr -d '\r' <"$BOOT_CONFIG" | grep -Fx -e "$BLOCK_BEGIN" -e "$BLOCK_END") || true
    [[ -z $marks || $marks == "$BLOCK_BEGIN"$'\n'"$BLOCK_END" ]] ||
        fail "The Whack-a-Light block in $BOOT_CONFIG has lost or gained a BEGIN or END line." \
            "Delete the whole block, and run this again."
}

check_may_write() {
    ((EUID == 0)) || fail "This needs root. Run it with sudo, or see its plan with --dry-run."
    [[ $(findmnt --noheadings --output SOURCE /) != overlayroot && -w /etc && -w $BOOT_CONFIG ]] ||
        fail "The SD card is read-only, so no change would last. See 'A read-only root' in docs/install.md."
    exec {lock}>"/run/$NAME-install.lock"
    flock --nonblock "$lock" || fail "Another installer is running. Wait for it to end."
}

# config.txt

# Prints config.txt with $1 in place of the block, or at its end if it has none.
with_block() {
    BLOCK=$1 awk -v begin="$BLOCK_BEGIN" -v end="$BLOCK_END" '
        BEGIN { block = ENVIRON["BLOCK"]; filter = "[all]" }
        { line = $0; sub(/\r$/, "", line) }
        line == begin { inside = found = 1; if (block != "") print block }
        inside { if (line == end) { inside = 0; owed = block == "" && filter != "[all]" }; next }
        # Lines below a removed block were under its [all], and must stay so.
        owed { print "[all]"; owed = 0 }
        line ~ /^\[/ { filter = line }
        { print }
        END { if (!found && block != "") print block }
    ' "$BOOT_CONFIG"
}

# With no lines, removes the block.
write_boot_block() {
    local block="" draft=$BOOT_CONFIG.$NAME
    [[ -z $1 ]] || block=$(printf '%s\n' "$BLOCK_BEGIN" "[all]" "$1" "$BLOCK_END")
    if with_block "$block" | cmp --silent - "$BOOT_CONFIG"; then return; fi
    with_block "$block" >"$draft"
    sync "$draft"
    mv "$draft" "$BOOT_CONFIG"
    needs_reboot=true
}

configure_boot() {
    step "Keep one marked block in $BOOT_CONFIG, as the settings call for"
    if $dry_run; then
        echo "   For the sign: I2C on, at 400 kHz. For the buzzer: its PWM overlay, and analogue audio off."
    else
        echo "$boot_lines"
        write_boot_block "$boot_lines"
    fi
}

# Installing

# apt waits for dpkg's lock, but not for that of its own lists, which a new image may hold too.
update_lists() {
    local said deadline=$((SECONDS + APT_PATIENCE))
    until said=$(run env LC_ALL=C apt-get -q update 2>&1); do
        if [[ $said != *"Could not get lock"* ]]; then
            echo "$said" >&2
            return 1
        fi
        ((SECONDS < deadline)) || fail "Another program is still using apt. Wait for it to end, and run this again."
        echo "   Waiting for another program that is using apt"
        sleep 10
    done
    echo "$said"
}

install_packages() {
    step "Install packages from apt"
    local package missing=()
    [[ $codename == bookworm ]] || PACKAGES+=(python3-libgpiod) # Bookworm's is version 1
    for package in "${PACKAGES[@]}"; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    if ((${#missing[@]} == 0)); then
        echo "   All are there: ${PACKAGES[*]}"
        return
    fi
    # A new image may be busy with its own update.
    local apt=(apt-get -q -o "DPkg::Lock::Timeout=$APT_PATIENCE")
    if ! { update_lists && run "${apt[@]}" install -y --no-install-recommends "${missing[@]}"; }; then
        fail "apt could not install ${missing[*]}. Check the network and the date, and run this again."
    fi
}

add_users() {
    step "Let the service's user, and you, use the pins and the sign"
    run groupadd --system --force gpio
    run groupadd --system --force i2c
    getent passwd "$NAME" >/dev/null ||
        run useradd --system --user-group --home-dir "$STATE" --shell /usr/sbin/nologin "$NAME"
    run usermod --append --groups gpio,i2c "$NAME"
    local person=${SUDO_USER:-$(id -un)}
    [[ $person == root ]] || run usermod --append --groups gpio,i2c "$person"
}

make_places() {
    step "Make places for the settings, the scores and your own games"
    if [[ -e $SETTINGS || -L $SETTINGS ]]; then
        echo "   Keeping $SETTINGS"
    else
        run install -m 644 "$SYSTEM/$NAME.toml" "$SETTINGS"
    fi
    run install -d -m 755 "$STATE"
    run chown -R "$NAME:" "$STATE"
    run mkdir -p "$GAMES" "$PREFIX"
}

# The board plays without the card's folder, so a full partition does not stop the installer.
copy_to_card() {
    local file=$CARD/$2
    if ! { run mkdir -p "$CARD" && run cp "$1" "$file.part" &&
        run sync "$file.part" && run mv "$file.part" "$file"; }; then
        rm -f "$file.part"
        echo "   $file could not be written. Make room there, and run this again."
    fi
}

make_card_folder() {
    step "Make the folder that a laptop can open: $CARD"
    if [[ -e $CARD/settings.toml ]]; then
        echo "   Keeping $CARD/settings.toml"
    else
        copy_to_card "$SYSTEM/card-settings.toml" settings.toml
    fi
}

give_code() {
    step "Put a random code for the operator menu in $SETTINGS, unless it has one"
    run "$venv/bin/python" -I "$SYSTEM/own_code.py" "$SETTINGS"
}

leave_code_on_card() {
    $dry_run || code_note=$("$COMMAND" code 2>/dev/null)
    copy_to_card <(echo "$code_note") code.txt
}

build_venv() {
    venv=$PREFIX/venv-$(date +%Y%m%d-%H%M%S)-$$
    step "Build $venv"
    local pip=("$venv/bin/pip" install --quiet --no-cache-dir --disable-pip-version-check --only-binary :all:)
    run /usr/bin/python3 -m venv --system-site-packages "$venv"
    run "${pip[@]}" "$CHECKOUT" ||
        fail "pip failed, so no version was replaced. Check the network, the date and the free space."
    if [[ $codename == bookworm ]]; then
        run "${pip[@]}" 'gpiod>=2.1' 2>/dev/null ||
            echo "   No wheel of gpiod 2 could be had, as is usual on a 32-bit Pi. lgpio will do."
    fi
}

try_venv() {
    step "Check that the new version loads and accepts $SETTINGS"
    if $dry_run; then return; fi
    # Through stdin, because the service's user cannot read a checkout in someone's home.
    boot_lines=$(runuser -u "$NAME" -- "$venv/bin/python" -I - "$SETTINGS" <"$SYSTEM/boot_lines.py") ||
        fail "No version was replaced. Put right what is named above, and run this again."
}

reload_system() {
    systemd_is_running || return 0
    run systemctl daemon-reload
    if [[ -S /run/udev/control ]]; then
        run udevadm control --reload
        run udevadm trigger --settle --subsystem-match={gpio,i2c-dev,pwm,graphics}
    fi
}

switch_over() {
    local file
    for file in "${!SYSTEM_FILES[@]}"; do
        run install -D -m 644 "$SYSTEM/$file" "${SYSTEM_FILES[$file]}"
    done
    run sync --file-system "$PREFIX" # A power cut must not leave the link pointing at empty files.
    run ln -sfn "$venv" "$CURRENT"
    run ln -sfn "$CURRENT/bin/$NAME" "$COMMAND"
    run systemctl --quiet enable "$NAME"
    reload_system
}

start_service() {
    systemd_is_running || return 0
    run systemctl restart "$NAME" || return
    if $dry_run; then return; fi
    local first
    first=$(systemctl show --property MainPID --value "$NAME")
    sleep 3
    [[ $first != 0 && $(systemctl show --property MainPID --value "$NAME") == "$first" ]]
}

# A first start waits for the reboot, or the scoreboard would hide the installer's last words.
enable_tv() {
    run systemctl --quiet reenable "$TV" # An older version may have been tied to another device.
    if systemd_is_running; then run systemctl try-restart --no-block "$TV"; fi
}

keep_log() {
    systemd_is_running || return 0
    run systemctl restart systemd-journald
    run journalctl --flush
}

# This service does its work when it stops, so one that is running is left alone.
enable_card() {
    make_card_folder
    leave_code_on_card
    run systemctl --quiet enable "$CARD_SERVICE"
    if systemd_is_running; then run systemctl start --no-block "$CARD_SERVICE"; fi
}

# A version that is already failing is not worth going back to: the upgrade may be half its cure.
can_go_back() {
    [[ -e $CURRENT ]] || return
    ! systemd_is_running || [[ $(systemctl is-active "$NAME") =~ ^(in)?active$ ]]
}

# The scores are saved too, because a new version may convert them to a format the old one refuses.
# So are the settings, or a failed upgrade would leave a new code that nobody had been told.
save_old_version() {
    run rm -f "$UNDO"
    switching=true
    if systemd_is_running; then run systemctl stop "$NAME"; fi
    run tar --create --absolute-names --ignore-failed-read --warning=no-failed-read \
        --file "$UNDO.part" "$CURRENT" "${SYSTEM_FILES[@]}" "$(realpath "$SETTINGS")" \
        "$STATE"/scores.db{,-journal}
    run mv "$UNDO.part" "$UNDO"
}

go_back() {
    if systemd_is_running; then systemctl stop "$NAME" || true; fi
    if [[ -e $UNDO ]]; then
        rm -f "$STATE/scores.db-journal" "${SYSTEM_FILES[@]}" # The old version may have had fewer.
        tar --extract --absolute-names --file "$UNDO"
    fi
    reload_system
    start_service || true
    finish "The old version is back." >&2
}

# Runs on every exit, so that an upgrade that fails or is interrupted leaves the board as it was.
tidy_up() {
    if $switching; then go_back; fi
    local each
    for each in "$PREFIX"/venv-* "$UNDO"*; do
        [[ $each -ef $CURRENT ]] || rm -rf "$each"
    done
}

install_all() {
    check_os
    $dry_run || trap tidy_up EXIT
    install_packages
    add_users
    make_places
    build_venv
    try_venv
    configure_boot # The service reads it, to tell a missing line from a missing reboot.

    if can_go_back; then save_old_version; fi
    give_code

    step "Switch to the new version, and start it now and at every boot"
    local started=true
    switch_over
    start_service || started=false
    if $switching && ! $started; then
        fail "The new version did not start. To see why: journalctl -u $NAME -e"
    fi
    switching=false
    enable_tv
    enable_card
    keep_log
    $dry_run || printf '\n%s\n\nA laptop can read this on the SD card, in %s.\n' "$code_note" "$NAME/code.txt"
    $started || fail "It is installed, but has not started. Reboot, then run: $NAME doctor"
    finish "Installed. To check the board: $NAME doctor"
}

uninstall_all() {
    step "Stop the services, which switches the lamps off"
    local unit
    for unit in "$NAME-daily.timer" {"$CARD_SERVICE","$TV","$NAME"}.service; do
        [[ -e ${SYSTEM_FILES[$unit]} ]] || continue
        if systemd_is_running; then run systemctl stop "$unit"; fi
        run systemctl --quiet disable "$unit"
    done
    step "Remove the program and its system files"
    run rm -rf "$PREFIX" "$COMMAND" "${SYSTEM_FILES[@]}"
    [[ ! -d $GAMES ]] || run rmdir --ignore-fail-on-non-empty "$GAMES"
    reload_system
    step "Remove the marked block from $BOOT_CONFIG"
    $dry_run || write_boot_block ""
    finish "Uninstalled. The settings stay in $SETTINGS and $CARD, and the scores in $STATE."
}

finish() {
    if $dry_run; then
        printf '\nThat is the plan. Nothing was changed.\n'
        return
    fi
    sync --file-system /etc "$BOOT_CONFIG"
    printf '\n%s\n' "$1"
    if $needs_reboot; then echo "config.txt has changed, so first run: sudo reboot"; fi
}

main() {
    local action=install_all option
    for option; do
        case $option in
        --dry-run) dry_run=true ;;
        --uninstall) action=uninstall_all ;;
        -h | --help) usage && exit ;;
        *) echo "install.sh: unknown option $option" >&2 && usage >&2 && exit 2 ;;
        esac
    done
    # The service's user must be able to read all that is made, whoever's shell this came from.
    umask 022
    cd /
    export PATH=$PATH:/usr/sbin:/sbin DEBIAN_FRONTEND=noninteractive
    unset PYTHONPATH PYTHONHOME
    check_boot_config
    $dry_run || check_may_write
    $action
}

if [[ ${BASH_SOURCE[0]} == "$0" ]]; then main "$@"; fi
