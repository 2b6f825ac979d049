name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # Debian's Chromium is a real package, and Bookworm has the oldest Python that a Pi gets.
    container: debian:bookworm
    timeout-minutes: 30
    steps:
      - run: apt-get update -qq && apt-get install -y -qq ca-certificates git
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The released docs are read from the history.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
