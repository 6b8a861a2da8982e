#!/usr/bin/env bash
# What Maven runs for this module: bundle, lint, test or browser. Also: bench, and node, which checks for Node.js.
set -euo pipefail
cd "$(dirname "$0")"

require_node() {
  local found
  found=$(node --version 2>/dev/null) || found=none
  [[ $found =~ ^v([0-9]+)\.([0-9]+) ]] && ((BASH_REMATCH[1] * 1000 + BASH_REMATCH[2] >= 20019)) && return
  echo "Building the canvas needs Node.js 20.19 or later, with npm, on the PATH (found: $found)." >&2
  exit 1
}

# is_stale STAMP INPUT...: folders count too, since deleting a file changes only its folder.
is_stale() {
  [[ ! -f $1 || -n $(find "${@:2}" -newer "$1" -print -quit) ]]
}

run() {
  require_node
  if is_stale node_modules/.package-lock.json package-lock.json; then npm ci --loglevel=error; fi
  npm run --silent "$@"
}

case $1 in
node) require_node ;;
bundle)
  if is_stale target/classes/dev/millrace/ui/index.html src index.html vite.config.ts package-lock.json; then
    run build -- --logLevel warn
  fi
  ;;
browser | bench)
  CHROMIUM=${CHROMIUM:-$(command -v chromium chromium-browser google-chrome | head -1 || true)}
  if [[ -z $CHROMIUM ]]; then
    echo "SKIPPED the browser tests: there is no Chromium on the PATH. Install it, or set CHROMIUM to its program."
    exit
  fi
  export CHROMIUM
  source ../.mvn/find-jdk.sh
  run "$1" -- "${@:2}"
  ;;
*) run "$1" ;;
esac
