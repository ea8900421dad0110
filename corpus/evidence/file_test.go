package evidence

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// firstRelease copies a store in which the first release judged the two turnstiles of the examples.
func firstRelease(t *testing.T, folder string) string {
	t.Helper()
	path := filepath.Join(folder, "store.db")
	if err := os.WriteFile(path, []byte(read(t, "testdata/first-release.db")), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAnotherVerifiersStoreListsWholeAndIsNotBelieved(t *testing.T) {
	store := open(t, firstRelease(t, t.TempDir()))
	if entries := contents(t, store); len(entries) != 2 {
		t.Errorf("it lists %+v", entries)
	}
	judge := judgeOf(t, store, speckOf(t, read(t, "../../examples/turnstile.speckdl")), verify.Options{Profile: rust.Dev}, Policy{})
	for _, name := range []string{"turnstile.rs", "turnstile_wrong.rs"} {
		if answer := must(judge.Check(t.Context(), parse(t, read(t, "../../examples/"+name))))(t); answer.Ground != Untried {
			t.Errorf("%s is %s", name, answer.Ground)
		}
	}
}

func TestTheKeyKnowsHowAFileIsBuiltAndBound(t *testing.T) {
	speck := speckOf(t, read(t, "../../examples/turnstile.speckdl"))
	seen := map[string]bool{}
	for _, options := range []verify.Options{
		{}, {Profile: rust.Dev}, {Profile: rust.Release},
		{Settings: rust.Settings{Edition: rust.Edition2024}}, {Settings: rust.Settings{Features: []string{"a"}}}, {Settings: rust.Settings{ReleaseOverflowChecks: true}},
		{Binding: verify.Binding{Type: "A"}}, {Binding: verify.Binding{New: "A"}}, {Binding: verify.Binding{Adapter: "A"}}, {Binding: verify.Binding{Hide: []string{"A"}}},
	} {
		if hash := SpecHash(speck, options).String(); seen[hash] {
			t.Errorf("%+v shares its key", options)
		} else {
			seen[hash] = true
		}
	}
	if !seen[SpecHash(speck, verify.Options{Profile: rust.Both, Settings: rust.Settings{Edition: rust.DefaultEdition}}).String()] {
		t.Error("the defaults, spelled out, have another key")
	}
}

// readOnlyStore names a store for a child process to list. Root may write to any file, so the child is nobody.
const readOnlyStore = "LAGRANGIA_TEST_READ_ONLY"

func TestAReadOnlyStoreIsReadAndLeftAlone(t *testing.T) {
	if path := os.Getenv(readOnlyStore); path != "" {
		store := open(t, path)
		if merged := must(NewStore().Merge(store))(t); merged != 2 || store.Record(contents(t, store)...) == nil {
			t.Errorf("%d entries were merged, or a write passed", merged)
		}
		return
	}
	folder := t.TempDir()
	path, program := firstRelease(t, folder), filepath.Join(t.TempDir(), "test")
	if err := os.WriteFile(program, []byte(read(t, must(os.Executable())(t))), 0o755); err != nil {
		t.Fatal(err)
	}
	for _, modes := range [][2]os.FileMode{{0o555, 0o666}, {0o777, 0o444}} {
		for name, mode := range map[string]os.FileMode{filepath.Dir(folder): 0o755, filepath.Dir(program): 0o755, folder: modes[0], path: modes[1]} {
			if err := os.Chmod(name, mode); err != nil {
				t.Fatal(err)
			}
		}
		child := exec.CommandContext(t.Context(), program, "-test.run", t.Name())
		if child.Dir, child.Env = "/", []string{readOnlyStore + "=" + path}; os.Getuid() == 0 {
			child.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
		}
		if output, err := child.CombinedOutput(); err != nil || len(must(os.ReadDir(folder))(t)) != 1 {
			t.Errorf("with the modes %o: %v, %d files\n%s", modes, err, len(must(os.ReadDir(folder))(t)), output)
		}
	}
}

func TestASpecksPropertiesAreProvedOnce(t *testing.T) {
	speck := speckOf(t, `speck Dial {
		state { level: Nat, rate: Real }
		action Raise { require level < 3
			level := level + 1
			rate := rate + 0.1 }
		invariant Capped { level <= 3 }
		invariant Low { level < 2 }
	}`)
	store := open(t, filepath.Join(t.TempDir(), "store.db"))
	first := must(judgeOf(t, store, speck, verify.Options{}, Policy{}).Findings(t.Context()))(t)
	later := judgeOf(t, store, speck, verify.Options{}, Policy{})
	second := must(later.Findings(t.Context()))(t)
	if diff := cmp.Diff(first, second, cmp.Comparer(ir.Value.Equal)); diff != "" || later.Verifier().Queries() > 0 || len(contents(t, store)) > 0 {
		t.Errorf("%d queries, %d entries listed; %s", later.Verifier().Queries(), len(contents(t, store)), diff)
	}
}
