# shellcheck shell=bash
# Part of ./run: installs and builds. It writes only to standard error, and little unless a step fails.
: "${root:?}"

# gcc brings the sanitizers' runtimes, and libsdl2-dev those of X11 and OpenGL.
server_packages=(gcc libc6-dev cmake ninja-build pkgconf libcjson-dev libedit-dev libenet-dev liblua5.4-dev
    libmicrohttpd-dev libpq-dev libsodium-dev libsqlite3-dev libstb-dev libutf8proc-dev libxml2-dev libzstd-dev
    zlib1g-dev)
client_packages=("${server_packages[@]}" libassimp-dev libsdl2-dev libsdl2-image-dev libsdl2-mixer-dev
    libfontconfig-dev libfreetype-dev libfribidi-dev libharfbuzz-dev fonts-dejavu-core)
# Only the programs of postgresql are used, never the server that the package sets up for the system.
# shellcheck disable=SC2034
test_packages=("${client_packages[@]}" libcmocka-dev postgresql spin tiled xvfb xdotool)

say() {
    echo "run: $*" >&2
}

die() {
    say "$*"
    exit 1
}

has() {
    command -v "$1" >/dev/null
}

# Shows what the command printed only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) && return
    echo "$output" >&2
    return 1
}

apt_install() {
    local as_root=()
    if ((EUID != 0)); then
        has sudo || die "there is no sudo; as root, run: apt-get update && apt-get install $*"
        as_root=(sudo)
    fi
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300)
    # One broken source fails the update, although the others may have all that is needed.
    quietly "${apt[@]}" update || say "apt-get update failed; trying with the lists at hand"
    quietly "${apt[@]}" install --yes --no-install-recommends "$@" || die "could not install: $*"
}

install_missing() {
    if ! has apt-get || ! has dpkg-query; then
        say "there is no apt here, so nothing is installed for you; this needs the equivalents of: $*"
        return
    fi
    local package missing=()
    for package; do
        [[ $(dpkg-query --show --showformat='[${db:Status-Status}]' "$package" 2>/dev/null) == *'[installed]'* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "installing the missing packages: ${missing[*]}"
    apt_install "${missing[@]}"
}

# The lock lets a server and a client be started from two terminals at once.
build_preset() (
    cd "$root" && mkdir -p build && exec 9>build/.lock && flock 9 || exit
    if has ninja; then export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}; fi
    cmake --preset "$1" && cmake --build --preset "$1" --parallel "$(nproc)" --target "${only_target:-all}"
)

# [only_target=TARGET] prepare PRESET PACKAGE...
prepare() {
    install_missing "${@:2}"
    if [[ -t 2 ]]; then say "building"; fi
    quietly build_preset "$1" || die "the build failed"
}
