# shellcheck shell=bash
# Compiles and runs the code in the manual. tools/doc_examples.py has the rules that it follows.

docs_cpp() {
  command_build doc_examples
  "$build/out/doc_examples" --gtest_brief=1
}

docs_csharp() { run_csharp tests/docs/Docs.csproj --progress off --no-ansi; }

docs_java() {
  build_java
  javac -encoding UTF-8 --release 17 --class-path "$java_jar:$(junit_jars)" -d . "$root/tests/docs/OnDevice.java" \
    ../*/*.java
  run_junit "$PWD"
}

# test_docs LANGUAGE [PAGE]...
test_docs() (
  local language=$1 pages=("${@:2}") folder=$build/docs/$1
  ((${#pages[@]})) || { cd "$root" && mapfile -d '' pages < <(project_files README.md 'docs/*.md'); }
  if ! grep -q "^ *\`\`\`$language" /dev/null "${pages[@]}"; then return; fi
  step "The $language code in the manual"
  python "$root/tools/doc_examples.py" "$language" "$folder" "${pages[@]}"
  cd "$folder/run" || exit
  "docs_$language"
)

# Leaves the native code as it was last built, for C# and Java, so that it is quick.
command_docs() {
  [[ " ${languages[*]} " == *" ${1:-} "* ]] || die "docs takes one of ${languages[*]}, then pages if not all"
  setup_native
  use_test_drivers
  test_docs "$@"
}
