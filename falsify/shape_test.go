package falsify

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness/speckdl"
)

func TestGeneratedSpecsTakeTheShapeThatIsSet(t *testing.T) {
	settings := generated(1, 4, 1)
	must(t, settings.Set("actions", "3-4"))
	must(t, settings.Set("variables", "6"))
	for index, want := range []struct {
		actions     int
		collections bool
	}{{3, false}, {4, true}, {3, true}, {4, false}} {
		speck, _, err := settings.spec(index)
		must(t, err)
		if len(speck.Actions) != want.actions || len(speck.State) != 6 || settings.shapeOf(index).Collections != want.collections {
			t.Errorf("spec %d is not %+v:\n%s", index, want, speckdl.Print(speck))
		}
	}
	if command := settings.Command(); !strings.Contains(command, "--actions 3-4 --variables 6") {
		t.Errorf("the command is %s", command)
	}
	for _, bad := range [][2]string{{"actions", "0"}, {"actions", "5-3"}, {"actions", "2-"}, {"actions", "2-101"}, {"coupling", "101"}, {"statements", "0"}} {
		settings := DefaultSettings()
		err := settings.Set(bad[0], bad[1])
		if err == nil {
			err = settings.Validate()
		}
		if err == nil || !strings.Contains(err.Error(), "--"+bad[0]) {
			t.Errorf("%v gives %v", bad, err)
		}
	}
}

func TestGeneratedSpecsShrinkToWhatAFailureNeeds(t *testing.T) {
	draw := func(t *rapid.T) string {
		return speckdl.Print(generators.Spec(generators.SpecSize{Actions: 2}).Draw(t, "speck"))
	}
	first := ""
	smallest, _ := minimize(1, draw, func(text string) bool {
		fails := strings.Contains(text, " if ")
		if fails && first == "" {
			first = text
		}
		return fails
	})
	const want = "action Step1 { if count1 < 1 { count1 := (count1 + 1) % 3 } } action Step2 { require count2 < 2 count2 := count2 + 1 } }"
	if !strings.Contains(first, "Bool") || strings.Contains(smallest, "Bool") || !strings.HasSuffix(strings.Join(strings.Fields(smallest), " "), want) {
		t.Errorf("this is not two counters with one branch:\n%s\nIt began as\n%s", smallest, first)
	}
}
