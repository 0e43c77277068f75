#!/usr/bin/env bash
# Reviews $HEAD against its merge base with the commit that is checked out. The exit code is the review's.
set -euo pipefail
behaviorlock=${BEHAVIORLOCK:-$(dirname "$0")/../../scripts/behaviorlock}
read -r -d '' -a options <<<"$ARGUMENTS" || true
base=$(git merge-base HEAD "$HEAD")

# With exec, the signal that cancels the job reaches the review, which then writes what it has.
exec "$behaviorlock" review --base "$base" --head "$HEAD" "${options[@]}" --budget "$BUDGET" \
  --keep "$RUNNER_TEMP/behaviorlock-review" --format markdown --output "$GITHUB_STEP_SUMMARY"
