#!/bin/bash
#SBATCH --job-name=lagrangia-shard
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@60
#
# One task of the array that submit.sh makes. Slurm requeues it after pre-emption
# or a node's failure, and it requeues itself shortly before its time limit.
# Each time --resume carries on from the last spec that was finished.
set -euo pipefail
program=$1 dir=$2 shards=$3
shift 3
[[ ${1-} == study ]] || set -- falsify "$@"

trap 'scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"; wait "$!"; exit 1' USR1
echo "sitting $((${SLURM_RESTART_COUNT:-0} + 1)) on $SLURMD_NODENAME"
# In the background, since bash runs no trap while it waits for a command in front.
"$program" "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
	--out "$dir/shard-$SLURM_ARRAY_TASK_ID" --resume --jobs "$SLURM_CPUS_PER_TASK" &
wait "$!"
