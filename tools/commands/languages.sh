# shellcheck shell=bash
# The commands that do one thing per language. Each language defines test_NAME and bench_NAME.

languages=(cpp csharp java)

# choose COMMAND [PART]...: sets `chosen` to the parts given, or to `default_parts`. `other_parts` run only by name.
choose() {
  local command=$1 known=${default_parts[*]}${other_parts:+ $other_parts} part
  shift
  chosen=("$@")
  ((${#chosen[@]})) || chosen=("${default_parts[@]}")
  for part in "${chosen[@]}"; do
    [[ " $known " == *" $part "* ]] || die "$command takes $known, not $part"
  done
}

prepare() {
  command_build
  use_test_drivers
}

command_demo() {
  (($# == 0 || $# == 2)) || die "demo takes two PNG files, or none"
  local language
  prepare
  for language in "${languages[@]}"; do
    run_sample "$language" demo "$root/samples/kernels/register.cl" "${1:-$root/samples/data/first.png}" \
      "${2:-$root/samples/data/second.png}" "$build/overlay-$language.png"
  done
}

command_test() {
  local default_parts=("${languages[@]}" packages) other_parts=sanitizers chosen language
  choose test "$@"
  prepare
  use_test_locale
  export TERCET_REQUIRE_DEVICES=${TERCET_REQUIRE_DEVICES-emulator,emulator:strict,opencl}
  for language in "${chosen[@]}"; do
    step "Testing $language"
    "test_$language"
    [[ $language != packages && $language != sanitizers ]] || continue
    test_samples "$language"
    test_docs "$language"
  done
}

# Builds no native code, so that it is quick.
command_suite() {
  [[ $# == 2 && $1 =~ ^(csharp|java)$ ]] || die "suite takes csharp or java, and a suite's name such as Memory"
  setup_native
  use_test_drivers
  use_test_locale
  "suite_$1" "$2"
}

# On the device that TERCET_DEVICE names, or else the emulator.
bench_sweep() {
  local language
  for language in "${languages[@]}"; do
    "bench_$language" "sweep ${TERCET_DEVICE:-emulator} ${TERCET_SWEEP:-}"
  done | python "$root/tools/sweep_report.py"
}

command_bench() {
  local default_parts=("${languages[@]}" ilgpu emulator compiler startup sweep) chosen part
  choose bench "$@"
  prepare
  for part in "${chosen[@]}"; do "bench_$part"; done
}
