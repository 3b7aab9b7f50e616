# Builds the installers. A tag such as v1.2.0 also makes a draft release of them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    container:
      image: debian:12 # the oldest system that the app is to run on
      options: --privileged --init # for the proof's namespaces
      volumes: ["/var/tmp"] # overlays cannot lie on the container's own
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git python3
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - run: packaging/build
      - run: build/venv/bin/pip wheel --no-deps --wheel-dir dist .
      - run: packaging/prove
      - uses: actions/upload-artifact@v4
        with:
          name: installers-linux
          path: |
            dist/*.deb
            dist/*.tar.xz
            dist/*.whl
      - uses: actions/upload-artifact@v4
        with:
          name: common-licenses
          path: /usr/share/common-licenses

  others:
    needs: linux
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    env:
      COMMON_LICENSES: build/common-licenses
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v4
        with:
          name: common-licenses
          path: build/common-licenses
      - if: runner.os == 'Windows'
        run: choco install innosetup --no-progress
      - run: packaging/build
      - name: See that the bundle starts
        run: dist/ctor-desktop/ctor --sessions
      - uses: actions/upload-artifact@v4
        with:
          name: installers-${{ matrix.os }}
          path: |
            dist/*.dmg
            dist/*-setup.exe

  release:
    if: github.ref_type == 'tag'
    needs: [linux, others]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: installers-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" ./*
        env:
          GH_TOKEN: ${{ github.token }}
