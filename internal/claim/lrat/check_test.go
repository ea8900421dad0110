package lrat_test

import (
	"os"
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/internal/claim/lrat"
)

// pigeons says that five pigeons sit in four holes, no two in one.
// testdata/pigeons.lrat is CaDiCaL's refutation of it.
func pigeons() lrat.Formula {
	const holes = 4
	var formula lrat.Formula
	for pigeon := range lrat.Literal(holes + 1) {
		first := pigeon*holes + 1
		formula = append(formula, lrat.Clause{first, first + 1, first + 2, first + 3})
	}
	for hole := range lrat.Literal(holes) {
		for pigeon := range lrat.Literal(holes + 1) {
			for other := range pigeon {
				formula = append(formula, lrat.Clause{-(pigeon*holes + hole + 1), -(other*holes + hole + 1)})
			}
		}
	}
	return formula
}

func TestAnotherSolversProof(t *testing.T) {
	proof, err := os.ReadFile("testdata/pigeons.lrat")
	if err != nil {
		t.Fatal(err)
	}
	if err := lrat.Check(pigeons(), string(proof)); err != nil {
		t.Fatal(err)
	}
	// Without any one of its clauses the formula is satisfiable.
	for i := range pigeons() {
		weaker := pigeons()
		weaker[i] = append(weaker[i], 99)
		if lrat.Check(weaker, string(proof)) == nil {
			t.Errorf("the proof is accepted with clause %d weakened", i+1)
		}
	}
}

func TestADamagedProofIsRejected(t *testing.T) {
	formula := lrat.Formula{{1, 2}, {-1, 2}, {1, -2}, {-1, -2}}
	const proof = "7 2 0 1 2 0\n7 d 1 2 0\n8 0 7 3 4 0\n"
	if err := lrat.Check(formula, proof); err != nil {
		t.Fatal(err)
	}
	for good, bad := range map[string]string{
		"7 3 4 0": "7 3 0", "0 7 3 4": "0 3 7 4", "7 2 0": "7 -2 0", "d 1 2": "d 1 3", "7 3 4": "9 3 4", "8 0 7 3 4 0\n": "",
		"4 0\n": "4\n", "8 0": "7 0", "7 2 0 1": "5 3 -1 0 0\n6 -3 0 0\n7 2 0 1", "0 1 2 0": "0 -1 2 0", "8": "x",
	} {
		if damaged := strings.Replace(proof, good, bad, 1); lrat.Check(formula, damaged) == nil {
			t.Errorf("accepted:\n%s", damaged)
		}
	}
}

func TestRefuteWritesAProofThatReplays(t *testing.T) {
	formula := lrat.Formula{{-2, -3}, {-1, 2}, {-2, 3}, {1}}
	proof, found := lrat.Refute(formula)
	if err := lrat.Check(formula, proof); !found || err != nil {
		t.Errorf("%q: %v", proof, err)
	}
	if proof, found := lrat.Refute(formula[1:]); found {
		t.Errorf("refuted a satisfiable formula: %q", proof)
	}
}

func FuzzCheck(f *testing.F) {
	f.Add("4 2 0 1 2 0\n4 d 1 0\n5 3 0 -1 2 0\n6 0 4 3 0\n")
	f.Fuzz(func(t *testing.T, proof string) {
		if lrat.Check(lrat.Formula{{1, 2}, {-1, 2}, {1, -2}}, proof) == nil {
			t.Error("accepted a refutation of a satisfiable formula")
		}
	})
}
