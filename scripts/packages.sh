# shellcheck shell=bash
# Sourced by the other scripts: installs whatever system packages are missing.

# What each is for, then its name for apt, dnf and pacman.
PACKAGES='
build gcc gcc gcc
build libc6-dev glibc-devel glibc
build pkg-config pkgconf-pkg-config pkgconf
build libasound2-dev alsa-lib-devel alsa-lib
build libudev-dev systemd-devel systemd-libs
run libvulkan1 vulkan-loader vulkan-icd-loader
run mesa-vulkan-drivers mesa-vulkan-drivers vulkan-swrast
run libxkbcommon-x11-0 libxkbcommon-x11 libxkbcommon-x11
run libx11-xcb1 libX11-xcb libx11
run libxcursor1 libXcursor libxcursor
run libxi6 libXi libxi
run ffmpeg /usr/bin/ffmpeg ffmpeg
test xvfb xorg-x11-server-Xvfb xorg-server-xvfb
test openbox openbox openbox
test xdotool xdotool xdotool
test x11-xkb-utils setxkbmap xorg-setxkbmap
test libegl1 libglvnd-egl libglvnd
test libgl1-mesa-dri mesa-dri-drivers mesa
test vulkan-validationlayers vulkan-validation-layers vulkan-validation-layers
test weston weston weston
test dbus-daemon dbus-daemon dbus
test dbus-bin dbus-tools dbus
test python3 python3 python
test pulseaudio /usr/bin/pulseaudio pulseaudio
test pulseaudio-utils pulseaudio-utils libpulse
'

have() { command -v "$1" >/dev/null; }

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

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
    for manager in apt-get dnf pacman ''; do have "$manager" && break; done
    if [ -z "$manager" ]; then
        echo "No apt, dnf or pacman here; README.md lists what must be installed." >&2
        return
    fi
    while read -r purpose apt dnf pacman; do
        [[ -n $purpose && " $* " == *" $purpose "* ]] || continue
        case $manager in apt-get) name=$apt ;; dnf) name=$dnf ;; pacman) name=$pacman ;; esac
        is_installed "$manager" "$name" || missing+=("$name")
    done <<<"$PACKAGES"
    [ ${#missing[@]} -gt 0 ] || return 0

    echo "Installing with $manager: ${missing[*]}" >&2
    case $manager in
    apt-get)
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
        ;;
    dnf) as_root dnf install -y "${missing[@]}" ;;
    pacman) as_root pacman -S --needed --noconfirm "${missing[@]}" ;;
    esac >&2
}

need_rust() {
    PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
    have cargo && return
    echo "Rust is missing; install it from https://rustup.rs and run this again." >&2
    exit 1
}
