package verify_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

func TestValuesThatDoubleDoNotTakeAllMemory(t *testing.T) {
	for name, c := range map[string]struct {
		state, first, again string
		want                error
	}{
		"list":     {"x: List(Nat)", "x := [1]", "x := x + x", term.ErrTooMany},
		"string":   {"x: String", `x := "ab"`, "x := x + x", term.ErrTooMany},
		"constant": {"x: Nat", "x := 3", "x := x * x", nil},
		"variable": {"x: Nat", "x := x + 2", "x := x * x", nil},
	} {
		t.Run(name, func(t *testing.T) {
			source := fmt.Sprintf("speck S {\nstate { %s }\naction A {\n%s\n%s}\n}", c.state, c.first, strings.Repeat(c.again+"\n", 60))
			specks, err := speckdl.Parse("s.speckdl", []byte(source))
			if err != nil {
				t.Fatal(err)
			}
			if _, err := verify.Check(t.Context(), specks[0], verify.Options{Timeout: 200 * time.Millisecond}); !errors.Is(err, c.want) {
				t.Errorf("got %v, want %v", err, c.want)
			}
		})
	}
}
