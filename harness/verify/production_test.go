package verify_test

import (
	"flag"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

var everyTier = flag.Bool("every-tier", false, "also judge the outside cases that hide a variable, which take longer")

var flagPattern = regexp.MustCompile(`(--\w+) (?:'([^']*)'|(\S+))`)

// judgeOutside judges a file or a crate in a folder of labelled cases, with flags as the command line has them.
func judgeOutside(t *testing.T, folder, candidate, flags, verdicts, depth string) {
	input := harness.Load(t.Context(), filepath.Join(folder, candidate))
	if input.Err != nil {
		t.Fatal(input.Err)
	}
	options := verify.Options{Timeout: time.Minute, Settings: input.Settings}
	for _, match := range flagPattern.FindAllStringSubmatch(flags, -1) {
		switch name, value := match[1], match[2]+match[3]; {
		case name == "--hide" && !*everyTier:
			t.Skip("needs -every-tier")
		case name == "--edition":
			year, _ := strconv.Atoi(value)
			options.Settings.Edition = rust.Edition(year)
		case name == "--adapter":
			setFlag(t, &options, name, string(read(t, folder, value)))
		default:
			setFlag(t, &options, name, value)
		}
	}
	got, err := newVerifier(t, parseSpeck(t, read(t, folder, "spec.speckdl")), options).Judge(t.Context(), parseRust(t, input.Text))
	if err != nil || !slices.Contains(strings.Split(verdicts, "|"), string(got.Verdict)) || got.UpperBound || depth != "-" && strconv.Itoa(got.Depth) != depth {
		t.Errorf("got %s (%s), %v; want %s %s", summary(got), got.Reason, err, verdicts, depth)
	}
}

func TestTheProductionSuite(t *testing.T) {
	folder := filepath.Join(outside, "production-suite")
	for _, row := range labelledRows(t, folder) {
		t.Run(row[0]+"/"+row[1], func(t *testing.T) { judgeOutside(t, filepath.Join(folder, row[0]), row[1], row[3], row[4], row[5]) })
	}
}

func TestRustThatWasOnceRefused(t *testing.T) {
	folder := filepath.Join(outside, "faults")
	for _, row := range labelledRows(t, folder) {
		if row[1] == "rust" || strings.HasPrefix(row[0], "release-") {
			t.Run(row[0], func(t *testing.T) {
				judgeOutside(t, filepath.Join(folder, row[0]), "candidate.rs", row[2], row[3], row[4])
			})
		}
	}
}
