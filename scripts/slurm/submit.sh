#!/bin/bash
# Usage: submit.sh DIR SHARDS [study FILE] [FALSIFY-ARGUMENT]...
#
# Runs "lagrangia falsify", or a study, as a Slurm job array of SHARDS tasks, then merges
# them into DIR/merged. DIR must be on a file system that all nodes share. Submitting
# the same line again carries on where the shards stopped.
#
# LAGRANGIA names the program (default: lagrangia on PATH) and CPUS the cores of
# each task (default 2). Slurm reads its own SBATCH_PARTITION, SBATCH_ACCOUNT,
# SBATCH_TIMELIMIT and so on.
set -euo pipefail

if [[ $# -lt 2 || ! $2 =~ ^[1-9][0-9]*$ ]]; then
	echo "usage: $0 DIR SHARDS [study FILE] [FALSIFY-ARGUMENT]..." >&2
	exit 2
fi
here=$(dirname "$0")
dir=$1 shards=$2
shift 2
program=$(command -v "${LAGRANGIA:-lagrangia}") || {
	echo "$0: cannot find ${LAGRANGIA:-lagrangia}: put it on PATH or set LAGRANGIA" >&2
	exit 2
}
mkdir -p "$dir/logs"
logs=${dir//%/%%}/logs # Slurm expands % in the names of logs

submit() {
	local id
	id=$(sbatch --parsable --cpus-per-task="${CPUS:-2}" "$@") || exit
	echo "${id%%;*}" # a cluster's name may follow the number
}
array=$(submit --array="0-$((shards - 1))" --output="$logs/shard-%a.log" \
	"$here/shard.sbatch" "$program" "$dir" "$shards" "$@")
merge=$(submit --dependency="afterok:$array" --output="$logs/merge.log" \
	"$here/merge.sbatch" "$program" "$dir")
echo "shards: job $array"
echo "merge: job $merge, which writes $dir/merged/report.html"
