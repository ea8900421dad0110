package falsify

import (
	"encoding/json"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Changes lists the verdicts that differ between two reports, in either direction.
func Changes(before, after Report) []Change {
	changes := []Change{}
	note := func(change Change) {
		if change.Old != change.New {
			changes = append(changes, change)
		}
	}
	for _, condition := range Conditions() {
		was, is := before.Conditions[condition], after.Conditions[condition]
		note(Change{Condition: condition, Old: was.Verdict, New: is.Verdict})
		for _, arm := range Arms() {
			note(Change{Condition: condition, Arm: arm, Old: was.Arms[arm].Verdict, New: is.Arms[arm].Verdict})
		}
	}
	return changes
}

// MaxRecord is the size in bytes of the largest JSON file or journal line that is read.
const MaxRecord = 256 << 20

// ReadBaseline reads the JSON of an earlier run, to be held against a new one by [Changes].
func ReadBaseline(path string) (Report, error) {
	file, err := os.Open(path)
	if err != nil {
		return Report{}, fmt.Errorf("baseline: %w", err)
	}
	defer file.Close()
	var report Report
	text := transform.NewReader(io.LimitReader(file, MaxRecord), unicode.BOMOverride(transform.Nop))
	if err := json.NewDecoder(text).Decode(&report); err != nil {
		return Report{}, fmt.Errorf("baseline %s is not the JSON of a falsify run: %w", path, err)
	}
	if len(report.Conditions) == 0 {
		return Report{}, fmt.Errorf("baseline %s holds no verdicts: make one with falsify --json", path)
	}
	return report, nil
}
