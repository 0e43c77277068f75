# Runs the install scripts of changed dependencies in a sandbox, and uploads the evidence.
# It has no secret and a read-only token, and it neither restores nor saves a cache.
name: BehaviorLock observe

on:
  pull_request:
    paths:
      - package-lock.json
      - npm-shrinkwrap.json
      - pnpm-lock.yaml
      - yarn.lock
      - bun.lock
      - bun.lockb

permissions:
  contents: read

concurrency:
  group: behaviorlock-observe-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  observe:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - name: Fetch the history, with the base checked out
        uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: project
          fetch-depth: 0
          persist-credentials: false

      - name: Fetch the head's objects
        working-directory: project
        env:
          GH_TOKEN: ${{ github.token }}
          HEAD: ${{ github.event.pull_request.head.sha }}
        run: git -c credential.helper='!gh auth git-credential' fetch --no-tags origin "$HEAD"

      - name: Fetch BehaviorLock
        uses: actions/checkout@v4
        with:
          repository: ${{ vars.BEHAVIORLOCK_REPOSITORY }}
          ref: ${{ vars.BEHAVIORLOCK_COMMIT }}
          path: behaviorlock
          persist-credentials: false

      - name: Allow the user namespaces that bubblewrap needs
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0

      - name: Observe
        working-directory: project
        env:
          HEAD: ${{ github.event.pull_request.head.sha }}
        run: |
          base=$(git merge-base HEAD "$HEAD")
          ../behaviorlock/scripts/behaviorlock review --base "$base" --head "$HEAD" --keep "$RUNNER_TEMP/review"

      - name: Upload the evidence, whatever was found
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: behaviorlock-review
          path: ${{ runner.temp }}/review
          retention-days: 7
