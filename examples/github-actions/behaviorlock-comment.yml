# Verifies the evidence of "BehaviorLock observe", renders the report from it, and comments.
# It may write, so it runs nothing of the pull request or of any package, and restores no cache.
name: BehaviorLock comment

on:
  workflow_run:
    workflows: [BehaviorLock observe]
    types: [completed]

permissions:
  actions: read
  contents: read
  pull-requests: write
  statuses: write

concurrency:
  group: behaviorlock-comment-${{ github.event.workflow_run.head_repository.full_name }}-${{ github.event.workflow_run.head_branch }}

jobs:
  comment:
    if: github.event.workflow_run.event == 'pull_request' && github.event.workflow_run.conclusion != 'cancelled'
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    env:
      GH_REPO: ${{ github.repository }}
      HEAD: ${{ github.event.workflow_run.head_sha }}
    steps:
      # The number and the base come from GitHub, never from the artifact.
      - name: Find the pull request, and refuse a stale head
        id: pull
        env:
          GH_TOKEN: ${{ github.token }}
          BRANCH: ${{ github.event.workflow_run.head_repository.owner.login }}:${{ github.event.workflow_run.head_branch }}
        run: |
          pulls=$(gh api -X GET "repos/$GH_REPO/pulls" -f state=open -f head="$BRANCH" \
            --jq 'map(select(.head.sha == env.HEAD))')
          if [ "$(jq length <<<"$pulls")" != 1 ]; then
            echo "$HEAD is not the head of exactly one open pull request, so nothing is reported for it."
            exit 1
          fi
          jq -r '.[0] | "number=\(.number)\nbase=\(.base.sha)"' <<<"$pulls" >>"$GITHUB_OUTPUT"

      - name: Fetch the history, with the default branch checked out
        uses: actions/checkout@v4
        with:
          path: project
          fetch-depth: 0
          persist-credentials: false

      - name: Fetch the head's objects, and refuse evidence from a workflow that it changed
        id: history
        working-directory: project
        env:
          GH_TOKEN: ${{ github.token }}
          TARGET: ${{ steps.pull.outputs.base }}
          WORKFLOW: ${{ github.event.workflow_run.path }}
        run: |
          git -c credential.helper='!gh auth git-credential' fetch --no-tags origin "$HEAD" "$TARGET"
          base=$(git merge-base "$TARGET" "$HEAD")
          if [ "$WORKFLOW" != .github/workflows/behaviorlock-observe.yml ] ||
            ! git diff --quiet "$base" "$HEAD" -- .github/workflows; then
            echo "The pull request changes a workflow, so it could have written the evidence itself."
            exit 1
          fi
          echo "base=$base" >>"$GITHUB_OUTPUT"

      - name: Fetch BehaviorLock
        uses: actions/checkout@v4
        with:
          repository: ${{ vars.BEHAVIORLOCK_REPOSITORY }}
          ref: ${{ vars.BEHAVIORLOCK_COMMIT }}
          path: behaviorlock
          persist-credentials: false

      - name: Download the evidence
        uses: actions/download-artifact@v4
        with:
          name: behaviorlock-review
          path: ${{ runner.temp }}/review
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}

      - name: Verify the evidence and render the report
        id: report
        working-directory: project
        env:
          BASE: ${{ steps.history.outputs.base }}
        run: |
          code=0
          ../behaviorlock/scripts/behaviorlock review --base "$BASE" --head "$HEAD" --from "$RUNNER_TEMP/review" \
            --format markdown --output "$RUNNER_TEMP/report.md" || code=$?
          echo "code=$code" >>"$GITHUB_OUTPUT"
          test -s "$RUNNER_TEMP/report.md"

      - name: Comment, unless the head has moved meanwhile
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ steps.pull.outputs.number }}
          MARK: <!-- behaviorlock-review -->
        run: |
          test "$(gh api "repos/$GH_REPO/pulls/$NUMBER" --jq .head.sha)" = "$HEAD"
          { echo "$MARK"; cat "$RUNNER_TEMP/report.md"; } >"$RUNNER_TEMP/comment.md"
          earlier=$(gh api --paginate "repos/$GH_REPO/issues/$NUMBER/comments" \
            --jq '.[] | select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARK))) | .id' | tail -n 1)
          if [ -n "$earlier" ]; then
            gh api --silent -X PATCH "repos/$GH_REPO/issues/comments/$earlier" -F "body=@$RUNNER_TEMP/comment.md"
          else
            gh api --silent "repos/$GH_REPO/issues/$NUMBER/comments" -F "body=@$RUNNER_TEMP/comment.md"
          fi

      - name: Set the commit's status
        if: ${{ !cancelled() && steps.pull.outcome == 'success' }}
        env:
          GH_TOKEN: ${{ github.token }}
          CODE: ${{ steps.report.outputs.code }}
        run: |
          case $CODE in
            0) state=success text="Nothing reached the threshold" ;;
            1) state=failure text="A dependency began to behave differently" ;;
            *) state=error text="The review is incomplete or could not be verified" ;;
          esac
          gh api --silent "repos/$GH_REPO/statuses/$HEAD" -f context=behaviorlock -f state="$state" -f description="$text" \
            -f target_url="$GITHUB_SERVER_URL/$GH_REPO/actions/runs/$GITHUB_RUN_ID"
