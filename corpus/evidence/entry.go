package evidence

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/lagrangia/lagrangia/corpus/evidence/structure"
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// Key says what a finding is about.
type Key struct {
	Spec structure.Hash `json:"spec"` // see [SpecHash]
	Hash structure.Hash `json:"hash"`
	// Matchings gives, for each state variable, the positions of the fields that may
	// stand for it, as in "[[0] [1 2] [1 2]]". It is empty for an invalid file.
	Matchings string `json:"matchings"`
	// Searching sets apart what was found with a search's small effort, so that
	// a search is never told more than it could have found out.
	Searching bool `json:"searching"`
}

// SpecHash stands for what a verdict means: the speck with all that it imports but without comments or
// layout, the verifier's version, how the file is built and how it is bound.
func SpecHash(speck *ir.Speck, options verify.Options) structure.Hash {
	settings, binding := options.Settings, options.Binding
	settings.Edition, settings.Features = settings.Year(), sortedSet(settings.Features)
	binding.AdapterName, binding.Hide = "", sortedSet(binding.Hide)
	meaning, _ := json.Marshal([]any{harness.VerifierVersion(), options.Profile.Builds(), settings, binding}) // all plain data
	return structure.Sum(append(meaning, speckdl.Print(speck)...))
}

func sortedSet(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

func (k Key) compare(other Key) int {
	effort := func(k Key) int {
		if k.Searching {
			return 1
		}
		return 0
	}
	return cmp.Or(slices.Compare(k.Spec[:], other.Spec[:]), slices.Compare(k.Hash[:], other.Hash[:]),
		cmp.Compare(k.Matchings, other.Matchings), effort(k)-effort(other))
}

// Finding is a verdict other than UNKNOWN, with its reason.
type Finding struct {
	Speck   string         `json:"speck"` // its name
	Verdict verify.Verdict `json:"verdict"`
	Cause   verify.Cause   `json:"cause,omitempty"`
	// Reason may give a line and a column, which are those of the file that was judged.
	Reason string `json:"reason,omitempty"`
	Depth  int    `json:"depth"`
	// AtLeast says that the invariant distance is only known to be Depth or more.
	AtLeast bool      `json:"at_least,omitempty"`
	Calls   []ir.Call `json:"calls,omitempty"` // the counterexample
	// Fields are those matched with the state variables, as [structure.Form.Disguise] gives them.
	Fields []string `json:"fields,omitempty"`
	// Report is set in an entry that is about no program, but about the speck's own properties. Such an entry is merged, and not listed.
	Report *verify.SpeckReport `json:"report,omitempty"`
}

// Failed reports whether the program is known to be wrong.
func (f Finding) Failed() bool { return f.Verdict != verify.Proved }

// rank orders findings by how much they say. Should two ever contradict each other, the failure stands.
func (f Finding) rank() int64 {
	const class = 1 << 32
	switch {
	case f.Verdict == verify.Invalid:
		return 3 * class
	case f.Verdict == verify.Proved:
		return 0
	case f.AtLeast:
		return class + int64(f.Depth)
	default:
		return 3*class - 1 - int64(f.Depth)
	}
}

// text is the finding as a file holds it. It breaks ties in rank.
func (f Finding) text() []byte {
	text, _ := json.Marshal(f) // every ir.Value has a JSON form
	return text
}

func (f Finding) exceeds(other Finding) bool {
	if a, b := f.rank(), other.rank(); a != b {
		return a > b
	}
	return bytes.Compare(f.text(), other.text()) > 0
}

func (f Finding) validate() error {
	if f.Verdict != verify.Proved && f.Verdict != verify.Counterexample && f.Verdict != verify.Invalid {
		return fmt.Errorf("the verdict %q is not evidence", f.Verdict)
	}
	if f.Depth < 0 || f.Depth > math.MaxInt32 {
		return fmt.Errorf("%d is not a depth", f.Depth)
	}
	return nil
}

// Entry is one thing that a store knows.
type Entry struct {
	Key
	Finding
	// Tree is kept for a failure, so that it can be found as similar to another
	// program. Of the methods that give entries, only [Store.All] fills it in.
	Tree Tree `json:"-"`
}

// Tree is the form of a program.
type Tree struct {
	Encoding structure.Encoding
	Nodes    int
}
