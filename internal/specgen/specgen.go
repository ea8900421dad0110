// Package specgen generates specs from SpeckDL's grammar and types.
//
// It draws the state, and then one action at a time. An action is kept only if it changes some
// state that the earlier ones reach, so every action can fire. No invariant is planted:
// what holds in the states that were met is a conjecture, and the prover decides it.
package specgen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"pgregory.net/rapid"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// Shape holds the settings of a spec.
type Shape struct {
	Actions int
	// Variables is the number of state variables. 0 gives 7 for every 10 actions, and at least 2.
	Variables int
	// Statements is the most effects that an action has. They are the lines that a wrong candidate can delete.
	Statements int
	// Coupling is the percentage of reads and writes that may touch any variable, and not only the action's own.
	Coupling    int
	Collections bool // also sets, lists, maps and optionals
}

// The settings of a shape where the user gives none.
const (
	UsualStatements = 3
	UsualCoupling   = 70
)

// Validate says what is wrong with the shape, in terms of the command's flags.
func (s Shape) Validate() error {
	within := func(flag string, n, least, most int) error {
		if n < least || n > most {
			return fmt.Errorf("--%s must lie between %d and %d", flag, least, most)
		}
		return nil
	}
	return errors.Join(within("actions", s.Actions, 1, 100), within("variables", s.Variables, 0, 20),
		within("statements", s.Statements, 1, 8), within("coupling", s.Coupling, 0, 100))
}

// Specs generates specs whose invariants hold without a prover's word: each number stays in the range that the grammar keeps it in.
func Specs(shape Shape) *rapid.Generator[*ir.Speck] {
	return generator(shape, func(g *grammar, _ []ir.State) []string { return g.ranges() })
}

// Drafts generates specs whose invariants are only conjectures.
func Drafts(shape Shape) *rapid.Generator[*ir.Speck] { return generator(shape, (*grammar).conjectures) }

// generator draws specs that shrink toward counters without guards.
func generator(shape Shape, invariants func(g *grammar, reached []ir.State) []string) *rapid.Generator[*ir.Speck] {
	shape.Variables = cmp.Or(shape.Variables, max(2, (7*shape.Actions+5)/10))
	return rapid.Custom(func(t *rapid.T) *ir.Speck {
		g := &grammar{t: t, Shape: shape}
		g.declare()
		reached := newReach(g.parse())
		var members []string
		for i := range shape.Actions {
			members = append(members, g.firingAction(i, reached))
		}
		return g.parse(append(members, invariants(g, reached.states)...)...)
	})
}

// Draft gives the draft of a seed and an index.
func Draft(shape Shape, seed uint64, index int) *ir.Speck {
	speck := *Drafts(shape).Example(int(rand.New(rand.NewPCG(seed, uint64(index))).Int32()))
	speck.Name = fmt.Sprintf("Spec%04d", index)
	return &speck
}

// Proved gives a draft with only those of its invariants that the prover proves.
func Proved(ctx context.Context, draft *ir.Speck, options verify.Options) (*ir.Speck, error) {
	// A fixed effort, and not the clock, must decide what a seed gives.
	options.Searching, options.Timeout = true, time.Hour
	verifier, err := verify.New(draft, options)
	if err != nil {
		return nil, err
	}
	defer verifier.Close()
	findings, err := verifier.Findings(ctx)
	speck := *draft
	speck.Properties = slices.DeleteFunc(slices.Clone(draft.Properties), func(p ir.Property) bool {
		return !slices.ContainsFunc(findings.Properties, func(r verify.PropertyResult) bool { return r.Name == p.Name && r.Verdict == verify.Proved })
	})
	return &speck, err
}

// attempts bounds the draws for one action. During the first half, a deep one must be refused at the start.
const attempts = 30

func (g *grammar) firingAction(index int, reached *reach) string {
	g.own = g.variables[index%len(g.variables)]
	name, deep := fmt.Sprint("Step", index+1), index > 0 && g.chance(60)
	for attempt := range attempts {
		text := g.action(name)
		if speck := g.parse(text); len(speck.Warnings) == 0 && reached.admit(speck, deep && attempt < attempts/2) {
			return text
		}
	}
	counter := g.variables[0]
	text := fmt.Sprintf("action %s {\n%s := (%[2]s + 1) %% %d\n}", name, counter.name, counter.most+1)
	reached.admit(g.parse(text), false)
	return text
}

// parse makes a speck of the state and some members.
func (g *grammar) parse(members ...string) *ir.Speck {
	source := "speck Generated {\n" + g.declarations + strings.Join(members, "\n") + "\n}\n"
	specks, err := speckdl.Parse("", []byte(source))
	if err != nil {
		panic(fmt.Sprintf("a generated spec is malformed: %v\n%s", err, source))
	}
	return specks[0]
}
