#!/usr/bin/env bash
# keep.sh LAUNCHER NAME: has that Millrace write a small data folder, and keeps it as NAME.zip for KeptFoldersTest.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
launcher=$(readlink -f "$1")
work=$(mktemp -d)
cd "$work"
mkdir in

"$launcher" serve --port 0 --data data --no-link &
server=$!
trap 'kill -9 $server 2>/dev/null || true; rm -r "$work"' EXIT
until [[ -f data/server.json ]]; do sleep 1; done
field() { sed -nE "s/.*\"$1\" *: *\"([^\"]*)\".*/\1/p" data/server.json; }
api() { curl -sS --fail-with-body -H "Authorization: Bearer $(field token)" "$(field url)/api/$1" "${@:2}"; }

"$launcher" apply "$here/flow.yaml" --force --data data
api flow/edits -d '{"revision": -1, "edits": [{"type": "setContext", "name": "Kept", "parameters": {"key": {"value": "only for tests"}}}]}'
api users -d '{"name": "ops", "role": "operator", "password": "only for tests"}'
"$launcher" token kept --role viewer --data data >token

# The second line is too long for a page, and so gets a segment.
printf 'first\n%0300000d\nZoë\n' 7 >next && mv next in/lines.txt
while [[ -f in/lines.txt ]]; do sleep 1; done
api 'provenance/events?limit=1'
kill $server && wait $server
jar --create --no-manifest --file "$here/$2.zip" data token
