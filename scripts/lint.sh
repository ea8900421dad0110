#!/bin/sh
# Runs golangci-lint v2: the one on PATH, or else one built into .tools.
set -eu
cd "$(dirname "$0")/.."

linter=golangci-lint
if ! "$linter" version 2>/dev/null | grep -Eq 'version v?2\.'; then
	linter=$PWD/.tools/golangci-lint
	[ -x "$linter" ] || GOBIN=$PWD/.tools go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
fi
exec "$linter" run --allow-serial-runners "$@"
