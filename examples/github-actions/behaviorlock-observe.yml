name: BehaviorLock observe
# No `paths` filter: a required check that is skipped stays pending for ever.
on: [pull_request, merge_group]
permissions:
  contents: read
jobs:
  behaviorlock-review:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: OWNER/behaviorlock/actions/review@COMMIT
        with:
          arguments: --all-lockfiles
