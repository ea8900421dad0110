#!/bin/sh
# Runs headless Chromium with a fresh profile and no traffic of its own.
set -eu
profile=$(mktemp -d)
trap 'rm -rf "$profile"' EXIT

# Chromium's sandbox cannot start as root.
[ "$(id -u)" != 0 ] || set -- --no-sandbox "$@"

chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
	--disable-component-update --disable-sync --log-level=3 --user-data-dir="$profile" "$@"
