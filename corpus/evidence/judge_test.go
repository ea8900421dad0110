package evidence

import (
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/lagrangia/lagrangia/corpus/evidence/internal/workload"
	"github.com/lagrangia/lagrangia/corpus/evidence/structure"
	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

func till(t failer) (*ir.Speck, string) {
	return speckOf(t, read(t, "testdata/till.speckdl")), read(t, "testdata/till.rs")
}

var word = regexp.MustCompile(`\b[A-Za-z_]\w*`)

func renamed(source string, names map[string]string) string {
	return word.ReplaceAllStringFunc(source, func(name string) string {
		if other, ok := names[name]; ok {
			return other
		}
		return name
	})
}

var tillNames = strings.Fields(`cash sales open last paid owed change given price busy count cap note rest add sum next
	full min max swap clone new sell toggle checked_sub`)

// nearMiss renames or swaps names as text, in the whole file or in some lines, whatever they mean there.
func nearMiss(t *rapid.T, source string) string {
	others := slices.Concat(tillNames, strings.Fields("Ok None into drop start r#cash fresh fresh fresh novel novel novel"))
	lines := strings.Split(source, "\n")
	for range rapid.IntRange(1, 2).Draw(t, "renamings") {
		from, to := rapid.SampledFrom(tillNames).Draw(t, "from"), others[rapid.Uint64().Draw(t, "to")*2654435761%uint64(len(others))]
		names := map[string]string{from: to}
		if rapid.Bool().Draw(t, "swap") {
			names[to] = from
		}
		part := lines
		if rapid.Bool().Draw(t, "partly") {
			part = part[rapid.IntRange(0, len(part)-1).Draw(t, "first"):]
			part = part[:rapid.IntRange(1, len(part)).Draw(t, "lines")]
		}
		for i := range part {
			part[i] = renamed(part[i], names)
		}
	}
	return strings.Join(lines, "\n")
}

func TestEqualKeysHaveEqualVerdicts(t *testing.T) {
	speck, source := till(t)
	verifier, judge := verifierOf(t, speck, verify.Options{}), judgeOf(t, NewStore(), speck, verify.Options{}, Policy{})
	wrong := strings.Replace(source, "sum + price.min(cap)", "sum.min(cap) + price", 1)
	ctx, seen, recalled := t.Context(), map[string]bool{}, map[verify.Verdict]int{}
	rapid.Check(t, func(t *rapid.T) {
		for _, base := range []string{source, source, wrong, source, source, wrong} {
			text := nearMiss(t, base)
			file := parse(t, text)
			want := must(verifier.Judge(ctx, file))(t)
			entry, found, err := judge.Lookup(file)
			if err != nil || found && (entry.Verdict != want.Verdict || entry.Depth != want.Depth) {
				t.Fatalf("the store says %+v, %v and the verifier %+v of\n%s", entry.Finding, err, want, text)
			}
			if found && !seen[text] {
				recalled[want.Verdict]++
			}
			seen[text] = true
			if got := must(judge.Judge(ctx, file))(t); want.Verdict != verify.Counterexample && !cmp.Equal(got, want) {
				t.Fatal(cmp.Diff(want, got))
			}
		}
	})
	if t.Log(recalled); len(recalled) < 3 {
		t.Errorf("too few kinds of verdict were recalled for new text: %v", recalled)
	}
}

func TestHashIsUnchangedByClothes(t *testing.T) {
	_, source := till(t)
	source = strings.NewReplacer("{ cash, sales", "{ cash: cash, sales", "{ paid, owed }", "{ paid: paid, owed: owed }").Replace(source)
	want := structure.Of(parse(t, read(t, "testdata/till.rs")), nil).Hash
	free := strings.Fields("cash sales open last paid owed change given price busy count cap note rest add sum next")
	rapid.Check(t, func(t *rapid.T) {
		names := map[string]string{}
		for i, name := range rapid.Permutation(slices.Concat(free, []string{"p", "q_1", "_r"})).Draw(t, "names")[:len(free)] {
			names[free[i]] = name
		}
		lines := strings.Split(renamed(source, names), "\n")
		if rapid.Bool().Draw(t, "imports") {
			lines[0], lines[1] = lines[1], lines[0]
		}
		text := strings.Join(lines, rapid.SampledFrom([]string{"\n", "\r\n", " ", "\t// note\n", " /* { */ "}).Draw(t, "layout"))
		if structure.Of(parse(t, text), nil).Hash != want {
			t.Fatalf("another hash for\n%s", text)
		}
	})
}

func TestFieldNamesCountWhereTheyDecideTheMatching(t *testing.T) {
	speck, source := till(t)
	judge := judgeOf(t, NewStore(), speck, verify.Options{}, Policy{})
	if result := must(judge.Judge(t.Context(), parse(t, source)))(t); result.Verdict != verify.Proved {
		t.Fatal(result)
	}
	for _, test := range []struct {
		names map[string]string
		known bool
	}{
		{map[string]string{"open": "ready", "cash": "money"}, true},
		{map[string]string{"cash": "sales", "sales": "cash"}, false},
		{map[string]string{"paid": "owed", "owed": "paid"}, false},
	} {
		answer := must(judge.Check(t.Context(), parse(t, renamed(source, test.names))))(t)
		if (answer.Ground == Recalled) != test.known || test.known && !slices.Equal(answer.Result.Fields, []string{"money", "sales", "ready", "last"}) {
			t.Errorf("%v: got %+v", test.names, answer)
		}
	}
}

func TestColdAndWarmStoresAnswerAsTheVerifierDoes(t *testing.T) {
	load, path := workload.New(t), filepath.Join(t.TempDir(), "store.db")
	files := slices.Collect(load.Mutants(150, rand.NewPCG(1, 1)))
	ask := func(judge harness.Judge) (distances []int, results []verify.Result) {
		for _, limit := range []int{0, 2, harness.Exactly} {
			for _, file := range files[:len(files)*2/3] {
				distances = append(distances, min(must(judge.Distance(t.Context(), file, limit))(t), limit+1))
			}
		}
		for _, file := range files[len(files)/3:] {
			results = append(results, must(judge.Judge(t.Context(), file))(t))
		}
		return distances, results
	}
	options := verify.Options{Searching: true}
	wantDistances, wantResults := ask(verifierOf(t, load.Speck, options))
	for _, warm := range []bool{false, true} {
		store := must(Open(path))(t)
		judge := judgeOf(t, store, load.Speck, options, Policy{})
		distances, results := ask(judge)
		if diff := cmp.Diff(wantDistances, distances) + cmp.Diff(wantResults, results, cmpopts.IgnoreFields(verify.Result{}, "Trace", "Reason", "Cause")); diff != "" {
			t.Errorf("warm %t: %s", warm, diff)
		}
		if queries := judge.verifier.Queries(); (queries == 0) != warm {
			t.Errorf("warm %t: %d queries", warm, queries)
		}
		if err := store.Close(); err != nil {
			t.Fatal(err)
		}
	}
}

func TestEntriesAreTiedToTheSpecsMeaning(t *testing.T) {
	speck, source := till(t)
	text, store, file := read(t, "testdata/till.speckdl"), NewStore(), parse(t, source)
	must(judgeOf(t, store, speck, verify.Options{}, Policy{}).Judge(t.Context(), file))(t)
	for _, test := range []struct {
		name, text string
		options    verify.Options
		known      bool
	}{
		{"comments and layout", "// A till.\n\n" + strings.ReplaceAll(text, "    ", "\t"), verify.Options{}, true},
		{"another bound", strings.Replace(text, "sales < 3", "sales < 4", 1), verify.Options{}, false},
	} {
		if _, found, err := judgeOf(t, store, speckOf(t, test.text), test.options, Policy{}).Lookup(file); err != nil || found != test.known {
			t.Errorf("%s: found %t, %v", test.name, found, err)
		}
	}
}

func TestUnknownIsNotRemembered(t *testing.T) {
	speck, source := till(t)
	store := NewStore()
	judge := judgeOf(t, store, speck, verify.Options{}, Policy{})
	file := parse(t, strings.Replace(source, "let cap = 5;", "let cap = std::process::id() as u64;", 1))
	result, distance := must(judge.Judge(t.Context(), file))(t), must(judge.Distance(t.Context(), file, 0))(t)
	if result.Verdict != verify.Unknown || distance == 0 || len(contents(t, store)) > 0 {
		t.Errorf("got %+v, and the store holds %+v", result, contents(t, store))
	}
	if store.Record(Entry{Finding: Finding{Verdict: verify.Unknown}}) == nil {
		t.Error("the store took an UNKNOWN")
	}
}

func TestTheFixNearABugIsLostOnlyToRejectSimilar(t *testing.T) {
	speck, source := till(t)
	with := func(step string) *rust.File {
		return parse(t, strings.Replace(source, "sales += 1", "sales += "+step, 1))
	}
	store := NewStore()
	replaying := judgeOf(t, store, speck, verify.Options{}, Policy{Radius: DefaultRadius})
	rejecting := judgeOf(t, store, speck, verify.Options{}, Policy{Radius: DefaultRadius, RejectSimilar: true})
	narrow := judgeOf(t, store, speck, verify.Options{}, Policy{Radius: 1, RejectSimilar: true})
	must(rejecting.Check(t.Context(), with("1")))(t) // its index must catch up with what comes later
	must(replaying.Judge(t.Context(), with("2")))(t)
	for _, test := range []struct {
		judge *Judge
		step  string
		want  Ground
	}{{replaying, "2", Recalled}, {replaying, "3", Replayed}, {replaying, "1", Untried}, {rejecting, "1", Rejected}, {narrow, "1", Untried}} {
		if got := must(test.judge.Check(t.Context(), with(test.step)))(t); got.Ground != test.want {
			t.Errorf("%+v, += %s: got %s, want %s", test.judge.policy, test.step, got.Ground, test.want)
		}
	}
	if result := must(rejecting.Judge(t.Context(), with("1")))(t); result.Cause != NearFailure || len(contents(t, store)) != 1 {
		t.Errorf("got %+v, with %d entries", result, len(contents(t, store)))
	}
}

func TestAViewInOneFileLeavesTheMatchingsOfAnotherAlone(t *testing.T) {
	speck := speckOf(t, "speck Bell { state { rings: Nat } action Ring { rings := 1 } }")
	const right = `#[derive(Default)] pub struct Bell { rings: u64, spare: u64 }
impl Bell { pub fn ring(&mut self) { self.rings = 1; } /* view */ }`
	viewed := strings.Replace(right, "/* view */", "fn view_rings(&self) -> u64 { self.rings }", 1)
	swapped := map[string]string{"rings": "spare", "spare": "rings"}
	judge := judgeOf(t, NewStore(), speck, verify.Options{}, Policy{})
	for _, source := range []string{viewed, right, renamed(viewed, swapped)} {
		if result := must(judge.Judge(t.Context(), parse(t, source)))(t); result.Verdict != verify.Proved {
			t.Fatal(result)
		}
	}
	if result := must(judge.Judge(t.Context(), parse(t, renamed(right, swapped))))(t); result.Verdict != verify.Counterexample {
		t.Errorf("a file that writes the wrong field is %s", result.Verdict)
	}
}
