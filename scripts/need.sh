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
if [ "$(id -u)" != 0 ]; then
	as_root=sudo
	# Without a terminal, sudo could not ask for a password.
	if ! command -v sudo >/dev/null || ! { sudo -n true 2>/dev/null || { [ -t 0 ] && sudo -v; }; }; then
		echo "These packages are missing, and installing them needs root:$missing" >&2
		echo "Have an administrator run: apt-get install$missing" >&2
		echo "Or put the programs on PATH yourself: conda-forge has z3-solver and bubblewrap, and rustup has Rust." >&2
		exit 1
	fi
fi

echo "Installing:$missing" >&2
$as_root apt-get update -qq >&2
# shellcheck disable=SC2086 # a list of package names
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >&2
