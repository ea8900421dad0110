package oracle

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// Disagreement is a verdict that the compiled candidate contradicts: a fault of the harness.
type Disagreement struct {
	Message string `json:"message"` // the verdict and what contradicts it
	// Trace is what the compiled candidate did: on the verifier's calls, or on the
	// shrunk calls that the search found. It is nil where nothing was run.
	Trace *verify.Trace `json:"trace,omitempty"`

	speck   *ir.Speck
	file    *rust.File
	binding verify.Binding
}

func (e *examination) disagree(trace *verify.Trace, contradiction string) {
	c, s := e.Case, e.subject
	verdict := string(c.Result.Verdict)
	switch c.Result.Verdict {
	case verify.Counterexample:
		verdict += fmt.Sprintf(" (%s) at depth %d", c.Result.Cause, c.Result.Depth)
	case verify.Invalid:
		verdict += " (" + c.Result.Reason + ")"
	}
	if s.build.Release {
		contradiction += " in a release build"
	}
	e.Disagreement = &Disagreement{"the verdict is " + verdict + ", but " + contradiction, trace, s.speck, s.file, c.Binding}
}

// String gives the message and the run, a call at a time.
func (d *Disagreement) String() string {
	var text strings.Builder
	text.WriteString(d.Message + "\n")
	if d.Trace == nil {
		return text.String()
	}
	describe := func(title string, result *ir.Type, seen verify.Observation) {
		fmt.Fprintf(&text, "\n%s\n  spec:     %s\n  compiled: %s\n", title, d.describe(result, seen.Expected), d.describe(result, *seen.Actual))
	}
	describe(cmp.Or(d.binding.New, "new()"), ir.Unit, d.Trace.Initial)
	for _, step := range d.Trace.Steps {
		describe(d.speck.FormatCall(step.Call), d.speck.Action(step.Call.Action).Result, step.Observation)
	}
	return text.String()
}

func (d *Disagreement) describe(result *ir.Type, outcome verify.Outcome) string {
	text := string(outcome.Status)
	if outcome.Result != nil {
		text += " " + result.Format(*outcome.Result)
	}
	if len(outcome.State) > 0 {
		text += "; " + d.speck.FormatState(outcome.State)
	}
	return text
}

// Save writes spec.speckdl, candidate.rs and calls.txt into a new folder inside
// parent, and gives that folder's path.
func (d *Disagreement) Save(parent string) (string, error) {
	folder := filepath.Join(parent, fmt.Sprintf("disagreement-%s-%.12s", d.speck.Name, d.file.ID()))
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	files := map[string]string{"spec.speckdl": speckdl.Print(d.speck), "candidate.rs": d.file.Source(), "calls.txt": d.String()}
	if d.binding.Adapter != "" {
		files["adapter.rs"] = d.binding.Adapter
	}
	for name, text := range files {
		if err := renameio.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			return "", err
		}
	}
	return folder, nil
}
