// Package runs keeps the work of a falsification run: it records it in a folder,
// resumes it, splits it into shards, joins these again and compares runs.
//
// All of this rests on one fact: a spec's result is a pure function of the
// settings and the spec's index. A [Run] is therefore only a [Plan] and a set of
// results. To resume is to examine the indices that are missing, to merge is to
// take a union, and either gives the report of an unbroken run on one machine.
//
// A folder holds, in the order in which they are written:
//
//	lock           locked by the one process that may write here
//	run.json       the plan: format, settings, shard, budget and versions
//	specs.jsonl    a line for each finished spec, appended and synced at once
//	finished.json  the mark of the end, with the shrunk falsifiers
//
// The JSON files appear whole or not at all. A crash or a full disk can leave
// only a last line without its newline, which readers ignore and the next
// writer cuts off. Readers take no lock, so a run can be read while it goes on.
package runs
