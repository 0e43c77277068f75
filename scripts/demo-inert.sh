#!/usr/bin/env bash
# Replays two stored traces of a harmless test program, validates them and shows the difference.
# It starts no sandbox and downloads no package.
set -euo pipefail
root=$(CDPATH='' cd -P "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

for side in old:1.0.0 new:1.1.0; do
  "$root/scripts/behaviorlock" profile --package "demo@${side#*:}" --trace "$root/benchmark/demo/${side%:*}.strace" \
    --home /home/dev --work /home/dev/project --output "${side%:*}.profile.json"
  "$root/scripts/behaviorlock" validate --profile "${side%:*}.profile.json"
  echo
done
"$root/scripts/behaviorlock" compare --baseline old.profile.json --candidate new.profile.json \
  --allow-external --format text --fail-on none
