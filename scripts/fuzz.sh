#!/bin/bash
# Usage: fuzz.sh TIME
# Fuzzes every target of the module for that long. Go takes only one at a time.
set -euo pipefail
cd "$(dirname "$0")/.."

grep -rEo --include='*_test.go' '^func Fuzz\w+' . | sort | while IFS=: read -r file declaration; do
	go test -run '^$' -fuzz "^${declaration#func }\$" -fuzztime "$1" -fuzzminimizetime 50x "$(dirname "$file")"
done
