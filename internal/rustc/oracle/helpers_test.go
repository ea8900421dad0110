package oracle_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/internal/rustc/oracle"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

// compiled is the oracle that all tests share.
var compiled *oracle.Oracle

var quick = oracle.Search{Seed: 1, Calls: 2000}

func TestMain(m *testing.M) {
	var err error
	if compiled, err = oracle.New(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer compiled.Close()
	m.Run()
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func parseSpeck(t testing.TB, source string) *ir.Speck {
	t.Helper()
	return must(speckdl.Parse("test.speckdl", []byte(source)))(t)[0]
}

func parseRust(t testing.TB, source string) *rust.File {
	t.Helper()
	return must(rust.Parse([]byte(source)))(t)
}

// edited is the reference after replacing each old text by the new one that follows it.
func edited(t testing.TB, speck *ir.Speck, oldNew ...string) *rust.File {
	t.Helper()
	source := must(emit.Reference(speck))(t).Source()
	for i := 0; i < len(oldNew); i += 2 {
		if !strings.Contains(source, oldNew[i]) {
			t.Fatalf("no %q in\n%s", oldNew[i], source)
		}
		source = strings.ReplaceAll(source, oldNew[i], oldNew[i+1])
	}
	return parseRust(t, source)
}
