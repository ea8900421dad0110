# The three parts of the study behind docs/findings.md, each on a runner of its own.
name: nightly

on:
  schedule:
    - cron: "23 1 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  study:
    runs-on: ubuntu-24.04
    timeout-minutes: 300
    strategy:
      fail-fast: false
      matrix:
        part: [generated, far, programs]
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: make run-tools build
      # Each night has new seeds, and so new specs and pools.
      - run: >-
          bin/lagrangia study "corpus/study/$PART.toml" --seed "${NIGHT}0001" --seeds "${NIGHT}0001,${NIGHT}0002,${NIGHT}0003"
          --out "$PART" --timeout 2m --format markdown >> "$GITHUB_STEP_SUMMARY"
        env:
          PART: ${{ matrix.part }}
          NIGHT: ${{ github.run_number }}
      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: ${{ matrix.part }}
          path: ${{ matrix.part }}
          overwrite: true
