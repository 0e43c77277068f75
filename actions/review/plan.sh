#!/usr/bin/env bash
# Gives the merge base of $HEAD and the commit that is checked out as the output `base`, unless there is nothing to review.
set -euo pipefail
# shellcheck source=actions/common.sh
. "$(dirname "$0")/../common.sh"
base=$(git merge-base HEAD "$HEAD")

if changes_nothing_reviewed "$base" "$HEAD"; then
  echo "$nothing_to_review" | tee -a "$GITHUB_STEP_SUMMARY"
else
  echo "base=$base" >>"$GITHUB_OUTPUT"
fi
