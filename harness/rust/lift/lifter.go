// Package lift turns a Rust candidate into terms.
package lift

import (
	"github.com/lagrangia/lagrangia/harness/model"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/term"
)

// Lifter lifts the candidates of one speck. It serves one goroutine.
type Lifter struct{}

// New makes a Lifter whose terms come from the builder that made the model.
func New(*term.Builder, *model.Model) *Lifter { return &Lifter{} }

// Lift gives the machine that a file defines, or the fault that concerns the whole file.
func (l *Lifter) Lift(*rust.File) (*Machine, *Fault) {
	return nil, &Fault{Kind: Unsupported, Message: "no Rust is modelled"}
}
