# Sets JAVA_HOME to a JDK 21 or later, and JAVA_VERSION to its number: the one in JAVA_HOME if that will do, or else
# the newest installed. Sourced by the scripts that build or run Millrace; with java_tool=java, a JRE will do.

read_jdk_version() {
  local line
  jdk_version=0
  [[ -x $1/bin/${java_tool:-javac} && -r $1/release ]] || return 0
  while read -r line; do
    if [[ $line =~ ^JAVA_VERSION=\"([0-9]+) ]]; then jdk_version=${BASH_REMATCH[1]}; fi
  done <"$1/release"
}

read_jdk_version "${JAVA_HOME:-}"
JAVA_VERSION=$jdk_version
if ((JAVA_VERSION < 21)); then
  on_path=$(readlink -f "$(command -v java)" 2>/dev/null) || true
  for home in "${on_path%/bin/java}" /usr/lib/jvm/* /usr/java/* /opt/java/* /opt/*jdk* ~/.sdkman/candidates/java/* \
    ~/.jdks/* {,~}/Library/Java/JavaVirtualMachines/*/Contents/Home; do
    read_jdk_version "$home"
    if ((jdk_version > JAVA_VERSION)); then JAVA_HOME=$home JAVA_VERSION=$jdk_version; fi
  done
fi
if ((JAVA_VERSION < 21)); then
  echo "Millrace needs Java 21 or later (to build it, a JDK), and found none. Install one (25 is fastest), such as Eclipse Temurin or your" >&2
  echo "system's openjdk-25-jdk package. If you have one in an unusual place, set JAVA_HOME to it." >&2
  exit 1
fi
export JAVA_HOME
