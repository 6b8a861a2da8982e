# How Millrace's JVM is started. docs/performance.md has the reasons. Sourced once JAVA_HOME and JAVA_VERSION are set,
# and "program" names the folder of millrace.jar.

# JDK 25 can cache loaded classes ahead of time. A cache fits only the jars and the JDK that made it.
cache=$program/start-up${JAVA_HOME//\//-}.aot
options=(--enable-native-access=ALL-UNNAMED -XX:-UsePerfData -XX:MetaspaceSize=96m)
if ((JAVA_VERSION >= 25)); then options+=(-XX:+UseCompactObjectHeaders -Djdk.reflect.useNativeAccessorOnly=true); fi

make_cache() {
  echo "Preparing the JVM's start-up cache ..." >&2
  rm -f "$cache"
  # Millrace runs without it, only slower; so a failure is left in the log. The rehearsal's profiles are left out,
  # because compiling for them costs other flows more than it gains.
  if "$JAVA_HOME/bin/java" "${options[@]}" -XX:+UseParallelGC -XX:AOTCacheOutput="$cache.new" \
    -XX:+UnlockDiagnosticVMOptions -XX:-AOTRecordTraining \
    -jar "$program/millrace.jar" rehearse </dev/null >"$cache.out" 2>&1; then
    mv "$cache.new" "$cache"
  fi
  mv "$cache.out" "$cache.log"
  touch "$cache.log"
}

launch() {
  local huge_pages=/sys/kernel/mm/transparent_hugepage/enabled collector user_options
  local compiler=(
    -XX:InlineSmallCode=700 -XX:FreqInlineSize=150 -XX:MaxInlineLevel=6
  )
  if [[ -f $cache ]]; then options+=(-XX:AOTCache="$cache" '-Xlog:aot*=off'); fi
  case ${1:-} in
  serve)
    options+=("${compiler[@]}")
    collector=(-XX:+UseParallelGC -Xms64m)
    ;;
  run | demo | eval)
    options+=("${compiler[@]}")
    if [[ -r $huge_pages && $(<"$huge_pages") != *'[never]'* ]]; then options+=(-XX:+UseTransparentHugePages); fi
    collector=(-XX:+UseParallelGC -XX:-UseAdaptiveSizePolicy -XX:InitialRAMPercentage=5 -XX:MaxTenuringThreshold=1)
    ;;
  *)
    options+=(-XX:TieredStopAtLevel=1)
    collector=(-XX:+UseSerialGC)
    ;;
  esac
  [[ ${JAVA_OPTS:-} =~ -XX:\+Use[A-Za-z0-9]*GC ]] || options+=("${collector[@]}")
  read -ra user_options <<<"${JAVA_OPTS:-}"
  exec "$JAVA_HOME/bin/java" "${options[@]}" ${user_options[@]+"${user_options[@]}"} -jar "$program/millrace.jar" "$@"
}
