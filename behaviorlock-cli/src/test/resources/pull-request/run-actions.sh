#!/usr/bin/env bash
# Runs the scripts of both actions for the branch "change", with the variables that their action.yml sets.
RUNNER_TEMP=$(mktemp -d "$HOME/runner.XXXXXX")
HEAD=$(git rev-parse change)
export RUNNER_TEMP HEAD PATH=$STAND_INS:$PATH ARGUMENTS='--deep --all-lockfiles' \
  BUDGET=20m GITHUB_STEP_SUMMARY=$RUNNER_TEMP/summary GH_REPO=acme/app BRANCH=acme:change GITHUB_RUN_ID=1 \
  GITHUB_SERVER_URL=https://github.invalid WORKFLOW=.github/workflows/behaviorlock-observe.yml
export TRUSTED_WORKFLOW=$WORKFLOW

# Unless the caller names a real release, the archive holds the stand-in for the command line.
if [[ -z ${ARCHIVE-} ]]; then
  tar -czf "$RUNNER_TEMP/release.tar.gz" -C "$STAND_INS" --transform 's,^,release/bin/,' behaviorlock
  export ARCHIVE=file://$RUNNER_TEMP/release.tar.gz
  export SHA256=${SHA256-$(sha256sum <"$RUNNER_TEMP/release.tar.gz" | cut -d ' ' -f 1)}
fi

export GITHUB_OUTPUT=$RUNNER_TEMP/outputs
touch "$GITHUB_STEP_SUMMARY" "$GITHUB_OUTPUT"
"$ACTIONS/review/plan.sh" >/dev/null
BASE=$(sed -n 's/^base=//p' "$GITHUB_OUTPUT")
if [[ -n $BASE ]]; then
  BASE=$BASE "$ACTIONS/review/review.sh" >"$RUNNER_TEMP/log" 2>&1
  code=$?
  echo "review $code"
  if ((code > 1)); then cat "$GITHUB_STEP_SUMMARY" "$RUNNER_TEMP/log"; fi
else
  echo "no review"
fi
[[ -s $GITHUB_STEP_SUMMARY ]] || echo "no summary"
"$ACTIONS/comment/comment.sh" >"$RUNNER_TEMP/log" 2>&1 || cat "$RUNNER_TEMP/log"
cat "$RUNNER_TEMP/sent"
