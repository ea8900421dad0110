package verify_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// setFlag applies one of the command line's flags to some options.
func setFlag(t *testing.T, options *verify.Options, flag, value string) {
	t.Helper()
	switch flag {
	case "--type":
		options.Binding.Type = value
	case "--new":
		options.Binding.New = value
	case "--adapter":
		options.Binding.Adapter += value + "\n"
	case "--hide":
		options.Binding.Hide = append(options.Binding.Hide, value)
	case "--profile":
		options.Profile = rust.Profile(value)
	case "--overflow-checks":
		options.Settings.ReleaseOverflowChecks = true
	case "--brief":
		options.Searching = true
	default:
		t.Fatalf("no flag %s", flag)
	}
}

func place(l *verify.Location) string {
	if l == nil {
		return "none"
	}
	return strings.TrimPrefix(fmt.Sprint(l.File, ":", l.Line), ":")
}

// told is all that a result says beside its verdict.
func told(r verify.Result) string {
	text := fmt.Sprintf("%s\n%s\nline %s\nprofile %s\nfields %v\nhidden %v\nunchecked %v\n",
		r.Reason, r.Advice, place(r.Location), r.Profile, r.Fields, r.Hidden, r.UncheckedMethods)
	for _, problem := range r.Problems {
		text += fmt.Sprintf("%s: %s\n%s\n", place(problem.Location), problem.Message, problem.Mend)
	}
	if r.Trace != nil && len(r.Trace.Steps) > 0 {
		text += fmt.Sprint("own ", r.Trace.Steps[len(r.Trace.Steps)-1].Actual.Own)
	}
	return text
}

// After its spec, an archive holds a candidate and then cases, each named "what: verdict depth cause".
// A line of a case is an edit, a flag, or "= " and something that the result must say.
func TestBinding(t *testing.T) {
	eachArchive(t, "binding", func(t *testing.T, speck *ir.Speck, files []txtar.File) {
		for _, c := range files[1:] {
			what, want, _ := strings.Cut(c.Name, ": ")
			t.Run(what, func(t *testing.T) {
				options, edits := verify.Options{Timeout: time.Minute}, ""
				var says []string
				for line := range strings.Lines(string(c.Data)) {
					switch word, rest, _ := strings.Cut(strings.TrimSpace(line), " "); {
					case word == "=" && strings.HasPrefix(rest, "line "):
						says = append(says, rest+"\n")
					case word == "=":
						says = append(says, rest)
					case strings.HasPrefix(word, "--"):
						setFlag(t, &options, word, rest)
					default:
						edits += line
					}
				}
				v, file := newVerifier(t, speck, options), parseRust(t, variant(t, string(files[0].Data), edits))
				got, err := v.Judge(t.Context(), file)
				if err != nil || summary(got) != want {
					t.Fatalf("got %s, %v; want %s\n%s", summary(got), err, want, told(got))
				}
				for _, text := range says {
					if !strings.Contains(told(got), text) {
						t.Errorf("the result does not say %q:\n%s", text, told(got))
					}
				}
				if got.Verdict == verify.Counterexample {
					if again, fails := v.Retrace(file, got.Fields, got.Trace.Calls()); !fails || told(again) != told(got) {
						t.Errorf("its counterexample is retraced as\n%s", told(again))
					}
				}
			})
		}
	})
}

func TestABadBindingIsRefused(t *testing.T) {
	speck := parseSpeck(t, []byte("speck S { state { lastSeen: Nat } }"))
	for want, binding := range map[string]verify.Binding{
		"no state variable last": {Hide: []string{"lastSeen", "last_seen", "last"}},
		"--new: `S::(`":          {New: "S::("},
		"--type: `1`":            {Type: "1"},
		"views.rs:2:":            {Adapter: "\nimpl {", AdapterName: "views.rs"},
	} {
		if _, err := verify.New(speck, verify.Options{Binding: binding}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
