#!/bin/bash
# Usage: test.sh LAGRANGIA
#
# Proves submit.sh on a real one-node Slurm: three shards run, one is pre-empted,
# one nears its time limit, and their merge must equal the plain run. The cluster
# lives in namespaces of its own, so it is reachable from nowhere and none of it
# outlives this script. It needs root for that.
set -euo pipefail
PATH=$PATH:/usr/sbin:/sbin
here=$(dirname "$(realpath "$0")")

if [[ $$ != 1 ]]; then
	as_root=()
	[[ $EUID == 0 ]] || as_root=(sudo env "PATH=$PATH")
	exec "${as_root[@]}" unshare --net --uts --pid --mount-proc --kill-child "$here/test.sh" "$(realpath "$1")"
fi

export LAGRANGIA=$1
work=$(mktemp -d)
cd "$work"
finish() {
	local status=$?
	[[ $status == 0 ]] || tail -n 20 ./*.log night/logs/*.log >&2 || true
	rm -rf "$work"
	exit "$status"
}
trap finish EXIT

# await WHAT COMMAND... waits until the command succeeds.
await() {
	local what=$1 deadline=$((SECONDS + 600))
	shift
	echo "waiting for $what"
	until "$@"; do
		((SECONDS < deadline)) || { echo "FAIL: gave up on $what" >&2; exit 1; }
		sleep 0.1
	done
}

# Slurm resolves names only on a host with an address besides loopback's.
hostname localhost
ip link set lo up
ip link add node type veth peer name switch
ip address add 127.1.0.1/24 dev node
ip link set node up
ip link set switch up

mkdir state spool
export SLURM_CONF=$work/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=lagrangia
SlurmctldHost=localhost
SlurmUser=root
AuthType=auth/none
CredType=cred/none
AuthInfo=cred_expire=5
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
SlurmdParameters=config_overrides
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
PreemptType=preempt/partition_prio
PreemptMode=REQUEUE
NodeName=localhost CPUs=2
PartitionName=night Nodes=localhost PriorityTier=1 Default=YES
PartitionName=urgent Nodes=localhost PriorityTier=2
CONF
slurmctld -D >slurmctld.log 2>&1 &
slurmd -D >slurmd.log 2>&1 &
node_is_idle() { [[ $(sinfo --noheader --partition=night --format=%T 2>/dev/null) == idle ]]; }
await "the node" node_is_idle

experiment=(--seed 5 --corpus none --specs 36 --search descent --only flatness,selection)
CPUS=1 "$here/submit.sh" night 3 "${experiment[@]}"

await "a result of shard 0, to pre-empt it" test -s night/shard-0/specs.jsonl
sbatch --quiet --wait --partition=urgent --cpus-per-task=2 --output=/dev/null --wrap=true

await "a result of shard 2, to warn it of its time limit" test -s night/shard-2/specs.jsonl
scancel --batch --signal=USR1 "$(squeue --noheader --array --name=lagrangia-shard --format=%i | grep '_2$')"

queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
await "the shards and their merge" queue_is_empty

for shard in 0 2; do
	# Only a later sitting that began with some results in hand, but not all, shows a resumed run.
	grep -A1 '^sitting [2-9]' "night/logs/shard-$shard.log" |
		awk -v shard="$shard" '$3 == "of" && $2 > 0 && $2 < $4 { print "shard " shard " resumed at " $2 " of " $4; ok = 1 } END { exit !ok }' ||
		{ echo "FAIL: shard $shard was not requeued in the middle of its work" >&2; exit 1; }
done

"$LAGRANGIA" falsify "${experiment[@]}" --json 2>plain.log | jq 'del(.timing)' >plain.json
jq 'del(.timing)' night/merged/report.json | diff plain.json -
echo "PASS: on $(sinfo --version), three shards, two of them requeued, equal the plain run"
