#!/bin/bash
# Installs or upgrades Cardmat on Raspberry Pi OS or Debian, Bookworm or Trixie.
# The new release is built and checked beside the old one, which plays on if anything fails.
set -Eeuo pipefail
umask 022

usage() {
    cat <<'TEXT'
Usage: sudo systemd/install.sh [OPTION...]

Installs Cardmat from this checkout and starts it. Run it again to upgrade, or to
change an option: settings, fights and the GM's PIN are kept.

  --panel MODEL      waveshare-4in2-v2, waveshare-7in5-v2, inky or none
  --leds PORT        the WLED board: auto, a name in /dev/serial/by-id/, or none
  --mains HZ         60 in the Americas, 50 in most other places
  --no-hotspot       make no Wi-Fi network when no known one is in reach
  --hotspot COUNTRY  make one, as by default, and set the radio's country:
                     two letters, such as US or GB
  --uninstall        remove Cardmat, but keep its settings and fights
  --purge            remove those too
TEXT
}

HERE=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
PREFIX=/opt/cardmat
SETTINGS=/etc/cardmat/settings.toml
DATA=/var/lib/cardmat
UNITS=/etc/systemd/system
COMMAND=/usr/local/bin/cardmat
CARD=/boot/firmware/cardmat.txt
RIGHTS=/etc/polkit-1/rules.d/50-cardmat.rules
WIFI_SETTINGS=/etc/NetworkManager/conf.d/cardmat-wifi.conf
COUNTRIES=/usr/share/zoneinfo/iso3166.tab
PYTHON=/usr/bin/python3

action=install panel='' leds='' mains='' hotspot='' work='' release=''

say() { printf '\n==> %s\n' "$*"; }
refuse() {
    echo "install.sh: $*" >&2
    exit 2
}
# False while an image is being prepared in a chroot.
booted() { [[ -d /run/systemd/system ]]; }
on_pi_os() { command -v raspi-config >/dev/null; }

read_options() {
    while (($#)); do
        case $1 in
        --panel) panel=$(value_of "$@" 'waveshare-4in2-v2|waveshare-7in5-v2|inky|none') && shift ;;
        --leds) leds=$(value_of "$@" 'auto|none|/dev/[^"\\]+') && shift ;;
        --mains) mains=$(value_of "$@" '50|60') && shift ;;
        --hotspot) hotspot=$(value_of "$@" '[A-Za-z]{2}') && check_country && shift ;;
        --no-hotspot) hotspot=off ;;
        --uninstall) [[ $action == purge ]] || action=uninstall ;;
        --purge) action=purge ;;
        -h | --help) usage && exit ;;
        *) refuse "there is no option $1. See --help." ;;
        esac || exit
        shift
    done
}

