# shellcheck shell=bash
# Paths and helpers for every script behind ./dev.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
mkdir -p "$root/.deps"
deps=$(cd "$root/.deps" && pwd -P)
build=$root/build/dev
export root deps build

step() { printf '==> %s\n' "$*" >&2; }

die() {
  printf 'dev: %s\n' "$*" >&2
  exit 1
}

have() { command -v "$1" >/dev/null; }

# once NAME RECIPE COMMAND...: runs COMMAND unless .deps/NAME was already made from the same RECIPE.
once() {
  local name=$1 recipe=$2 stamp=$deps/$1.stamp
  shift 2
  [[ -f $stamp && $(<"$stamp") == "$recipe" ]] && return
  step "Installing $name into .deps"
  rm -rf "${deps:?}/$name" "$stamp"
  "$@"
  printf '%s' "$recipe" >"$stamp"
}
