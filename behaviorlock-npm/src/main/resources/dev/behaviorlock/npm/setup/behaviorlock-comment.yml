name: BehaviorLock comment
on:
  workflow_run:
    workflows: [BehaviorLock observe]
    types: [completed]
permissions: { actions: read, contents: read, pull-requests: write, statuses: write }
jobs:
  comment:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: OWNER/behaviorlock/actions/comment@COMMIT
        with:
          arguments: --all-lockfiles
          archive: ''
          sha256: ''
