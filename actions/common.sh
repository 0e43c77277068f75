# shellcheck shell=bash
# What both actions need. Their inputs arrive as $ARGUMENTS, $ARCHIVE and $SHA256.

checkout=$(CDPATH='' cd -P "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/lib/packages.sh
. "$checkout/scripts/lib/packages.sh"
read -r -d '' -a options <<<"$ARGUMENTS" || true

# Every file whose change can start a review of all lockfiles. PullRequestGateTest holds this to ProjectTree.
reviewed_files=(npm-shrinkwrap.json package-lock.json pnpm-lock.yaml yarn.lock bun.lock bun.lockb package.json package.yaml
  pnpm-workspace.yaml .yarnrc .yarnrc.yml bunfig.toml .npmrc behaviorlock.policy.json behaviorlock.lock '*.patch' '*.diff')
# shellcheck disable=SC2034
nothing_to_review='BehaviorLock: no lockfile, manifest, patch or setting of a package manager changed.'

# Takes two commits. Without --all-lockfiles the options can name any file, so there is always something to review.
changes_nothing_reviewed() {
  [[ " ${options[*]} " == *' --all-lockfiles '* ]] &&
    git diff-tree -r --quiet "$1" "$2" -- "${reviewed_files[@]/#/:(top,glob)**/}"
}

# Sets $behaviorlock to the released archive's command or, where none is named, to the one that builds from source.
# shellcheck disable=SC2034
get_behaviorlock() {
  behaviorlock=$checkout/scripts/behaviorlock
  [[ -n $ARCHIVE$SHA256 ]] || return 0
  local directory
  directory=$(mktemp -d "$RUNNER_TEMP/behaviorlock.XXXXXX")
  if ! curl --fail --silent --show-error --location --retry 3 --output "$directory/archive" --url "$ARCHIVE" ||
    ! sha256sum --check --strict --quiet <<<"$SHA256  $directory/archive"; then
    say "no archive with the checksum '$SHA256' is at '$ARCHIVE'. Correct both inputs, or empty them to build from source."
    exit 2
  fi
  tar -xzf "$directory/archive" -C "$directory" --strip-components=1 --no-same-owner
  behaviorlock=$directory/bin/behaviorlock
  [[ -d $directory/runtime || -n ${JAVA_HOME-} ]] || ensure_programs java:default-jre-headless || exit 2
  # One or two commands do not repay an archive of classes.
  export BEHAVIORLOCK_CLASS_ARCHIVE=off
}
