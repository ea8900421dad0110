#!/bin/sh
# Usage: need.sh PROGRAM[:PACKAGE]...
# Installs, from Debian's packages, those of the programs that are not on PATH.
set -eu
PATH=$PATH:/usr/sbin:/sbin

missing=
for need; do
	command -v "${need%%:*}" >/dev/null || missing="$missing ${need#*:}"
done
[ -n "$missing" ] || exit 0

if ! command -v apt-get >/dev/null; then
	echo "Install these with your system's package manager, then try again:$missing" >&2
	exit 1
fi
as_root=
[ "$(id -u)" = 0 ] || as_root=sudo

echo "Installing:$missing" >&2
$as_root apt-get update -qq >&2
# shellcheck disable=SC2086 # a list of package names
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >&2
