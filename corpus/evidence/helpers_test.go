package evidence

import (
	"os"
	"testing"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/seeded"
)

func TestMain(m *testing.M) {
	if path := os.Getenv(writerStore); path != "" {
		writeForever(path, os.Getenv(writerName))
	}
	seeded.Main(m, 100)
}

// failer is what testing.TB and *rapid.T have in common.
type failer interface {
	Helper()
	Fatal(args ...any)
}

func must[T any](value T, err error) func(failer) T {
	return func(t failer) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func parse(t failer, source string) *rust.File { return must(rust.Parse([]byte(source)))(t) }

func read(t failer, path string) string { return string(must(os.ReadFile(path))(t)) }

func speckOf(t failer, source string) *ir.Speck {
	return must(speckdl.Parse("test.speckdl", []byte(source)))(t)[0]
}

func open(t testing.TB, path string) *Store {
	store := must(Open(path))(t)
	t.Cleanup(func() { _ = store.Close() })
	return store
}

func record(t failer, store *Store, entries ...Entry) {
	if err := store.Record(entries...); err != nil {
		t.Fatal(err)
	}
}

func contents(t failer, store *Store) (entries []Entry) {
	for entry, err := range store.All() {
		entries = append(entries, must(entry, err)(t))
	}
	return entries
}

func verifierOf(t testing.TB, speck *ir.Speck, options verify.Options) *verify.Verifier {
	verifier := must(verify.New(speck, options))(t)
	t.Cleanup(verifier.Close)
	return verifier
}

func judgeOf(t testing.TB, store *Store, speck *ir.Speck, options verify.Options, policy Policy) *Judge {
	return must(NewJudge(store, speck, verifierOf(t, speck, options), policy))(t)
}
