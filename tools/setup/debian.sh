# shellcheck shell=bash
# Unpacks Debian 12 packages under .deps. It uses its own apt state, so it needs no root and changes no system file.

private_apt() {
  local program=$1 state=$deps/apt
  shift
  "$program" -q -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::State=$state" \
    -o "Dir::State::status=$state/status" -o "Dir::Cache=$state" -o "APT::Sandbox::User=$(id -un)" "$@"
}

# The address that the system's own apt sources give for bookworm.
debian_mirror() {
  # shellcheck disable=SC2016 # apt expands these
  apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' | awk '$1 == "bookworm" { print $2; exit }'
}

update_apt() {
  local mirror suite
  have apt-get && mirror=$(debian_mirror) && [[ -n $mirror ]] ||
    die "./dev needs Debian 12; elsewhere, use the CMake presets (docs/contributing.md)"
  mkdir -p "$deps/apt/lists/partial" "$deps/apt/archives/partial"
  : >"$deps/apt/status"
  for suite in bookworm bookworm-backports; do
    printf '%s [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] %s main\n' \
      deb "$mirror $suite" deb-src "$mirror $suite"
  done >"$deps/apt/sources.list"
  private_apt apt-get update >&2
}

# apt_get_into FOLDER ARGUMENT...
apt_get_into() {
  [[ -n ${apt_is_current:-} ]] || update_apt
  apt_is_current=1
  mkdir -p "$1"
  (cd "$1" && private_apt apt-get "${@:2}" >&2)
}

unpack_debs() {
  local target=$deps/$1 deb
  apt_get_into "$target" download "${@:2}"
  for deb in "$target"/*.deb; do
    dpkg -x "$deb" "$target"
    rm "$deb"
  done
}

# debian_install NAME PACKAGE...: these packages alone, without their dependencies.
debian_install() { once "$1" "${*:2}" unpack_debs "$@"; }

# CMake unpacks it, since tar may lack the program that its compression needs.
unpack_source() {
  local download=$deps/$1.download
  apt_get_into "$download" source --download-only "$1"
  (cd "$download" && "$deps/toolchain/bin/cmake" -E tar xf ./*.orig.tar.* && mv "$1"-*/ "$deps/$1")
  rm -r "$download"
}

# debian_source PACKAGE: its upstream source.
debian_source() { once "$1" source unpack_source "$1"; }
