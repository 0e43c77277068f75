#!/usr/bin/env bash
# Runs the scripts of both actions for the branch "change", with the variables that their action.yml sets.
RUNNER_TEMP=$(mktemp -d "$HOME/runner.XXXXXX")
HEAD=$(git rev-parse change)
export RUNNER_TEMP HEAD PATH=$STAND_INS:$PATH BEHAVIORLOCK=$STAND_INS/behaviorlock ARGUMENTS='--deep --all-lockfiles' \
  BUDGET=20m GITHUB_STEP_SUMMARY=$RUNNER_TEMP/summary GH_REPO=acme/app BRANCH=acme:change GITHUB_RUN_ID=1 \
  GITHUB_SERVER_URL=https://github.invalid WORKFLOW=.github/workflows/behaviorlock-observe.yml
export TRUSTED_WORKFLOW=$WORKFLOW

touch "$GITHUB_STEP_SUMMARY"
"$ACTIONS/review/review.sh" >"$RUNNER_TEMP/log" 2>&1
code=$?
echo "review $code"
if ((code > 1)); then cat "$GITHUB_STEP_SUMMARY" "$RUNNER_TEMP/log"; fi
[[ -s $GITHUB_STEP_SUMMARY ]] || echo "no summary"
"$ACTIONS/comment/comment.sh" >"$RUNNER_TEMP/log" 2>&1 || cat "$RUNNER_TEMP/log"
cat "$RUNNER_TEMP/sent"
