# shellcheck shell=bash
# Part of ./run: the Debian packages. debhelper wants its folder at the top of the source, so it gets a copy.
: "${root:?}" "${client_packages:?}"

write_changelog() {
    local version date
    version=$(sed -n 's/^project(tusk VERSION \([0-9.]*\) .*/\1/p' "$root/CMakeLists.txt")
    date=$(git -C "$root" log -1 --format=%cD 2>/dev/null) || date=$(date -R)
    cat <<END
tusk ($version) stable; urgency=medium

  * Tusk $version.

 -- $(sed -n 's/^Maintainer: //p' "$root/.ci/debian/control")  $date
END
}

# Times are kept, and the objects lie outside the copy, so a second run builds only what has changed.
build_packages() (
    local copy=$root/build/package/source
    rm -rf "$copy" && mkdir -p "$copy" && cd "$root" || exit
    cp -a CMakeLists.txt LICENSE README.md assets client common docs maps server .ci/debian "$copy" || exit
    cd "$copy" && write_changelog >debian/changelog || exit
    # install_missing has seen to what the build needs.
    dpkg-buildpackage --build=binary --no-sign --no-pre-clean --no-check-builddeps --jobs=auto || exit
    rm -f "$root"/build/tusk*.deb && mv ../*.deb "$root/build"
)

package() {
    has dpkg || die "Debian packages are built on Debian; elsewhere, './run build' and 'cmake --install build'"
    install_missing "${client_packages[@]}" debhelper dpkg-dev
    if [[ -t 2 ]]; then say "building"; fi
    quietly build_packages || die "the packages could not be built"
    printf '%s\n' "$root"/build/tusk*.deb
}
