# shellcheck shell=bash
# Times a whole process that gets one result from the emulator, with a warm cache, against one that leaves Tercet out.

# fastest_run COMMAND...: in microseconds, of twenty.
fastest_run() {
  local start
  for _ in {1..20}; do
    start=${EPOCHREALTIME//[^0-9]/}
    "$@" || die "$* failed"
    echo $((${EPOCHREALTIME//[^0-9]/} - start))
  done | sort --numeric-sort | sed -n 1p
}

# startup_row LANGUAGE BASELINE WHOLE
startup_row() {
  printf '%-6s %4d ms without Tercet, %4d ms with it: it adds %4d ms (target: 150)\n' "$1" $(($2 / 1000)) \
    $(($3 / 1000)) $((($3 - $2) / 1000))
}

bench_startup() {
  local assembly baseline whole java
  build_csharp benchmarks/startup/Startup.csproj
  make_packages java
  build_java_program benchmarks/startup
  java=(java --class-path "$dist/tercet-$(version).jar:$root/build/java/benchmarks/startup" Startup)

  baseline=$(fastest_run /bin/true)
  whole=$(fastest_run "$build/out/bench_startup")
  startup_row C++ "$baseline" "$whole"
  baseline=$(fastest_run dotnet "$assembly" baseline)
  whole=$(TERCET_NATIVE_DIR=$build/out fastest_run dotnet "$assembly")
  startup_row C# "$baseline" "$whole"
  baseline=$(fastest_run "${java[@]}" baseline)
  whole=$(fastest_run "${java[@]}")
  startup_row Java "$baseline" "$whole"
}
