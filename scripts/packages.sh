# shellcheck shell=bash
# Sourced by the other scripts: installs the system packages that are missing.
# Nothing here removes or replaces a package.

# Each package's purpose, then its name for apt, dnf and pacman. The `run` ones are optional, and the
# `pulse` ones are the libraries that a private copy of PulseAudio needs.
PACKAGES='
build gcc gcc gcc
build libc6-dev glibc-devel glibc
build pkg-config pkgconf-pkg-config pkgconf
build libasound2-dev alsa-lib-devel alsa-lib
build libudev-dev systemd-devel systemd-libs
run libvulkan1 vulkan-loader vulkan-icd-loader
run mesa-vulkan-drivers mesa-vulkan-drivers mesa
run libxkbcommon-x11-0 libxkbcommon-x11 libxkbcommon-x11
run libx11-xcb1 libX11-xcb libx11
run libxcursor1 libXcursor libxcursor
run libxi6 libXi libxi
run ffmpeg /usr/bin/ffmpeg ffmpeg
test mesa-vulkan-drivers mesa-vulkan-drivers vulkan-swrast
test xvfb xorg-x11-server-Xvfb xorg-server-xvfb
test openbox openbox openbox
test xdotool xdotool xdotool
test x11-xkb-utils setxkbmap xorg-setxkbmap
test libegl1 libglvnd-egl libglvnd
test libgl1-mesa-dri mesa-dri-drivers mesa
test vulkan-validationlayers vulkan-validation-layers vulkan-validation-layers
test weston weston weston
test sway sway sway
test dbus-daemon dbus-daemon dbus
test dbus dbus-tools dbus
test python3 python3 python
test fonts-dejavu-core dejavu-sans-fonts ttf-dejavu
test pulseaudio-utils pulseaudio-utils libpulse
test mame mame mame
pulse libltdl7 libtool-ltdl libtool
pulse libtdb1 libtdb tdb
pulse libwrap0 glibc glibc
pulse liborc-0.4-0 orc orc
pulse libsoxr0 soxr libsoxr
pulse libspeexdsp1 speexdsp speexdsp
'

have() { command -v "$1" >/dev/null; }

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Prints nothing on a system that has none of the three.
package_manager() {
    local manager
    for manager in apt-get dnf pacman; do
        if have "$manager"; then
            echo "$manager"
            return
        fi
    done
}

# is_installed MANAGER NAME
is_installed() {
    case $1 in
    apt-get) dpkg-query -W -f '${Status} ${Package} ${Provides}\n' | grep -E "^install ok installed.* $2( |,|$)" ;;
    dnf) rpm -q --whatprovides "$2" ;;
    pacman) pacman -T "$2" ;;
    esac >/dev/null 2>&1
}

# install_packages PURPOSE...
install_packages() {
    local manager purpose apt dnf pacman name missing=()
    manager=$(package_manager)
    if [ -z "$manager" ]; then
        echo "No apt, dnf or pacman here; README.md lists what must be installed." >&2
        return
    fi
    while read -r purpose apt dnf pacman; do
        [[ -n $purpose && " $* " == *" $purpose "* ]] || continue
        # A program of that name will do, wherever it came from.
        have "$apt" && continue
        case $manager in apt-get) name=$apt ;; dnf) name=$dnf ;; pacman) name=$pacman ;; esac
        is_installed "$manager" "$name" || missing+=("$name")
    done <<<"$PACKAGES"
    [ ${#missing[@]} -gt 0 ] || return 0

    echo "Installing with $manager: ${missing[*]}" >&2
    # Each of these stops at a conflict. For pacman, --noconfirm answers "no" to a removal.
    case $manager in
    apt-get)
        update_apt_lists
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-remove --no-install-recommends "${missing[@]}"
        ;;
    dnf) as_root dnf install -y --setopt=obsoletes=0 "${missing[@]}" ;;
    pacman) as_root pacman -S --needed --noconfirm "${missing[@]}" ;;
    esac >&2
}

# One unreachable repository fails the update, though the others' lists are good.
update_apt_lists() {
    as_root apt-get update -qq || true
}

# need_pulseaudio FOLDER
# The sound tests start a PulseAudio server of their own. Its package conflicts with PipeWire's,
# so on a machine without it, it is only unpacked into FOLDER and put on the PATH.
need_pulseaudio() {
    local folder=$1 core module
    PATH=$PATH:$folder/bin
    have pulseaudio && pulseaudio --version >/dev/null 2>&1 && return

    install_packages pulse
    echo "Unpacking a private copy of PulseAudio into $folder" >&2
    rm -rf "$folder"
    mkdir -p "$folder/bin"
    (cd "$folder" && unpack_package pulseaudio) >&2
    core=$(find "$folder" -name 'libpulsecore-*.so')
    module=$(find "$folder" -name module-null-sink.so)
    printf '#!/usr/bin/env bash\nLD_LIBRARY_PATH=%q exec %q --dl-search-path=%q "$@"\n' \
        "${core%/*}:${module%/*}" "$folder/usr/bin/pulseaudio" "${module%/*}" >"$folder/bin/pulseaudio"
    chmod +x "$folder/bin/pulseaudio"
}

# unpack_package NAME: puts a package's files in the current folder, without installing it.
unpack_package() {
    case $(package_manager) in
    apt-get) update_apt_lists && apt-get download -qq "$1" && dpkg -x ./*.deb . ;;
    dnf) dnf download --arch "$(uname -m)" "$1" && rpm2archive - <./"$1"-*.rpm | tar -xz ;;
    pacman) curl -fsSL "$(pacman -Sddp "$1")" | bsdtar -x ;;
    *) echo "Install $1, which the tests need." && false ;;
    esac
}

# need_rust MANIFEST
need_rust() {
    local needed found
    # rustup's Rust goes first, because a distribution's is often too old.
    PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
    needed=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$1")
    if ! found=$(cargo --version 2>/dev/null); then
        echo "Rust is missing; install it from https://rustup.rs and run this again." >&2
        exit 1
    fi
    found=${found#cargo }
    found=${found%% *}
    if ! printf '%s\n' "$needed" "$found" | sort -C -t . -k 1,1n -k 2,2n; then
        echo "Halation needs Rust $needed or later, not $found; run \`rustup update\`, or see https://rustup.rs." >&2
        exit 1
    fi
}
