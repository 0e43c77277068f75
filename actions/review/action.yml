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
  node-version:
    description: The Node that runs the packages, such as 22. By default it is the runner's.
    default: ''
  archive:
    description: The address of a release's archive. Without one, BehaviorLock is built from this action's source.
    default: ''
  sha256:
    description: That archive's checksum.
    default: ''

runs:
  using: composite
  steps:
    - name: Fetch the history, with the base checked out
      uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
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

    - name: See whether there is anything to review
      id: plan
      shell: bash
      working-directory: behaviorlock-project
      env:
        HEAD: ${{ github.event.pull_request.head.sha || github.event.merge_group.head_sha }}
        ARGUMENTS: ${{ inputs.arguments }}
      run: exec "$GITHUB_ACTION_PATH/plan.sh"

    - name: Install the chosen Node
      if: steps.plan.outputs.base && inputs.node-version
      uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
      with:
        node-version: ${{ inputs.node-version }}
        package-manager-cache: false

    - name: Allow the user namespaces that bubblewrap needs
      if: steps.plan.outputs.base && runner.environment == 'github-hosted'
      shell: bash
      run: sudo sysctl --ignore -w kernel.apparmor_restrict_unprivileged_userns=0

    - name: Review; the report is in the job's summary
      if: steps.plan.outputs.base
      shell: bash
      working-directory: behaviorlock-project
      env:
        HEAD: ${{ github.event.pull_request.head.sha || github.event.merge_group.head_sha }}
        ARGUMENTS: ${{ inputs.arguments }}
        BASE: ${{ steps.plan.outputs.base }}
        BUDGET: ${{ inputs.budget }}
        ARCHIVE: ${{ inputs.archive }}
        SHA256: ${{ inputs.sha256 }}
      run: exec "$GITHUB_ACTION_PATH/review.sh"

    - name: Upload the evidence, whatever was found
      if: always() && steps.plan.outputs.base
      uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
      with:
        name: behaviorlock-review
        path: ${{ runner.temp }}/behaviorlock-review
        retention-days: 7
