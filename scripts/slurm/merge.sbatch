#!/bin/bash
#SBATCH --job-name=lagrangia-merge
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --kill-on-invalid-dep=yes
#
# Joins the shards once all have finished. DIR/merged appears whole or not at
# all, so this job too can be pre-empted and run again.
set -euo pipefail
program=$1 dir=$2

if [[ ! -e $dir/merged ]]; then
	rm -rf "$dir/merging"
	"$program" merge "$dir"/shard-* --out "$dir/merging" --jobs "$SLURM_CPUS_PER_TASK"
	mv "$dir/merging" "$dir/merged"
fi
