# shellcheck shell=bash

dist=$root/dist
stage=$root/build/package

cmake_setting() { sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"; }

version() { cmake_setting CMAKE_PROJECT_VERSION; }

# stage_components FOLDER COMPONENT...
stage_components() {
  local component
  for component in runtime "${@:2}"; do
    cmake --install "$build" --prefix "$1" --component "$component" --strip >/dev/null
  done
  cmake "-DFOLDER=$1/lib/tercet" -P "$root/cmake/RemoveRpaths.cmake" >/dev/null
}

stage_licences() { install -D --mode=644 --target-directory="$1" "$root/LICENSE" "$stage/THIRD-PARTY-NOTICES"; }

package_cpp() {
  local name
  name=tercet-$(version)-linux-x64
  stage_components "$stage/$name" cpp
  stage_licences "$stage/$name/share/doc/tercet"
  tar --create --gzip --file "$dist/$name.tar.gz" --directory "$stage" --sort=name --owner=0 --group=0 "$name"
}

package_csharp() {
  setup_dotnet
  stage_components "$stage/nuget" dotnet
  stage_licences "$stage/nuget"
  dotnet pack "$root/dotnet/Tercet/Tercet.csproj" --output "$dist" --verbosity quiet --tl:off \
    "-p:TercetStage=$stage/nuget" >&2
}

# The list that dev.tercet.Unpacker reads: a digest of the files, then each one's size and name.
index_native_files() {
  sha256sum -- * | sha256sum | head --bytes=16
  echo
  stat --format='%s %n' -- *
}

package_java() {
  local base native=$stage/jar/dev/tercet/linux-x64 sources=("$root/java/src/main/java" "$build/generated/java")
  base=$dist/tercet-$(version)
  build_java
  stage_components "$stage/jni" jni
  (cd "$stage/jni/lib/tercet" && index_native_files) >"$stage/index"
  install -D --target-directory="$native" "$stage"/jni/lib/tercet/* "$stage/index"
  stage_licences "$stage/jar/META-INF"
  cp "$java_jar" "$base.jar"
  jar --update --file "$base.jar" -C "$stage/jar" .
  cp "$root/java/pom.xml" "$base.pom"

  cp -r "${sources[0]}" "$stage/sources"
  cp "${sources[1]}"/*.java "$stage/sources/dev/tercet"
  javadoc -quiet -Werror -Xdoclint:all,-missing -encoding UTF-8 -notimestamp -sourcepath "$stage/sources" \
    -d "$stage/javadoc" dev.tercet
  for part in sources javadoc; do
    stage_licences "$stage/$part/META-INF"
    jar --create --file "$base-$part.jar" -C "$stage/$part" .
  done
}

make_packages() {
  local language part
  rm -rf "$stage"
  mkdir -p "$stage" "$dist"
  python "$root/tools/notices.py" >"$stage/THIRD-PARTY-NOTICES"
  for language; do
    step "Packaging $language"
    "package_$language"
  done
}

command_package() {
  local default_parts=("${languages[@]}") chosen
  choose package "$@"
  command_build
  make_packages "${chosen[@]}"
  du --apparent-size --human-readable "$dist"/[Tt]ercet[-.][0-9]*
}

# test_package cpp|csharp|java|git
test_package() (
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  mkdir "$work/home"
  for part in "$root"/tests/packages/*.sh; do
    # shellcheck source=/dev/null
    source "$part"
  done
  [[ $1 == git ]] || make_packages "$1"
  step "Testing the package: $1"
  "test_$1_package"
)

test_packages() {
  local kind
  for kind in "${languages[@]}" git; do test_package "$kind"; done
}
