package term

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// AreScalar reports whether each of the terms [Term.IsScalar].
func AreScalar(terms ...*Term) bool {
	return !slices.ContainsFunc(terms, func(t *Term) bool { return t.structured })
}

// Consts spells out a value for each of some variables.
func (b *Builder) Consts(variables []*Term, values []ir.Value) []*Term {
	constants := make([]*Term, len(values))
	for i, value := range values {
		constants[i] = b.Const(variables[i].Sort, value)
	}
	return constants
}

// IsConstant reports whether t mentions no variable and no unknown.
func (t *Term) IsConstant() bool { return t.leaves == 0 && t.loose == 0 }
