name: Release

# Builds the apps and the SD image for a version's tag, and attaches them to a draft release.
on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  app:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-latest, name: windows }
          - { runner: macos-15, name: mac-apple }
          - { runner: macos-15-intel, name: mac-intel }
          - { runner: ubuntu-22.04, name: linux }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: .ci/app/release Cardmat-${{ matrix.name }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist/Cardmat-*

  image:
    runs-on: ubuntu-24.04-arm
    steps:
      - uses: actions/checkout@v4
      - run: .ci/install-packages mtools systemd-container
      - run: sudo DOWNLOADS="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME" .ci/build-image dist
      - uses: actions/upload-artifact@v4
        with:
          name: image
          path: dist/*

  publish:
    needs: [app, image]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --title "Cardmat $GITHUB_REF_NAME" ./*
        env:
          GH_TOKEN: ${{ github.token }}
