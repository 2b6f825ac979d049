# What the checks in this folder share. Each gets a folder, $WORK, that goes when the check ends.
# shellcheck shell=bash
set -euo pipefail

CHECKOUT=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
PYTHON=${PYTHON:-python3}
UV=$CHECKOUT/.venv/bin/uv
ROOTS=${CARDMAT_ROOTS:-${TMPDIR:-/tmp}/cardmat-roots}
WORK=$(mktemp -d)
trap 'rm -rf --one-file-system "$WORK"' EXIT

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

# build_wheel PIP leaves the wheel in $WORK/dist.
build_wheel() {
    copy_source "$WORK/source"
    "$1" wheel --quiet --no-deps --wheel-dir "$WORK/dist" "$WORK/source"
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
