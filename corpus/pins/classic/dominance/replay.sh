#!/bin/sh
cd "$(dirname "$0")" && exec lagrangia verify spec.speckdl right.rs wrong.rs "$@"
