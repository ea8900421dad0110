#!/bin/sh
cd "$(dirname "$0")" && exec lagrangia falsify spec.speckdl --seed 1 --actions 2-3 --trials 1 --arms without-reference --only convergence --pool pool "$@"
