name: BehaviorLock observe
# No `paths` filter and no `if`: a required check then stays pending for ever, or passes without a review.
on:
  pull_request:
    # `edited` is the only event for a change of the base branch.
    types: [opened, synchronize, reopened, edited]
  merge_group:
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
          # A release's archive and its checksum. Without them the action builds from source.
          archive: ''
          sha256: ''
