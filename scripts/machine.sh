# Sourced by the other scripts: goes to the repository's root and readies a fresh machine.
# shellcheck shell=bash

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

BUILD_PACKAGES=(build-essential pkg-config libasound2-dev)
WINDOW_PACKAGES=(libgl1 libegl1 libgles2 libgl1-mesa-dri libglx-mesa0 libegl-mesa0
    libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2 libx11-xcb1)
OFF_SCREEN_PACKAGES=(xvfb xauth)

die() {
    echo "$(basename "$0"): $*" >&2
    exit 1
}

# Installs those of the named Debian or Ubuntu packages that are missing. Elsewhere does nothing.
need_packages() {
    command -v apt-get >/dev/null || return 0
    local package missing=() sudo=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        command -v sudo >/dev/null || die "as root, run: apt-get install ${missing[*]}"
        sudo=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    # One unreachable repository fails the update, though the others may have all that we need.
    "${sudo[@]}" apt-get update -qq || true
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends "${missing[@]}"
}

has_display() {
    [[ $OSTYPE != linux* || -n ${DISPLAY:-} || -n ${WAYLAND_DISPLAY:-} ]]
}

# Runs a command on a display of its own, drawn by Mesa, so pictures are the same everywhere.
off_screen() {
    if [[ $OSTYPE != linux* ]]; then
        "$@"
        return
    fi
    need_packages "${OFF_SCREEN_PACKAGES[@]}"
    command -v xvfb-run >/dev/null || die "install Xvfb, with xvfb-run"
    env -u WAYLAND_DISPLAY LIBGL_ALWAYS_SOFTWARE=1 \
        xvfb-run --auto-servernum --server-args='-screen 0 1920x1080x24 -noreset' "$@"
}

command -v cargo >/dev/null || PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
command -v cargo >/dev/null || die "install Rust first, from https://rustup.rs"
need_packages "${BUILD_PACKAGES[@]}" "${WINDOW_PACKAGES[@]}"
