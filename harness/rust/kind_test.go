package rust_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// The constants are paired with the grammar's names by their order alone.
func TestConstantsBearTheGrammarsNames(t *testing.T) {
	for _, c := range []struct {
		file string
		last int
		name func(i int) string
	}{
		{"kind.go", int(rust.YieldExpression), func(i int) string { return rust.Kind(i).String() }},
		{"role.go", int(rust.RoleValue), func(i int) string { return "role" + rust.Role(i).String() }},
	} {
		source, err := os.ReadFile(c.file)
		if err != nil {
			t.Fatal(err)
		}
		constants := regexp.MustCompile(`(?m)^\t(\w+)$`).FindAllSubmatch(source, -1) // all but the first, which has the iota
		if len(constants) != c.last {
			t.Fatalf("%s: found %d constants, want %d", c.file, len(constants), c.last)
		}
		for i, constant := range constants {
			if name := c.name(i + 1); !strings.EqualFold(string(constant[1]), strings.ReplaceAll(name, "_", "")) {
				t.Errorf("%s is paired with %s", constant[1], name)
			}
		}
	}
}
