name: Linux, macOS and Windows

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # The tests that need the lab are .ci/run's.
  tests:
    if: github.ref_type != 'tag'
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-2022]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "25"
          cache: maven
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y fish zsh openssh-server fonts-dejavu-core libpangoft2-1.0-0
      - if: runner.os == 'macOS'
        run: brew install bash fish
      - run: ./mvnw --batch-mode --no-transfer-progress test -DexcludedGroups=engine

  installers:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: ubuntu-22.04, types: deb rpm archive}
          - {os: macos-latest, types: dmg}
          - {os: windows-2022, types: msi}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "25"
          cache: maven
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y fakeroot rpm
      - run: packaging/build ${{ matrix.types }}
      - uses: actions/upload-artifact@v4
        with:
          name: installer-${{ matrix.os }}
          path: target/installer/
          if-no-files-found: error
