#!/bin/bash
# Writes the lockfiles beside this script again, each with the real package manager and with scripts disabled.
# Usage: regenerate.sh [NAME...]    Needs Linux on x64, node, npm, git and python3. TOOLS keeps the package managers.
# npm-12 needs Node 24, and pnpm-6 needs Node 18.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
tools=${TOOLS:-$work/tools}
registry=$(npm config get registry)
registry=${registry%/}

# Prints the directory of a package that is installed without its scripts.
tool() {
  local prefix="$tools/${1//\//_}"
  [ -d "$prefix" ] || npm install --silent --ignore-scripts --omit=optional --prefix "$prefix" "$1" >&2
  echo "$prefix/node_modules/${1%@*}"
}

for name in from-git from-url from-tarball; do
  mkdir -p "$work/$name/package"
  echo "{\"name\": \"$name\", \"version\": \"1.0.0\"}" >"$work/$name/package/package.json"
  tar -C "$work/$name" --mtime=2024-01-01 --owner=0 --group=0 -czf "$work/$name.tgz" package
done
export GIT_AUTHOR_DATE=2024-01-01T00:00:00Z GIT_COMMITTER_DATE=2024-01-01T00:00:00Z
(cd "$work/from-git/package" && git init -q -b main && git add . &&
  git -c user.name=fixture -c user.email=fixture@git.invalid commit -qm fixture && git tag v1)
git clone -q --bare "$work/from-git/package" "$work/from-git.git"
printf '[url "file://%s/"]\n\tinsteadOf = https://git.invalid/\n' "$work" >"$work/gitconfig"
export GIT_CONFIG_GLOBAL="$work/gitconfig"
python3 -m http.server --bind 127.0.0.1 --directory "$work" 47311 >/dev/null 2>&1 &
server=$!
trap 'kill "$server"; rm -rf "$work"' EXIT

npm_lock() {
  node "$(tool "npm@$1")/bin/npm-cli.js" install --package-lock-only --ignore-scripts --no-audit "${@:2}"
}

pnpm_workspace() {
  printf 'packages:\n  - packages/*\nlinkWorkspacePackages: true\n' >pnpm-workspace.yaml
  printf 'patchedDependencies:\n  debug@2.6.9: debug.patch\n' >>pnpm-workspace.yaml
  npm pkg set 'pnpm.patchedDependencies[debug@2.6.9]=debug.patch'
  echo link-workspace-packages=true >.npmrc
}

berry() {
  touch yarn.lock
  npm pkg set 'dependencies.debug=patch:debug@npm%3A2.6.9#./debug.patch'
  YARN_NPM_REGISTRY_SERVER=$registry YARN_ENABLE_SCRIPTS=false YARN_ENABLE_TELEMETRY=false \
    YARN_ENABLE_IMMUTABLE_INSTALLS=false YARN_UNSAFE_HTTP_WHITELIST=127.0.0.1 YARN_GLOBAL_FOLDER="$work/berry" \
    node "$(tool "@yarnpkg/cli-dist@$1")/bin/yarn.js" install --mode=update-lockfile
}

# Some package managers run another one inside a git dependency, or do not pass git's configuration on.
without_git() {
  npm pkg delete dependencies.from-git
}

write() {
  case $1 in
    npm-6) without_git && npm_lock 6.14.18 ;;
    npm-8) npm_lock 8.19.4 --omit-lockfile-registry-resolved=false ;;
    npm-11) npm_lock 11.19.1 --omit-lockfile-registry-resolved=false ;;
    npm-11-v1) npm_lock 11.19.1 --omit-lockfile-registry-resolved=false --lockfile-version=1 ;;
    npm-11-shrinkwrap) npm_lock 11.19.1 --omit-lockfile-registry-resolved=true && npm shrinkwrap ;;
    npm-12)
      npm pkg set 'patchedDependencies[debug@2.6.9]=debug.patch'
      npm_lock 12.2.3 --omit-lockfile-registry-resolved=false --allow-git=all --allow-remote=all
      ;;
    pnpm-6) pnpm_workspace && node "$(tool pnpm@6.35.1)/bin/pnpm.cjs" install --lockfile-only --ignore-scripts ;;
    pnpm-7) pnpm_workspace && node "$(tool pnpm@7.33.7)/bin/pnpm.cjs" install --lockfile-only --ignore-scripts ;;
    pnpm-8) pnpm_workspace && node "$(tool pnpm@8.15.9)/bin/pnpm.cjs" install --lockfile-only --ignore-scripts ;;
    pnpm-9) pnpm_workspace && node "$(tool pnpm@9.15.9)/bin/pnpm.cjs" install --lockfile-only --ignore-scripts ;;
    pnpm-12)
      # Pinning the package manager makes pnpm write a second document.
      pnpm_workspace && npm pkg set devEngines.packageManager.name=pnpm devEngines.packageManager.version=12.30.1
      "$(cd / && tool @pnpm/exe.linux-x64@12.30.1)/pnpm" install --lockfile-only --ignore-scripts
      ;;
    yarn-1) node "$(tool yarn@1.22.22)/bin/yarn.js" install --ignore-scripts --registry "$registry" ;;
    yarn-3) without_git && berry 3.8.7 ;;
    yarn-4) without_git && berry 4.18.1 ;;
    bun)
      without_git && npm pkg set 'patchedDependencies[debug@2.6.9]=debug.patch'
      "$(tool @oven/bun-linux-x64@1.5.0)/bin/bun" install --lockfile-only --ignore-scripts
      ;;
  esac
}

[ $# -gt 0 ] || set -- npm-6 npm-8 npm-11 npm-11-v1 npm-11-shrinkwrap npm-12 pnpm-6 pnpm-7 pnpm-8 pnpm-9 pnpm-12 yarn-1 yarn-3 yarn-4 bun
for name in "$@"; do
  cp -r "$here/project" "$work/$name"
  cp "$work/from-tarball.tgz" "$work/$name/vendor/"
  (cd "$work/$name" && write "$name")
  mkdir -p "$here/$name"
  for file in package-lock.json npm-shrinkwrap.json pnpm-lock.yaml yarn.lock bun.lock; do
    if [ -f "$work/$name/$file" ]; then
      sed -E 's#https://registry\.[a-z.]+/#https://registry.invalid/#; '"s#$registry/#https://registry.invalid/#" \
        "$work/$name/$file" >"$here/$name/$file"
    fi
  done
done
