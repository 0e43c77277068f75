name: BehaviorLock comment
description: >-
  After the review's workflow: verifies its evidence, makes the report again, comments and sets the status `behaviorlock`.
  It may write, so it runs nothing of the pull request or of any package, and restores no cache.

inputs:
  arguments:
    description: The same options as the review's.
    default: --all-lockfiles
  workflow:
    description: The file of the review's workflow. Evidence from any other, or from a changed one, is not used.
    default: .github/workflows/behaviorlock-observe.yml
  archive:
    description: The address of a release's archive. Without one, BehaviorLock is built from this action's source.
    default: ''
  sha256:
    description: That archive's checksum.
    default: ''

runs:
  using: composite
  steps:
    - name: Fetch the history, with the default branch checked out
      if: github.event.workflow_run.event == 'pull_request'
      uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
      with:
        path: behaviorlock-project
        fetch-depth: 0
        persist-credentials: false

    # Without evidence every changed package fails, and the status says so.
    - name: Download the evidence
      if: github.event.workflow_run.event == 'pull_request'
      continue-on-error: true
      uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
      with:
        # Unlike a name, a pattern may match nothing, as when there was nothing to review.
        pattern: behaviorlock-review
        path: ${{ runner.temp }}/behaviorlock-review
        run-id: ${{ github.event.workflow_run.id }}
        github-token: ${{ github.token }}

    - name: Verify, comment and set the status
      if: github.event.workflow_run.event == 'pull_request'
      shell: bash
      working-directory: behaviorlock-project
      env:
        GH_TOKEN: ${{ github.token }}
        GH_REPO: ${{ github.repository }}
        HEAD: ${{ github.event.workflow_run.head_sha }}
        BRANCH: ${{ github.event.workflow_run.head_repository.owner.login }}:${{ github.event.workflow_run.head_branch }}
        WORKFLOW: ${{ github.event.workflow_run.path }}
        TRUSTED_WORKFLOW: ${{ inputs.workflow }}
        ARGUMENTS: ${{ inputs.arguments }}
        ARCHIVE: ${{ inputs.archive }}
        SHA256: ${{ inputs.sha256 }}
      run: exec "$GITHUB_ACTION_PATH/comment.sh"
