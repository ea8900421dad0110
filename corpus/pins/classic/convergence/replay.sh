#!/bin/sh
cd "$(dirname "$0")" && exec lagrangia falsify spec.speckdl --seed 1 --trials 1 --arms without-reference --only convergence --pool pool "$@"
