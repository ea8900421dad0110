#!/bin/sh
# Counts what each strategy of the prover settles and costs in a command that runs lagrangia any number of times.
#
#   scripts/strategies.sh sh -c 'for spec in corpus/specs/*/*.speckdl; do bin/lagrangia check "$spec"; done'
set -eu

LAGRANGIA_STRATEGIES=1 "$@" 2>&1 >/dev/null | awk '
	$1 == "strategy" && NF == 5 {
		if (!($2 in uses)) order[count++] = $2
		uses[$2]++; outcomes[$2, $3]++; queries[$2] += $4; seconds[$2] += $5
	}
	END {
		row = "%-22s %8s %8s %8s %8s %8s %8s\n"
		printf row, "strategy", "uses", "proofs", "runs", "cleared", "queries", "seconds"
		for (i = 0; i < count; i++) {
			s = order[i]
			printf row, s, uses[s], outcomes[s, "proved"] + 0, outcomes[s, "run"] + 0, outcomes[s, "cleared"] + 0, queries[s], sprintf("%.1f", seconds[s])
		}
	}'
