# Runs each job in a merge request's pipeline and on the default branch, and never twice for one push.
workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
include:
  - local: .gitlab/behaviorlock.yml
