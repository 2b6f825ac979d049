# What the checks in this folder share. Each gets a folder, $WORK, that goes when the check ends.
# shellcheck shell=bash
set -euo pipefail

CHECKOUT=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
PYTHON=${PYTHON:-python3}
UV=$CHECKOUT/.venv/bin/uv
ROOTS=${CARDMAT_ROOTS:-${TMPDIR:-/tmp}/cardmat-roots}
# shellcheck disable=SC2034
RELEASES=(4d99e8c f43c0c5)
WORK=$(mktemp -d)
trap 'umount --quiet "$WORK/root" 2>/dev/null || true; rm -rf --one-file-system "$WORK"' EXIT

fail() {
    echo "$(basename "$0"): $*" >&2
    exit 1
}

# needs COMMAND:PACKAGE...
needs() {
    local need
    for need; do
        command -v "${need%:*}" >/dev/null || fail "${need%:*} is missing: apt-get install ${need#*:}"
    done
}

# copy_source FOLDER: the working tree without what git ignores, so that no stale build gets in.
copy_source() {
    mkdir -p "$1"
    git -C "$CHECKOUT" ls-files -z --cached --others --exclude-standard |
        tar -C "$CHECKOUT" --null --ignore-failed-read --files-from - -cf - | tar -C "$1" -xf -
}

# Leaves the wheel in $WORK/dist.
build_wheel() {
    copy_source "$WORK/source"
    "$UV" build --quiet --wheel --out-dir "$WORK/dist" "$WORK/source"
}

# bootstrap NAME SUITE [DEBOOTSTRAP OPTION...] leaves a Debian root in $ROOTS/NAME, for next time too.
bootstrap() {
    local root=$ROOTS/$1 suite=$2 mirror
    shift 2
    [[ -e $root.ready ]] && return
    [[ $EUID == 0 ]] || fail "debootstrap needs root."
    needs debootstrap:debootstrap
    # This machine's own mirror. Off Debian it is empty, and debootstrap takes its default.
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    echo "Bootstrapping $root, once. The log is $root.log."
    mkdir -p "$ROOTS"
    rm -rf --one-file-system "$root"
    # Its mounts end with it, even if it is interrupted.
    unshare --mount debootstrap --variant=minbase "$@" "$suite" "$root" "$mirror" >"$root.log"
    touch "$root.ready"
}

# container ROOT [NSPAWN OPTION...] COMMAND...
container() {
    needs systemd-nspawn:systemd-container
    # Trixie's systemd runs only on unified cgroups.
    SYSTEMD_NSPAWN_UNIFIED_HIERARCHY=1 systemd-nspawn --quiet --register=no --keep-unit \
        --link-journal=no --timezone=off --machine "cardmat-$$" --directory "$@" </dev/null
}

# The same, reaching the package registries as this machine does. That leaves no trace in the root.
online() {
    local name index options=()
    mkdir -p "$WORK/outside"
    cp "${SSL_CERT_FILE:-/etc/ssl/certs/ca-certificates.crt}" "$WORK/outside/certificates"
    apt-config dump Acquire::http Acquire::https >"$WORK/outside/apt.conf"
    index=${PIP_INDEX_URL:-$("$PYTHON" -m pip config get global.index-url 2>/dev/null || true)}
    [[ -z $index ]] || options+=(--setenv "PIP_INDEX_URL=$index")
    for name in http_proxy https_proxy no_proxy; do
        [[ -z ${!name:-} ]] || options+=(--setenv "$name")
    done
    container "$1" --pipe --resolv-conf=bind-host --bind-ro "$WORK/outside:/run/outside" \
        --setenv PIP_CERT=/run/outside/certificates --setenv APT_CONFIG=/run/outside/apt.conf \
        --setenv DEBIAN_FRONTEND=noninteractive "${options[@]}" "${@:2}"
}

# An SD image has a FAT partition, then the root. partition_start IMAGE NUMBER is in bytes.
partition_start() { echo $(($(partx --noheadings --output START --nr "$2" "$1") * 512)); }
boot_partition() { echo "$1@@$(partition_start "$1" 1)"; }

# mount_root IMAGE FOLDER [grown] mounts the root, having first made it fill a grown partition.
mount_root() {
    local device
    device=$(losetup --find --show --offset "$(partition_start "$1" 2)" "$1")
    if (($# > 2)); then e2fsck -fp "$device" && resize2fs "$device"; fi
    mount "$device" "$2"
    losetup --detach "$device" # This takes effect when it is unmounted.
}

draw_deal() { PYTHONPATH=$CHECKOUT "$CHECKOUT/.venv/bin/python" "$CHECKOUT/.ci/draw_deal.py" "$1"; }
