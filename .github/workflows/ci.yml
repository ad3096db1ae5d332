name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal
      - run: cargo +1.95 test --workspace --locked --no-fail-fast
      # The golden take of rigid bodies, and matches over loopback.
      - run: cargo +1.95 test --workspace --locked --all-features --test suite

  everything:
    strategy:
      fail-fast: false
      matrix:
        script: [run, cross]
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      # The runner has Chrome, and Ubuntu's Chromium is a snap.
      CHROMIUM: google-chrome
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt
      - run: rustup default 1.95
      - run: .ci/${{ matrix.script }}
