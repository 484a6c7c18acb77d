# shellcheck shell=bash
# Finds or installs JDK 17 and Maven, and unpacks Debian's jars as an offline Maven repository.

maven_packages=(junit5 libsurefire-java libmaven-{compiler,resources,jar,install}-plugin-java)

# Unpacks these packages and the Java libraries that they depend on.
unpack_maven_repository() {
  local packages
  update_apt
  apt_is_current=1
  mapfile -t packages < <(private_apt apt-get install --simulate --no-install-recommends "$@" |
    awk '$1 == "Inst" && $2 ~ /^(lib.*-java|junit.)$/ { print $2 }')
  unpack_debs jars "${packages[@]}"
}

has_jdk() { have javac && [[ $(javac -version 2>&1) =~ javac\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 17)); }

setup_jdk() {
  if ! has_jdk; then
    conda_install jdk openjdk=17
    PATH=$deps/jdk/lib/jvm/bin:$PATH
  fi
  JAVA_HOME=$(dirname "$(dirname "$(realpath "$(command -v javac)")")")
  export JAVA_HOME
}

setup_java() {
  setup_jdk
  if ! have mvn; then
    conda_install maven --no-deps maven=3.9
    PATH=$deps/maven/bin:$PATH
  fi
  once jars "${maven_packages[*]}" unpack_maven_repository "${maven_packages[@]}"
}
