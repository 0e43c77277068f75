#!/usr/bin/env bash
# Reviews $HEAD against $BASE. The exit code is the review's.
set -euo pipefail
# shellcheck source=actions/common.sh
. "$(dirname "$0")/../common.sh"
get_behaviorlock
# When this fails the review still starts: another backend may work, and if none does it says why.
ensure_programs "${sandbox_programs[@]}" || true

# With exec, the signal that cancels the job reaches the review, which then writes what it has.
exec "$behaviorlock" review --base "$BASE" --head "$HEAD" "${options[@]}" --budget "$BUDGET" \
  --keep "$RUNNER_TEMP/behaviorlock-review" --format markdown --output "$GITHUB_STEP_SUMMARY"
