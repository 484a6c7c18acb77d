# shellcheck shell=bash

# project_files PATHSPEC...: the files that git tracks or would track, separated by NUL.
project_files() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

lint_scripts() {
  step "shellcheck"
  # The scripts share their variables, which shellcheck, reading one at a time, takes for unset or unused.
  project_files dev .ci/run '*.sh' | xargs -0 shellcheck --external-sources --exclude=SC2154,SC2034
  step "mypy"
  project_files '*.py' | xargs -0 mypy --strict --cache-dir "$build/mypy"
  step "Comparing the three suites' cases"
  python tools/check_parity.py
}

command_lint() {
  local default_parts=(scripts "${languages[@]}") chosen part
  choose lint "$@"
  command_build
  cd "$root" || exit
  for part in "${chosen[@]}"; do "lint_$part"; done
}

command_format() {
  setup_native
  cd "$root" || exit
  format_cpp
  format_csharp
}
