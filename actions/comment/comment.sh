#!/usr/bin/env bash
# Makes the report of $HEAD again from the downloaded evidence, comments on its pull request and sets its status.
set -euo pipefail
# shellcheck source=actions/common.sh
. "$(dirname "$0")/../common.sh"
evidence=$RUNNER_TEMP/behaviorlock-review
mark='<!-- behaviorlock-review -->'

# The number and the base come from GitHub, never from the evidence.
pulls=$(gh api -X GET "repos/$GH_REPO/pulls" -f state=open -f head="$BRANCH" | jq 'map(select(.head.sha == env.HEAD))')
if [[ $(jq length <<<"$pulls") == 0 ]]; then
  echo "$HEAD is no longer the head of an open pull request, so nothing is reported for it."
  exit 0
fi

# However this script ends from here on, the commit gets a status: a required one must never stay pending.
state=error text="The review is incomplete or could not be verified"
set_status() {
  gh api --silent "repos/$GH_REPO/statuses/$HEAD" -f context=behaviorlock -f state="$state" -f description="$text" \
    -f target_url="$GITHUB_SERVER_URL/$GH_REPO/actions/runs/$GITHUB_RUN_ID"
}
trap set_status EXIT

if [[ $(jq length <<<"$pulls") != 1 ]]; then
  text="This commit is the head of several pull requests, and a status cannot tell them apart"
  exit 1
fi
number=$(jq -r '.[0].number' <<<"$pulls")
target=$(jq -r '.[0].base.sha' <<<"$pulls")
git -c credential.helper='!gh auth git-credential' fetch --no-tags origin "$HEAD" "$target"
base=$(git merge-base "$target" "$HEAD")

if [[ $WORKFLOW != "$TRUSTED_WORKFLOW" ]] || ! git diff --quiet "$base" "$HEAD" -- "$TRUSTED_WORKFLOW"; then
  # It could have written the evidence itself. A pull request that touches no lockfile needs none.
  evidence=$(mktemp -d "$RUNNER_TEMP/no-evidence.XXXXXX")
  text="The review's workflow was changed. Change dependencies in another pull request"
fi

report() {
  GH_TOKEN='' "$behaviorlock" review --base "$base" --head "$HEAD" "${options[@]}" --from "$evidence" \
    --format "$1" --output "$RUNNER_TEMP/report.$1"
}
code=0
if changes_nothing_reviewed "$base" "$HEAD"; then
  echo "$nothing_to_review" >"$RUNNER_TEMP/report.markdown"
  echo '{}' >"$RUNNER_TEMP/report.json"
else
  get_behaviorlock
  report markdown || code=$?
  report json || true
fi
[[ -s $RUNNER_TEMP/report.markdown && -s $RUNNER_TEMP/report.json ]]
case $code in
0) state=success text="Nothing reached the threshold" ;;
1) state=failure text="A dependency began to behave differently" ;;
esac

[[ $(gh api "repos/$GH_REPO/pulls/$number" | jq -r .head.sha) == "$HEAD" ]] || exit 0
{ echo "$mark"; cat "$RUNNER_TEMP/report.markdown"; } >"$RUNNER_TEMP/comment.md"
earlier=$(gh api --paginate "repos/$GH_REPO/issues/$number/comments" |
  jq --arg mark "$mark" '.[] | select(.user.login == "github-actions[bot]" and (.body | startswith($mark))) | .id' | tail -n 1)
if [[ -n $earlier ]]; then
  gh api --silent -X PATCH "repos/$GH_REPO/issues/comments/$earlier" -F "body=@$RUNNER_TEMP/comment.md"
elif ((code != 0)) || jq -e '(.packages | length) > 0 or (.notes | length) > 1' "$RUNNER_TEMP/report.json" >/dev/null; then
  # Most pull requests change no dependency. Their one note says which lockfiles were read, and they get no comment.
  gh api --silent "repos/$GH_REPO/issues/$number/comments" -F "body=@$RUNNER_TEMP/comment.md"
fi
