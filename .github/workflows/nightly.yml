# A night's falsification on four runners, merged into one report.
name: nightly

on:
  schedule:
    - cron: "23 1 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-24.04
    timeout-minutes: 150
    strategy:
      fail-fast: false
      matrix:
        shard: [0, 1, 2, 3]
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: make run-tools build
      # Each night has a new seed, and so new specs. On a busy runner a short deadline would leave the shard unfinished.
      - run: >-
          bin/lagrangia falsify --seed "$GITHUB_RUN_NUMBER" --budget 2h
          --shard "$SHARD" --out shard --timeout 2m
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: shard
          overwrite: true

  merge:
    needs: shard
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: make run-tools build
      - uses: actions/download-artifact@v7
        with:
          pattern: shard-*
          path: night
      - run: bin/lagrangia merge night/shard-* --out merged --timeout 2m --format markdown >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v6
        with:
          name: report
          path: merged
