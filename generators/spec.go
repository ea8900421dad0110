package generators

import (
	"pgregory.net/rapid"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/specgen"
)

// SpecSize says how large a generated spec is.
type SpecSize struct {
	Actions     int  // exactly so many, and at least one
	Collections bool // one variable, and perhaps others, is a set, a map, a list or an optional
}

// Spec generates specs whose invariants hold and whose actions can all fire.
//
// They are drawn from SpeckDL's grammar, with 7 variables to 10 actions, which share them. No solver
// is asked, so the invariants are only the ranges of the numbers. Specs shrink toward counters without guards.
func Spec(size SpecSize) *rapid.Generator[*ir.Speck] {
	return specgen.Specs(specgen.Shape{
		Actions: max(size.Actions, 1), Statements: specgen.UsualStatements, Coupling: specgen.UsualCoupling, Collections: size.Collections,
	})
}
