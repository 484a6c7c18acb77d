# shellcheck shell=bash

# native_suite PROGRAM: runs it as two halves at once.
native_suite() {
  local half jobs=() job status=0
  for half in 0 1; do
    # A line for each skipped test would bury the rest; the summary counts them.
    (GTEST_TOTAL_SHARDS=2 GTEST_SHARD_INDEX=$half "$1" --gtest_brief=1 2>&1 |
      grep --line-buffered -v -E ': Skipped$|^cuda is missing$|^$') &
    jobs+=($!)
  done
  for job in "${jobs[@]}"; do wait "$job" || status=1; done
  return "$status"
}

test_cpp() {
  local suite
  for suite in "$build"/out/tercet_*_tests; do
    step "${suite##*/}"
    native_suite "$suite"
  done
}

bench_cpp() { "$build/out/bench_cpp" "$@"; }

bench_compiler() { "$build/out/bench_compiler" "$@"; }

# Kernels are in other languages, whatever their extension.
cpp_sources() { project_files '*.cpp' '*.h' ':!*/kernels/*' ':!native/compiler/headers' ':!native/compiler/builtins'; }

format_cpp() { cpp_sources | xargs -0 clang-format -i; }

lint_cpp() {
  step "clang-format"
  cpp_sources | xargs -0 clang-format --dry-run --Werror
  step "clang-tidy"
  # From version 22 on it skips system headers, which makes it several times faster than the toolchain's own.
  conda_install tidy clang-tools=22.1 clang-22=22.1
  python "$root/tools/tidy.py" "$build"
}
