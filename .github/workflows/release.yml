name: Release
on:
  push:
    tags: ['v*']
permissions:
  contents: write
jobs:
  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false

      - name: Build the packages
        env:
          PRIVATE: ${{ github.event.repository.private }}
        run: |
          options=(--repository "$GITHUB_REPOSITORY")
          # Another repository's job cannot download a private release, so it builds from source.
          [[ $PRIVATE == true ]] || options+=(--downloads "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME")
          JAVA_HOME=$JAVA_HOME_17_X64 scripts/release "${options[@]}"

      - name: Attach them to the tag's release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          if [[ ! -f target/release/behaviorlock-${GITHUB_REF_NAME#v}.tgz ]]; then
            echo "The tag $GITHUB_REF_NAME is not the version in pom.xml." >&2
            exit 1
          fi
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file CHANGELOG.md target/release/*
