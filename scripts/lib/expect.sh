# shellcheck shell=bash
# For tests of the packages: enters a new directory, $scratch, and counts the checks that pass.

scratch=$(mktemp -d)
trap 'rm -rf --one-file-system "$scratch"' EXIT
chmod 755 "$scratch"
cd "$scratch" || exit
export XDG_CACHE_HOME=$scratch/cache
passed=0

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

pass() {
  echo "ok: $*"
  passed=$((passed + 1))
}

# Takes a description, an exit code, a text that the output must hold, and a command that must be silent on stderr.
expect() {
  local what=$1 code=$2 text=$3 status=0
  shift 3
  "$@" >"$scratch/out" 2>"$scratch/err" || status=$?
  if ((status != code)) || ! grep -qF -- "$text" "$scratch/out" || [[ -s $scratch/err ]]; then
    fail "$what: exit $status: $(cat "$scratch/err" "$scratch/out")"
  fi
  pass "$what"
}
