#!/bin/bash
# Resolves package.json at two dates with npm, and has the other package managers import those same versions.
# Usage: lockfiles.sh DIR    Leaves DIR/{base,head}/{npm,pnpm,yarn,berry,bun}. No install script runs.
set -euo pipefail
declare -A dates=([base]=2024-10-25 [head]=2024-11-12)
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1"
out=$(cd "$1" && pwd)
registry=$(npm config get registry)

tool() {
  local prefix="$out/tools/${1//\//_}"
  [ -d "$prefix" ] || npm install --silent --ignore-scripts --omit=optional --prefix "$prefix" "$1" >&2
  echo "$prefix/node_modules/${1%@*}"
}

# Enters a new project that starts from another package manager's lockfile.
from() {
  mkdir -p "$out/$side/$1"
  cd "$out/$side/$1"
  cp "$here/package.json" .
  [ $# -eq 1 ] || cp "../$2" .
}

for side in base head; do
  rm -rf "${out:?}/$side"
  from npm
  npm install --package-lock-only --ignore-scripts --omit-lockfile-registry-resolved=false --before "${dates[$side]}"

  from pnpm npm/package-lock.json
  node "$(tool pnpm@9.15.9)/bin/pnpm.cjs" import
  rm -f package-lock.json

  from bun npm/package-lock.json
  "$(tool @oven/bun-linux-x64@1.5.0)/bin/bun" install --lockfile-only --ignore-scripts
  rm package-lock.json

  # npm fills in a yarn.lock that it finds, and Yarn then writes it again in its own way.
  from yarn npm/package-lock.json
  echo '# yarn lockfile v1' >yarn.lock
  npm install --package-lock-only --ignore-scripts --omit-lockfile-registry-resolved=false --before "${dates[$side]}"
  rm package-lock.json
  node "$(tool yarn@1.22.22)/bin/yarn.js" install --ignore-scripts --ignore-engines --registry "$registry"
  rm -rf node_modules

  from berry yarn/yarn.lock
  YARN_NPM_REGISTRY_SERVER=${registry%/} YARN_ENABLE_SCRIPTS=false YARN_ENABLE_TELEMETRY=false \
    YARN_ENABLE_IMMUTABLE_INSTALLS=false YARN_GLOBAL_FOLDER="$out/tools/berry" \
    node "$(tool @yarnpkg/cli-dist@4.18.1)/bin/yarn.js" install --mode=update-lockfile
done
