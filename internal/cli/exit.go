package cli

// ExitCode lets a script tell a finding from a fault without reading prose.
type ExitCode int

// The exit codes. The claim command gives ExitFinding for every result that
// does not settle its claim.
const (
	ExitOK        ExitCode = 0 // all is well
	ExitFinding   ExitCode = 1 // a counterexample, an invalid candidate, a regression
	ExitFault     ExitCode = 2 // misuse, bad input or a fault
	ExitUndecided ExitCode = 3 // no finding, but something was left undecided
)

// worse gives the code that matters more: a fault hides a finding, which hides
// an open question.
func (c ExitCode) worse(other ExitCode) ExitCode {
	for _, code := range [...]ExitCode{ExitFault, ExitFinding, ExitUndecided} {
		if c == code || other == code {
			return code
		}
	}
	return ExitOK
}
