# shellcheck shell=bash
# Archives that run on a host with no compiler, .NET or Java. Each is a chain of xz streams that together hold one tar
# file, so a part that has not changed is not compressed again, and one archive can hold every language.

bundle_compiler() { install -D "$build/out/tercetc" bin/tercetc; }

# bundle_binaries FILE...
bundle_binaries() { install -D --strip --target-directory=bin "$@"; }

bundle_common() {
  install "$root/tools/bundle_run.sh" run
  (cd "$root" && project_files LICENSE tests samples/data samples/kernels 'benchmarks/*/kernels/*' ':!*.cpp' |
    xargs -0 cp --parents --target-directory="$OLDPWD")
  cp -r "$deps/locales" .
  bundle_binaries "$build/out/libtercet_baseline.so"
}

bundle_cpp() {
  local files
  mapfile -t files < <(find "$build/out" -maxdepth 1 -type f -executable ! -name tercetc ! -name '*_jni.so' \
    ! -name '*_dotnet.so' ! -name libtercet_baseline.so)
  bundle_binaries "${files[@]}"
  ldd "${files[@]}" | awk '$3 ~ /\/toolchain\// { print $3 }' | sort -u | xargs install -D --strip --target-directory=lib
}

bundle_csharp() {
  local project assembly
  for project in "$csharp_tests" "$csharp_demo" "$csharp_bench"; do
    build_csharp "$project"
    cp -rT "$(dirname "$assembly")" csharp
  done
  bundle_binaries "$build/out/libtercet_dotnet.so"
}

bundle_csharp_runtime() {
  local home version
  setup_dotnet
  home=$(dirname "$(realpath "$(command -v dotnet)")")
  version=$(dotnet --list-runtimes | awk '$1 == "Microsoft.NETCore.App" && $2 ~ /^10\./ { last = $2 } END { print last }')
  mkdir dotnet
  (cd "$home" && cp -rL --parents dotnet host "shared/Microsoft.NETCore.App/$version" "$OLDPWD/dotnet")
  # Debuggers, and the large libraries that nothing here loads.
  rm -f "dotnet/shared/Microsoft.NETCore.App/$version"/{createdump,libmscord*,libclrgc*,Microsoft.{VisualBasic*,CSharp.dll}} \
    "dotnet/shared/Microsoft.NETCore.App/$version"/System.{Data.*,Private.DataContract*,Net.{Http*,Mail.dll,Quic.dll},Linq.{Async*,Parallel.dll}}
}

bundle_java() {
  build_java
  build_java_program samples/java
  build_java_program benchmarks/java
  mkdir java
  cp -L "$java_jar" "$deps"/jars/usr/share/java/{apiguardian-api,picocli,opentest4j{,-reporting-{events,schema}}}.jar \
    "$deps"/jars/usr/share/java/junit-{jupiter-{api,engine},platform-{commons,console,engine,launcher,reporting}}.jar java
  cp -r "$root/java/target/test-classes" java/tests
  cp -r "$root"/build/java/{samples,benchmarks}/java/. java/programs
  bundle_binaries "$build"/out/*_jni.so
}

bundle_java_runtime() {
  setup_jdk
  "$JAVA_HOME/bin/jlink" --output jre --strip-debug --no-header-files --no-man-pages \
    --add-modules java.desktop,java.logging,java.management,jdk.zipfs
}

# bundle_part NAME: leaves what bundle_NAME makes in .deps/bundle/NAME.xz, as tar entries with no end marker.
bundle_part() {
  local stage=$root/build/bundle/$1 packed=$deps/bundle/$1.xz digest
  rm -rf "$stage"
  mkdir -p "$stage/tercet-bundle" "$deps/bundle"
  (cd "$stage/tercet-bundle" || exit; "bundle_$1")
  tar --create --directory "$stage" --sort=name --mtime=2000-01-01 --owner=0 --group=0 --numeric-owner \
    --blocking-factor=1 tercet-bundle | head --bytes=-1024 >"$stage.tar"
  digest=$(sha256sum <"$stage.tar")
  if [[ ! -f $packed.sum || $(<"$packed.sum") != "$digest" ]]; then
    step "Compressing the bundle's part: $1"
    rm -f "$packed.sum"
    xz --threads=0 --x86 --lzma2=preset=4,dict=16MiB --block-size=32MiB --stdout "$stage.tar" >"$packed"
    printf '%s' "$digest" >"$packed.sum"
  fi
  rm -rf "$stage" "$stage.tar"
}

command_bundle() {
  local default_parts=("${languages[@]}" all) chosen name part parts archive
  local -A made parts_of=([cpp]=cpp [csharp]="csharp csharp_runtime" [java]="java java_runtime")
  parts_of[all]="${parts_of[cpp]} ${parts_of[csharp]} ${parts_of[java]}"
  (($#)) || set -- "${languages[@]}"
  choose bundle "$@"
  command_build
  use_test_locale
  mkdir -p "$root/dist"
  for name in "${chosen[@]}"; do
    read -r -a parts <<<"compiler common ${parts_of[$name]}"
    archive=$root/dist/tercet-bundle-$name.tar.xz
    : >"$archive"
    for part in "${parts[@]}"; do
      [[ -n ${made[$part]:-} ]] || bundle_part "$part"
      made[$part]=1
      cat "$deps/bundle/$part.xz" >>"$archive"
    done
    head --bytes=1024 /dev/zero | xz >>"$archive"
    du --apparent-size --human-readable "$archive"
  done
}