# value_of OPTION VALUE [REST...] PATTERN
value_of() {
    (($# > 2)) || refuse "$1 needs a value. See --help."
    [[ $2 =~ ^(${!#})$ ]] || refuse "$1 cannot be '$2'. See --help."
    echo "$2"
}

check_country() {
    [[ ${hotspot^^} != UK ]] || refuse "--hotspot cannot be '$hotspot': the United Kingdom is GB."
    [[ ! -e $COUNTRIES ]] || grep -q "^${hotspot^^}" "$COUNTRIES" ||
        refuse "--hotspot cannot be '$hotspot'. The countries' letters are in $COUNTRIES."
}

# Some commands, raspi-config among them, fail without a word.
name_failure() {
    ((BASH_SUBSHELL)) || echo "install.sh: stopped, because this failed: $BASH_COMMAND" >&2
}

check_system() {
    command -v apt-get >/dev/null || refuse "this needs Raspberry Pi OS or Debian. Elsewhere, use pip."
    [[ $(dpkg --print-architecture) == a??64 ]] ||
        refuse "this system is not 64-bit. Write Raspberry Pi OS Lite (64-bit) to the card."
    "$PYTHON" -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        refuse "Python 3.11 is missing. Write Raspberry Pi OS Bookworm or Trixie to the card."
    [[ -f $HERE/../pyproject.toml ]] || refuse "run this from a whole checkout of Cardmat."
}

install_packages() {
    local package missing=() wanted=(python3-venv python3-numpy)
    # With these, a panel can draw names in most scripts. On a Pi, one may be chosen from the phone.
    if on_pi_os || [[ -n $panel && $panel != none ]]; then wanted+=(fontconfig fonts-noto-core libfribidi0); fi
    # pip's copies of these do not work.
    if on_pi_os; then wanted+=(python3-picamera2 python3-lgpio python3-spidev); fi
    # Unasked, NetworkManager is not put in charge of a machine that does without it.
    if [[ $hotspot == ?? ]] || command -v nmcli >/dev/null; then
        wanted+=(network-manager wpasupplicant dnsmasq-base polkitd)
    fi
    for package in "${wanted[@]}"; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>&1) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "Installing ${missing[*]}"
    apt-get -qq update
    # A Pi that has just booted may be updating itself.
    DEBIAN_FRONTEND=noninteractive apt-get -q -y -o DPkg::Lock::Timeout=300 \
        --no-install-recommends install "${missing[@]}"
}

# draft COMMAND ARGUMENT... works on the draft settings, and fails as the service would.
draft() {
    local said
    said=$("$release/bin/python" -I -m firmware_host.install "$1" "$work/settings.toml" "${@:2}" 2>&1) ||
        refuse "${said//"$work/settings.toml"/$SETTINGS}"
    printf %s "$said"
}
setting() { draft get "$1"; }

pip_install() {
    "$release/bin/pip" install --quiet --no-cache-dir --prefer-binary \
        --constraint "$work/constraints" "$work/source$1"
}

build_release() {
    say "Installing Cardmat in $PREFIX (a few minutes on a Pi)"
    mkdir -p "$PREFIX" "$work/source"
    release=$(mktemp -d "$PREFIX/release-XXXXXX")
    chmod 755 "$release"
    # From a copy, or pip would leave root's files in the checkout.
    cp -r "$HERE"/../{pyproject.toml,README.md,LICENSE,firmware_host,vision} "$work/source"
    # apt's picamera2 is compiled against apt's numpy. Left free, pip would put a newer one first.
    "$PYTHON" -I -c 'import numpy; print("numpy==" + numpy.__version__)' >"$work/constraints"
    # The rest are the tested versions. OpenCV is whichever suits that numpy.
    grep -vE '^(numpy|opencv-python-headless)==' "$HERE/../constraints.txt" >>"$work/constraints"
    "$PYTHON" -m venv --system-site-packages "$release"
    if on_pi_os; then pip_install '[inky]'; else pip_install ''; fi
    "$release/bin/python" -I -c 'import firmware_host.service, numpy, vision
vision.Recogniser().read(numpy.zeros((480, 640, 3), "uint8"))'
    if on_pi_os; then "$release/bin/python" -I -c 'import picamera2'; fi
}

draft_settings() {
    local changes=()
    if [[ -e $SETTINGS ]]; then
        cp "$SETTINGS" "$work/settings.toml"
    else
        cp "$HERE/../firmware_host/settings/settings.toml" "$work/"
        changes+=(web.port=80)
    fi
    if [[ -z $hotspot ]] && refused_old_hotspot; then hotspot=off; fi
    [[ -z $panel ]] || changes+=("panel.model=\"$panel\"")
    [[ -z $leds ]] || changes+=("leds.port=\"$leds\"")
    [[ -z $mains ]] || changes+=("camera.mains_hz=$mains")
    [[ $hotspot != ?? ]] || changes+=(hotspot.enabled=true)
    [[ $hotspot != off ]] || changes+=(hotspot.enabled=false)
    draft put "${changes[@]}"
    [[ $(setting hotspot.password) =~ ^(.{8,63})?$ ]] ||
        refuse "the hotspot's password must have 8 to 63 characters, in $SETTINGS."
    on_pi_os || [[ $(setting panel.model) != inky ]] || pip_install '[inky]'
}

# Before 0.3 the hotspot was a unit of its own, and --no-hotspot left only its name in the settings.
refused_old_hotspot() {
    [[ -e $PREFIX/current/bin/fallback-hotspot && ! -e $UNITS/cardmat-hotspot.service && -n $(setting hotspot.name) ]]
}

add_user() {
    local group
    id cardmat &>/dev/null ||
        useradd --system --user-group --home-dir "$DATA" --shell /usr/sbin/nologin cardmat
    for group in video render gpio spi i2c dialout; do
        if getent group "$group" >/dev/null; then usermod --append --groups "$group" cardmat; fi
    done
    install -d -o cardmat -g cardmat -m 700 "$DATA"
}

prepare_pi() {
    raspi-config nonint do_spi 0
    # For an Inky. An upgrade leaves those two pins to whatever has them.
    [[ -e $SETTINGS && $(setting panel.model) != inky ]] || raspi-config nonint do_i2c 0
    [[ $hotspot != ?? ]] || raspi-config nonint do_wifi_country "${hotspot^^}"
}

# A radio that dozes makes each tap on a phone wait, and drops the pages' streams.
keep_wifi_awake() {
    [[ -d /etc/NetworkManager ]] || return 0
    install -D -m 644 "$HERE/cardmat-wifi.conf" "$WIFI_SETTINGS"
    if booted && systemctl --quiet is-active NetworkManager; then nmcli general reload conf; fi
}

switch_release() {
    # The settings may hold the hotspot's password.
    install -D -g cardmat -m 640 "$work/settings.toml" "$SETTINGS.new"
    install -D "$HERE/cardmat" "$COMMAND"
    install -m 644 "$HERE"/*.service "$UNITS/"
    install -D -m 644 "$HERE/cardmat.rules" "$RIGHTS"
    # A Pi is switched off by its plug: all must be on the card before anything points at it.
    sync --file-system "$release" "$SETTINGS.new"
    mv "$SETTINGS.new" "$SETTINGS"
    ln -sfn "$(basename "$release")" "$PREFIX/next"
    mv -T "$PREFIX/next" "$PREFIX/current"
    systemctl --quiet enable cardmat
}

remove_old_hotspot() {
    remove_unit cardmat-hotspot
    rm -f /etc/NetworkManager/system-connections/cardmat-hotspot.nmconnection
}

remove_unit() {
    [[ -e $UNITS/$1.service ]] || return 0
    if booted; then systemctl stop "$1"; fi
    systemctl --quiet disable "$1"
    rm "$UNITS/$1.service"
    if booted; then systemctl daemon-reload; fi
}

start() {
    say "Starting Cardmat"
    systemctl daemon-reload
    # This returns when the service says that it is ready.
    systemctl restart cardmat && return
    journalctl --unit cardmat --lines 15 --no-pager --output cat >&2
    refuse "Cardmat is installed but did not start. Its last words are above."
}

report() {
    local port address pin
    cp "$SETTINGS" "$work/settings.toml" # Starting gave the hotspot its password.
    port=:$(setting web.port)
    port=${port%:80}
    address=$(hostname -I | cut -d ' ' -f 1)
    address=http://${address:-$(hostname).local}$port
    pin=$("$COMMAND" pin)
    say "Cardmat is running"
    echo "Players:   $address/"
    echo "GM:        $address/gm"
    echo "GM's PIN:  $pin"
    if command -v nmcli >/dev/null && [[ $(setting hotspot.enabled) == True ]]; then
        echo "Hotspot:   $(setting hotspot.name), password $(setting hotspot.password), http://10.42.0.1$port/"
    fi
    echo "Settings:  $SETTINGS"
    if on_pi_os && [[ ! -e /dev/spidev0.0 ]]; then echo "Reboot once, to switch SPI on."; fi
    echo "Now try each part with: cardmat doctor"
}

# An image is copied to many cards, so each Pi makes its own PIN and password when it starts.
await_boot() {
    if [[ -d ${CARD%/*} ]]; then sed 's/$/\r/' "$HERE/../firmware_host/install/cardmat.txt" >"$CARD"; fi
    say "Cardmat will start at the next boot"
}

# Whether the install worked or not, only the release in use is left.
tidy() {
    local old
    rm -rf "$work"
    for old in "$PREFIX"/release-*; do
        [[ $old -ef $PREFIX/current ]] || rm -rf "$old"
    done
    if (($1)) && [[ -e $PREFIX/current && ! $release -ef $PREFIX/current ]]; then
        echo "The Cardmat that was installed before is unchanged." >&2
    fi
}

install_cardmat() {
    check_system
    work=$(mktemp -d)
    trap 'tidy $?' EXIT
    install_packages
    build_release
    draft_settings
    add_user
    if on_pi_os; then prepare_pi; fi
    keep_wifi_awake
    switch_release
    remove_old_hotspot
    if booted; then start; report; else await_boot; fi
}

uninstall_cardmat() {
    remove_old_hotspot
    remove_unit cardmat
    rm -rf "$PREFIX" "$COMMAND" "$WIFI_SETTINGS" "$RIGHTS" "$CARD" "$UNITS"/cardmat-{boot,country@}.service
    if [[ $action == uninstall ]]; then
        echo "Cardmat is removed. $SETTINGS and the fights in $DATA are kept: --purge removes them."
        return
    fi
    rm -rf "$DATA" "$(dirname "$SETTINGS")"
    if id cardmat &>/dev/null; then userdel cardmat; fi
    echo "Cardmat is removed, with its settings and fights."
}

main() {
    trap name_failure ERR
    read_options "$@"
    [[ $EUID == 0 ]] || refuse "this needs root. Run it with sudo."
    # Two at once would tidy away each other's release.
    exec 9>/run/cardmat-install.lock
    flock --nonblock 9 || refuse "another install is running. Wait for it to end."
    if [[ $action == install ]]; then install_cardmat; else uninstall_cardmat; fi
}

[[ ${BASH_SOURCE[0]} != "$0" ]] || main "$@"
