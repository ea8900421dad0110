package model_test

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/lagrangia/lagrangia/corpus"
	"github.com/lagrangia/lagrangia/generators"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/speckdl"
	"github.com/lagrangia/lagrangia/internal/kernel/model"
	"github.com/lagrangia/lagrangia/internal/kernel/smt"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
	"github.com/lagrangia/lagrangia/internal/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m, 25) }

// reading gives the value of a term once variables have values, if it can.
type reading func(t *term.Term) (ir.Value, bool)

// reader binds variables for a reading.
type reader func(variables []*term.Term, values []ir.Value) reading

func byEvaluator(variables []*term.Term, values []ir.Value) reading {
	eval := term.NewEvaluator()
	eval.SetAll(variables, values)
	return eval.Eval
}

func bySolver(t *rapid.T, b *term.Builder, session *smt.Session) reader {
	return func(variables []*term.Term, values []ir.Value) reading {
		constants := make([]*term.Term, len(values))
		for i, value := range values {
			constants[i] = b.Const(variables[i].Sort, value)
		}
		return func(wanted *term.Term) (ir.Value, bool) {
			if wanted.Sort == term.Unit {
				return ir.TupleValue(), true
			}
			query := smt.Query{Given: []*term.Term{b.AllEq(variables, constants)}, Goal: b.True, Wanted: []*term.Term{wanted}}
			answer, err := session.Check(t.Context(), query)
			if err != nil || answer.Status != smt.Sat {
				t.Fatalf("asking for %s: %+v, %v", wanted, answer, err)
			}
			return answer.Values[0], true
		}
	}
}

// agree walks a speck at random and compares each step of the plain evaluator with
// the model's terms. It counts, by action, the steps that succeeded and were compared.
func agree(t rapid.TB, b *term.Builder, speck *ir.Speck, reals ir.Reals, bind reader, calls int) map[string]int {
	m, evaluator, sampler := model.New(b, speck, reals), ir.Evaluator{Speck: speck, Reals: reals}, ir.NewSampler(speck, reals)
	rng, compared := rand.New(rand.NewPCG(1, 1)), map[string]int{}
	start := evaluator.Init()
	state := start.State
	for n := 0; n < calls && start.Status == ir.Succeeded && len(m.Steps) > 0; n++ {
		step := m.Steps[rng.IntN(len(m.Steps))]
		call := sampler.Call(rng, step.Action, state, 0)
		want := evaluator.Step(state, call)
		read := bind(slices.Concat(m.State, step.Params, []*term.Term{m.Clock}), slices.Concat(state, call.Args, []ir.Value{ir.NatValue(call.Now)}))
		expect := func(what string, actual *term.Term, want ir.Value) bool {
			got, known := read(actual)
			if known && !got.Equal(want) {
				t.Fatalf("%s: %s in %s: %s differs from the evaluator's: %s", speck.Name, speck.FormatCall(call), speck.FormatState(state), what, actual)
			}
			return known
		}
		if want.Status == ir.Unknown {
			if _, known := read(b.Tuple(append(slices.Clip(step.Next), step.Undefined, step.Refused, step.Result)...)); known && step.Action.Name == "Last" {
				t.Fatalf("%s has an outcome although it depends on the order", speck.FormatCall(call))
			}
			continue
		}
		for _, property := range speck.Properties {
			if truth := evaluator.InState(property.Cond, state, call.Now); property.Kind != ir.StepProperty && truth != ir.Undecided {
				expect(property.Name, m.Holds(property.Cond), ir.BoolValue(truth == ir.Holds))
			}
		}
		known := expect("undefined", step.Undefined, ir.BoolValue(want.Undefined))
		known = expect("advances", m.Advances(step), ir.BoolValue(want.Status == ir.Succeeded)) && known
		if want.Status == ir.Succeeded {
			known = expect("result", step.Result, want.Result) && known
			for i, next := range step.Next {
				known = expect(speck.State[i].Name, next, want.State[i]) && known
			}
			for i, post := range speck.Postconditions() {
				if truth := want.Postconditions[post.Name]; truth != ir.Undecided {
					expect(post.Name, step.Breaks[i], ir.BoolValue(truth == ir.Broken))
				}
			}
			if state = want.State; known {
				compared[call.Action]++
			}
		}
		if rng.IntN(60) == 0 {
			state = start.State
		}
	}
	return compared
}

func TestTheEvaluatorAgreesWithTheSMTEncoding(t *testing.T) {
	solver, err := smt.Start(smt.Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer solver.Close()
	rapid.Check(t, func(t *rapid.T) {
		speck := generators.Spec(generators.SpecSize{Actions: rapid.IntRange(1, 6).Draw(t, "actions")}).Draw(t, "speck")
		b := term.NewBuilder()
		solver.Discard() // a session needs a context of its own
		agree(t, b, speck, ir.ExactReals, bySolver(t, b, smt.NewSession(b, solver)), 20)
	})
}

func TestTheEvaluatorAgreesWithTermsOnCollections(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		speck := generators.Spec(generators.SpecSize{Actions: rapid.IntRange(1, 8).Draw(t, "actions"), Collections: true}).Draw(t, "speck")
		agree(t, term.NewBuilder(), speck, ir.FloatReals, byEvaluator, 300)
	})
	specs, err := corpus.Specs(corpus.Full)
	if err != nil {
		t.Fatal(err)
	}
	for _, spec := range specs {
		agree(t, term.NewBuilder(), spec.Speck, ir.FloatReals, byEvaluator, 500)
	}
}

func TestLoopSummariesAgreeWithRunningTheLoop(t *testing.T) {
	specks, err := speckdl.Load("testdata/loops.speckdl")
	if err != nil {
		t.Fatal(err)
	}
	compared := agree(t, term.NewBuilder(), specks[0], ir.ExactReals, byEvaluator, 20_000)
	for _, step := range model.New(term.NewBuilder(), specks[0], ir.ExactReals).Steps {
		name := step.Action.Name
		if isUnknown := term.ReasonIn(step.Next...) != ""; isUnknown != (name == "Last") {
			t.Errorf("%s: unknown = %v, but only Last depends on the order of a set", name, isUnknown)
		}
		if name != "Last" && compared[name] < 50 {
			t.Errorf("%s was compared only %d times", name, compared[name])
		}
	}
}

func TestTheEvaluatorAgreesWithTermsOnPublicSpecs(t *testing.T) {
	paths, _ := filepath.Glob("../../../../shared/speckdl/examples/*.speck*")
	if len(paths) == 0 {
		t.Skip("the public examples are not beside the project")
	}
	for _, path := range paths {
		specks, err := speckdl.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, reals := range []ir.Reals{ir.ExactReals, ir.FloatReals} {
			agree(t, term.NewBuilder(), specks[0], reals, byEvaluator, 300)
		}
	}
}
