name: BehaviorLock review
description: >-
  Observes the dependencies that a pull request changes, and fails from the policy's threshold or when something could not be
  observed. It runs package code in a sandbox, so give its job a read-only token, no secret and no cache.

inputs:
  arguments:
    description: Options for `behaviorlock review`, separated by spaces.
    default: --all-lockfiles
  budget:
    description: The time after which the review reports what was done, and fails. Keep it below the job's time limit.
    default: 20m

runs:
  using: composite
  steps:
    - name: Fetch the history, with the base checked out
      uses: actions/checkout@v4
      with:
        ref: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
        path: behaviorlock-project
        fetch-depth: 0
        persist-credentials: false

    - name: Fetch the head's objects
      shell: bash
      working-directory: behaviorlock-project
      env:
        GH_TOKEN: ${{ github.token }}
        HEAD: ${{ github.event.pull_request.head.sha || github.event.merge_group.head_sha }}
      run: git -c credential.helper='!gh auth git-credential' fetch --no-tags origin "${HEAD:?this action runs on pull_request and merge_group}"

    - name: Allow the user namespaces that bubblewrap needs
      if: runner.environment == 'github-hosted'
      shell: bash
      run: sudo sysctl --ignore -w kernel.apparmor_restrict_unprivileged_userns=0

    - name: Review; the report is in the job's summary
      shell: bash
      working-directory: behaviorlock-project
      env:
        HEAD: ${{ github.event.pull_request.head.sha || github.event.merge_group.head_sha }}
        ARGUMENTS: ${{ inputs.arguments }}
        BUDGET: ${{ inputs.budget }}
      run: exec "$GITHUB_ACTION_PATH/review.sh"

    - name: Upload the evidence, whatever was found
      if: always()
      uses: actions/upload-artifact@v4
      with:
        name: behaviorlock-review
        path: ${{ runner.temp }}/behaviorlock-review
        retention-days: 7
