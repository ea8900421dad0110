package runs

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/lagrangia/lagrangia/falsify"
)

// fixture is a folder of format 1 as lagrangia wrote it. Users keep theirs, so it
// is never written anew: a change that cannot read it needs a new format.
const fixture = "testdata/format1"

// Beside each folder lies what its own release reported of it.
func TestEarlierFormatsAreReportedAsTheyWere(t *testing.T) {
	for dir, protocol := range map[string]int{fixture: 1, fixture + "-shard": 1, "testdata/format2": 2, "testdata/format2-shard": 2} {
		var was, is any
		check(t, readJSON(dir+".json", &was))
		summary := must(Read(dir)).Summary()
		check(t, json.Unmarshal(must(json.Marshal(summary)), &is))
		delete(was.(map[string]any), "schema")
		if protocol == 2 { // one note is new
			report := is.(map[string]any)
			report["notes"] = slices.DeleteFunc(report["notes"].([]any), func(note any) bool { return strings.Contains(note.(string), "from templates") })
		}
		if diff := cmp.Diff(was, restrict(is, was), cmpopts.EquateApprox(0, 1e-12)); diff != "" || summary.Protocol != protocol {
			t.Errorf("%s, of protocol %d (-was +is):\n%s", dir, summary.Protocol, diff)
		}
	}
}

func TestRunsOfTwoGeneratorsDoNotMix(t *testing.T) {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS("testdata/format2-shard")))
	old := must(ReadPlan(dir))
	if err := old.Settings.Admit(); err == nil || !strings.Contains(err.Error(), "another generator") {
		t.Errorf("carrying on: %v", err)
	}
	plan := old
	plan.Settings.Templates, plan.Shard.Index = false, 0
	other, run := t.TempDir(), must(New(plan))
	check(t, run.Record(other))
	run.Close()
	_, _, mergeErr := Merge(t.Context(), []string{dir, other}, falsify.Options{})
	_, resumeErr := Resume(dir, plan)
	for _, err := range []error{mergeErr, resumeErr} {
		if err == nil || !strings.Contains(err.Error(), "generator of specs: ") {
			t.Errorf("got %v", err)
		}
	}
}

// restrict leaves out of a JSON value the keys that a model does not have.
func restrict(value, model any) any {
	switch model := model.(type) {
	case map[string]any:
		if object, ok := value.(map[string]any); ok {
			kept := map[string]any{}
			for key := range model {
				kept[key] = restrict(object[key], model[key])
			}
			return kept
		}
	case []any:
		if list, ok := value.([]any); ok {
			for i := range min(len(list), len(model)) {
				list[i] = restrict(list[i], model[i])
			}
		}
	}
	return value
}

func TestDamageIsNamed(t *testing.T) {
	firstLine := func(data []byte) []byte { return data[:bytes.IndexByte(data, '\n')+1] }
	replace := func(old, with string) func([]byte) []byte {
		return func(data []byte) []byte { return bytes.Replace(data, []byte(old), []byte(with), 1) }
	}
	for _, test := range []struct {
		file string
		edit func([]byte) []byte
		want string
	}{
		{planFile, replace(`"format": 1`, `"format": 4, "shard": 7`), "has format 4"},
		{planFile, func([]byte) []byte { return []byte("{}") }, "names no format"},
		{planFile, firstLine, "run.json is damaged"},
		{planFile, replace(`"0/1"`, `"1/2"`), "is no part of this run"},
		{journalFile, replace("\n{", "\n\x00"), "specs.jsonl:2 is damaged"},
		{journalFile, func(data []byte) []byte { return append(data, firstLine(data)...) }, "is recorded twice"},
		{journalFile, firstLine, "marked as finished, but spec"},
		{endFile, replace(`"condition": "`, `"condition": "../`), "there is no condition"},
	} {
		dir := t.TempDir()
		check(t, os.CopyFS(dir, os.DirFS(fixture)))
		path := filepath.Join(dir, test.file)
		check(t, os.WriteFile(path, test.edit(must(os.ReadFile(path))), 0o600))
		_, err := Read(dir)
		wantError(t, err, test.want)
	}
}

func TestCompare(t *testing.T) {
	whole := must(Read(fixture))
	if same := Compare(whole, whole); len(same.Changes)+len(same.Moved)+len(same.NewFalsifiers)+len(same.GoneFalsifiers)+len(same.Differences) > 0 {
		t.Errorf("a run differs from itself: %+v", same)
	}

	// The same run, had no walk shown a landscape.
	chaotic := must(Read(fixture))
	chaotic.Plan.Settings.Seed++
	chaotic.end.Falsifiers[0].Spec += "\n"
	for _, result := range chaotic.results {
		for i := range result.Trials {
			result.Trials[i].Autocorrelation = 0
		}
	}
	got := Compare(whole, chaotic)
	if len(got.Changes) == 0 || got.Changes[0].Condition != falsify.Flatness || got.Changes[0].New != falsify.Falsified {
		t.Errorf("changes %+v", got.Changes)
	}
	if len(got.Moved) != 2 || got.Moved[0].Condition != falsify.Flatness || got.Moved[1].Condition != falsify.Flatness {
		t.Errorf("moved %+v", got.Moved)
	}
	if len(got.NewFalsifiers) != 1 || len(got.GoneFalsifiers) != 1 || len(got.Differences) != 1 || got.Differences[0].Name != "--seed" {
		t.Errorf("%d new and %d gone falsifiers, differences %v", len(got.NewFalsifiers), len(got.GoneFalsifiers), got.Differences)
	}
}
