# shellcheck shell=bash

test_cpp() {
  local suite
  for suite in "$build"/out/tercet_*_tests; do
    step "${suite##*/}"
    # A line for each skipped test would bury the rest; the summary counts them.
    "$suite" --gtest_brief=1 2>&1 | grep -v -E ': Skipped$|^cuda is missing$|^$'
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
