.behaviorlock:
  # A default before_script could install the packages that are under review, and a cache could hold forged observations.
  inherit: { default: [tags] }
  needs: []
  image: node:22-bookworm

behaviorlock-review:
  extends: .behaviorlock
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  timeout: 30m
  variables:
    GIT_DEPTH: '0'
  script:
    - |
      # A release's archive and its checksum.
      archive=''
      sha256=''
      tool=$(mktemp -d)
      curl --fail --silent --show-error --location --retry 3 --output "$tool/archive" "${archive:?name a release of BehaviorLock}"
      echo "$sha256  $tool/archive" | sha256sum --check --strict
      tar -xzf "$tool/archive" -C "$tool" --strip-components=1 --no-same-owner
      if ! { command -v bwrap && command -v strace && command -v java; } >/dev/null; then
        apt-get -qq update
        apt-get -qq install --no-install-recommends bubblewrap strace default-jre-headless >/dev/null
      fi
    - |
      # The base is the merge base. A merged results pipeline checks out a merge, so the head has a variable of its own.
      review() {
        "$tool/bin/behaviorlock" review --all-lockfiles --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA" \
          --head "${CI_MERGE_REQUEST_SOURCE_BRANCH_SHA:-$CI_COMMIT_SHA}" "$@"
      }
      rm -rf behaviorlock-report && mkdir behaviorlock-report
      code=0
      review --budget 20m --keep behaviorlock-report/evidence || code=$?
      review --quiet --from behaviorlock-report/evidence --format gitlab --output behaviorlock-report/code-quality.json || true
      review --quiet --from behaviorlock-report/evidence --format html --output behaviorlock-report/report.html || true
      rm -rf "$tool"
      exit "$code"
  artifacts:
    when: always
    expire_in: 1 week
    expose_as: BehaviorLock report
    paths: [behaviorlock-report/]
    reports: { codequality: behaviorlock-report/code-quality.json }

# GitLab shows a merge request's Code Quality report only if the target branch has one to compare it with.
behaviorlock-baseline:
  extends: .behaviorlock
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    GIT_STRATEGY: none
  script:
    - echo '[]' >behaviorlock-baseline.json
  artifacts:
    reports: { codequality: behaviorlock-baseline.json }
