# shellcheck shell=bash

# build_csharp PROJECT: sets `assembly` to the program that it built.
build_csharp() {
  local name
  name=$(basename "$1" .csproj)
  setup_dotnet
  step "Building $name"
  DOTNET_TieredPGO=0 dotnet build "$root/$1" --configuration Release --verbosity quiet --tl:off |
    { grep -v -E '^$|^Build succeeded|^Time Elapsed| 0 (Warning|Error)\(s\)' || true; } >&2
  assembly=$root/build/dotnet/bin/$name/release/$name.dll
}

# run_csharp PROJECT ARGUMENT...
run_csharp() {
  local assembly
  build_csharp "$1"
  TERCET_NATIVE_DIR=$build/out dotnet "$assembly" "${@:2}"
}

csharp_tests=dotnet/Tercet.Tests/Tercet.Tests.csproj
csharp_bench=benchmarks/csharp/Bench.csproj
ilgpu_bench=benchmarks/ilgpu/AgainstIlgpu.csproj

test_csharp() { run_csharp "$csharp_tests" --progress off --no-ansi "$@" | hide_skipped_tests; }

suite_csharp() { test_csharp --filter "FullyQualifiedName~.$1Tests"; }

bench_csharp() { LD_LIBRARY_PATH=$build/out:$LD_LIBRARY_PATH run_csharp "$csharp_bench" "$@"; }

bench_ilgpu() { run_csharp "$ilgpu_bench"; }

# A report of each skipped test would bury the rest; the summary counts them.
hide_skipped_tests() { awk '/^[^ ]/ { hidden = /^skipped | is missing$/ } !hidden'; }

format_csharp() {
  setup_dotnet
  dotnet format whitespace "$root" --folder --include dotnet/ samples/csharp/ benchmarks/ "$@"
}

lint_csharp() {
  step "dotnet format"
  format_csharp --verify-no-changes
  step "The .NET analyzers"
  dotnet build "$root/dotnet/Tercet.slnx" --configuration Release --verbosity quiet --tl:off
}
