package cli

import (
	"context"

	"github.com/alecthomas/kong"
)

// command is one subcommand: a struct whose tagged fields are its arguments and
// flags. A Help method adds a description and examples to its --help.
type command interface {
	// run prints the answer through env. An error ends the program with
	// [ExitFault], whatever code comes with it.
	run(ctx context.Context, env *environment) (ExitCode, error)
}

// grammar is the whole command line.
type grammar struct {
	JSON    bool             `name:"json" help:"Print one JSON object instead of text."`
	Z3      string           `name:"z3" default:"z3" placeholder:"PATH" env:"LAGRANGIA_Z3" help:"The Z3 program to use."`
	Version kong.VersionFlag `help:"Print the version and exit."`

	// The commands, in the order in which help lists them.
	Falsify  falsifyCommand  `cmd:"" help:"Does the claim survive?"`
	Study    studyCommand    `cmd:"" help:"Which factor of the experiment matters?"`
	Verify   verifyCommand   `cmd:"" help:"Are these Rust files right, and what do they score?"`
	Reduce   reduceCommand   `cmd:"" help:"Which is the simplest right implementation?"`
	Repair   repairCommand   `cmd:"" help:"Which small patch makes this Rust file right?"`
	Emit     emitCommand     `cmd:"" help:"Print the reference Rust for a spec."`
	Check    checkCommand    `cmd:"" help:"Does the spec keep its own properties?"`
	Generate generateCommand `cmd:"" help:"Write varied specs to experiment on."`
	Evidence evidenceCommand `cmd:"" help:"Was this program tried before?"`
	Report   reportCommand   `cmd:"" help:"What did a recorded run find?"`
	Merge    mergeCommand    `cmd:"" help:"Join the shards of a run."`
	Compare  compareCommand  `cmd:"" help:"What changed between two runs?"`
	Claim    claimCommand    `cmd:"" help:"Is this arithmetic claim true?"`
	Doctor   doctorCommand   `cmd:"" help:"Which outside programs are here?"`
}

const description = `Test the claim that, of all Rust implementations of a state-machine spec, the one of least action is the simplest correct one. Verify and reduce your own Rust on the way.

Examples:

	lagrangia falsify
	lagrangia verify turnstile.speckdl turnstile.rs
	lagrangia check turnstile.speckdl

Exit codes: 0 all is well; 1 a finding; 2 misuse, bad input or a fault; 3 undecided and no finding.`
