package falsify

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Changes lists the verdicts that differ between two reports, in either direction.
// Across protocols it leaves out those that only one of them gives.
func Changes(before, after Report) []Change {
	changes, crossed := []Change{}, Crossing(before, after) != ""
	note := func(change Change) {
		if change.Old != change.New && (!crossed || change.Old != "" && change.New != "") {
			changes = append(changes, change)
		}
	}
	published := func(r Report) map[Condition]Finding { return cmp.Or(r.AsPublished, &Published{}).Conditions }
	for _, condition := range namesOf(publishedTests()) {
		note(Change{condition, PublishedArm, published(before)[condition].Verdict, published(after)[condition].Verdict})
	}
	plugged := slices.Concat(slices.Collect(maps.Keys(before.Conditions)), slices.Collect(maps.Keys(after.Conditions)))
	plugged = where(slices.Compact(slices.Sorted(slices.Values(plugged))), func(c Condition) bool { return !slices.Contains(Conditions(), c) })
	for _, condition := range append(Conditions(), plugged...) {
		was, is := before.Conditions[condition], after.Conditions[condition]
		note(Change{Condition: condition, Old: was.Verdict, New: is.Verdict})
		for _, arm := range Arms() {
			note(Change{condition, arm, was.Arms[arm].Verdict, is.Arms[arm].Verdict})
		}
	}
	return changes
}

// Crossing says that two reports follow different protocols, and what to do about it. It is "" if they follow the same.
func Crossing(before, after Report) string {
	was, is := max(before.Protocol, 1), max(after.Protocol, 1)
	if was == is {
		return ""
	}
	return fmt.Sprintf("The old run followed protocol %d and the new one protocol %d, so only the verdicts that both give are compared. "+
		"The flags that match protocol 1 are %s. Convergence is now held to a fixed target, so its verdict may differ even then.", was, is, FlagsOfProtocol1)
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
