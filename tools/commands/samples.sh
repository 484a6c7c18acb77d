# shellcheck shell=bash
# Each folder samples/LANGUAGE/NAME is a program. build_sample_LANGUAGE NAME sets `launcher` to its command.

samples_in() { find "$root/samples/$1" -mindepth 1 -maxdepth 1 -type d -printf '%f\n' | sort; }

build_sample_cpp() { launcher=("$build/out/tercet_${1//-/_}"); }

build_sample_csharp() {
  local assembly
  build_csharp "$(cd "$root" && echo "samples/csharp/$1"/*.csproj)"
  launcher=(env "TERCET_NATIVE_DIR=$build/out" dotnet "$assembly")
}

# compile_java_sample NAME CLASS_PATH [SOURCE]...
compile_java_sample() {
  local classes=$root/build/java/samples/$1
  [[ -n ${java_is_built:-} ]] || build_java
  java_is_built=1
  javac -Xlint:all,-path -Werror -proc:none -encoding UTF-8 --release 17 --class-path "$2$java_jar" -d "$classes" \
    "$root/samples/java/$1"/*.java "${@:3}"
  cp "$root"/samples/kernels/*.cl "$classes"
}

build_sample_java() {
  local classes=$root/build/java/samples/$1 main
  launcher=(env "TERCET_NATIVE_DIR=$build/out" LC_ALL=C.UTF-8)
  case $1 in
    race-test)
      compile_java_sample "$1" "$(junit_jars)"
      launcher+=(java --class-path "$(junit_jars)$java_jar:$classes" org.junit.platform.console.ConsoleLauncher
        --disable-banner --scan-class-path "$classes")
      ;;
    spark)
      setup_spark
      compile_java_sample "$1" "$SPARK_HOME/jars/*:" "$root"/samples/java/demo/{Picture,Registration}.java
      jar --create --file "$classes.jar" -C "$classes" .
      export SPARK_CONF_DIR=${SPARK_CONF_DIR:-$root/samples/java/spark/conf}
      launcher+=("$SPARK_HOME/bin/spark-submit" --jars "$java_jar" --class RegisterFolder "$classes.jar")
      ;;
    *)
      compile_java_sample "$1" ""
      main=$(grep -l 'void main(' "$root/samples/java/$1"/*.java)
      launcher+=(java --class-path "$java_jar:$classes" "$(basename "$main" .java)")
      ;;
  esac
}

# run_sample LANGUAGE NAME [ARGUMENT]...
run_sample() {
  local launcher
  "build_sample_$1" "$2"
  "${launcher[@]}" "${@:3}"
}

# test_samples LANGUAGE [NAME]...
test_samples() {
  local names=("${@:2}") name launcher
  ((${#names[@]})) || mapfile -t names < <(samples_in "$1")
  for name in "${names[@]}"; do
    step "Checking samples/$1/$name"
    "build_sample_$1" "$name"
    python "$root/tests/samples/check.py" "$name" emulator,opencl "${launcher[@]}"
  done
}

command_sample() {
  if [[ $# -lt 2 || ! -d $root/samples/$1/$2 || " ${languages[*]} " != *" $1 "* ]]; then
    die "sample takes a language and one of its folders; samples/README.md lists them"
  fi
  prepare
  run_sample "$@"
}
