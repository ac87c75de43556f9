# shellcheck shell=bash
# Sourced by the other scripts: moves to the repository's root and installs what they need.
set -euo pipefail
CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.."

# shellcheck disable=SC2034 # The calling scripts use it.
build_tools=(jdk maven g++ cmake make libssl-dev locales)
# Maven's own choice of Java, so that what it builds runs on the same one.
jdk_bin=${JAVA_HOME:+$JAVA_HOME/bin/}

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

# Prints the comment at the top of the calling script if any argument asks for help.
offer_help() {
  local argument
  for argument in "$@"; do
    if [[ $argument == -h || $argument == --help ]]; then
      sed -n '2,/^[^#]/s/^# \{0,1\}//p' "scripts/${0##*/}"
      exit 0
    fi
  done
}

has_jdk() {
  [[ $("${jdk_bin}javac" -version 2>&1) =~ javac\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 17))
}

has_header() {
  if command -v g++ >/dev/null; then
    g++ -std=c++17 -E -x c++ - <<<"#include <$1>" &>/dev/null
  else
    [[ -f /usr/include/$1 ]]
  fi
}

# Whether what a Debian package provides is here, however it was installed.
has() {
  case $1 in
    jdk) has_jdk ;;
    maven) command -v mvn >/dev/null ;;
    libssl-dev) has_header openssl/evp.h ;;
    locales) [[ -f /usr/share/i18n/locales/en_US ]] ;;
    libgtest-dev) has_header gtest/gtest.h ;;
    softhsm2) command -v softhsm2-util >/dev/null ;;
    docker-compose) command -v docker-compose >/dev/null || docker compose version &>/dev/null ;;
    postgresql-client) command -v psql >/dev/null ;;
    *) command -v "$1" >/dev/null ;;
  esac
}

# The default JDK is too old up to Ubuntu 22.04 and Debian 11, and later releases drop version 17.
jdk_package() {
  if grep -Eqsx 'VERSION_ID="(11|20\.04|22\.04)"' /etc/os-release; then
    echo openjdk-17-jdk-headless
  else
    echo default-jdk-headless
  fi
}

missing_packages() {
  local need
  for need in "$@"; do
    if ! has "$need"; then
      if [[ $need == jdk ]]; then jdk_package; else echo "$need"; fi
    fi
  done
}

apt_install() {
  local as_root=()
  command -v apt-get >/dev/null || return 1
  if ((EUID != 0)); then
    command -v sudo >/dev/null || return 1
    # Without a terminal nobody can type a password.
    if [[ -t 0 ]]; then as_root=(sudo); else as_root=(sudo -n); fi
  fi
  echo "Installing $*" >&2
  # One unreachable source fails the update, but need not stop the installation.
  "${as_root[@]}" apt-get -qq update >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "$@" >&2
}

# Makes sure of the Debian packages named, and of "jdk".
require() {
  local missing
  if [[ -n $jdk_bin ]] && ! has_jdk; then
    fail "JAVA_HOME is $JAVA_HOME, which is not a JDK 17 or later. Point it at one, or unset it."
  fi
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0
  apt_install "${missing[@]}" || fail "Missing: ${missing[*]}" "On Debian or Ubuntu, run this as root and try again:" \
    "  apt-get update && apt-get install ${missing[*]}"
  hash -r
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} == 0)) || fail "Installed, but not what PATH finds first: ${missing[*]}"
}

maven() {
  # Debian's Maven prints colour resets even in batch mode.
  MAVEN_OPTS="-Djansi.noreset=true ${MAVEN_OPTS:-}" mvn --batch-mode --no-transfer-progress "$@"
}

# Packages a module and those it depends on, without their tests. Further arguments go to Maven.
build_module() {
  echo "Building $1. The first build downloads its dependencies and takes a few minutes." >&2
  maven --quiet --projects "$1" --also-make -Dmaven.test.skip=true package "${@:2}" >&2
}

# Builds a module, then becomes a JVM on its runtime class path. Further arguments go to java.
run_module() {
  build_module "$1" dependency:build-classpath -DincludeScope=runtime -Dmdep.outputFile=target/runtime-classpath
  CLASSPATH="$PWD/$1/target/classes:$(<"$1/target/runtime-classpath")" exec "${jdk_bin}java" "${@:2}"
}
