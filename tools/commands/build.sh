# shellcheck shell=bash

configure() {
  setup_native
  setup_jdk
  if [[ ! $build/build.ninja -nt $root/CMakePresets.json ]]; then
    step "Configuring"
    cmake -S "$root" --preset dev --log-level=WARNING >&2
  fi
}

command_build() {
  configure
  step "Building the native code"
  cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "${@:-all}" >&2
}

command_run() {
  setup_native
  use_test_drivers
  exec "$@"
}
