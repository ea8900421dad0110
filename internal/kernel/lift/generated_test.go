package lift_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/harness/rust"
)

var (
	programCount = flag.Int("programs", 120, "how many generated programs to compare with rustc")
	programSeed  = flag.Int("programs.seed", 1, "the seed of the first of those programs")
)

// programsPerBatch are compiled by one rustc, which shares the code of std between them.
const programsPerBatch = 1000

// sparseGrid has every state, a and b of the full grid, in fewer combinations.
func sparseGrid() (inputs []probeInput) {
	for i := range 22 {
		inputs = append(inputs, probeInput{probeStates[i%len(probeStates)], probeAs[i%len(probeAs)], probeBs[i%len(probeBs)]})
	}
	return inputs
}

// tally counts what became of the generated programs.
type tally struct {
	agreed, declined, runs, unknownRuns int
	reasons                             map[string]int
	seen                                map[string]bool
}

func TestGeneratedProgramsAgreeWithRustc(t *testing.T) {
	counts, seed := tally{reasons: map[string]int{}, seen: map[string]bool{}}, *programSeed
	size := min(programsPerBatch, (*programCount+1)/2)
	for batch := 0; batch*size < *programCount; batch++ {
		build := []rust.Build{{}, releaseOf2024}[batch%2]
		generator := bodies(readForms(t, build))
		var programs []string
		for ; len(programs) < size; seed++ {
			if body := generator.Example(seed); !counts.seen[body] {
				programs, counts.seen[body] = append(programs, body), true
			}
		}
		counts.compare(t, build, programs)
		t.Logf("%d different programs agree, on %d runs of which %d are unknown; %d were declined; the next seed is %d",
			counts.agreed, counts.runs, counts.unknownRuns, counts.declined, seed)
	}
	for _, reason := range slices.Sorted(maps.Keys(counts.reasons)) {
		t.Logf("%d: %s", counts.reasons[reason], reason)
	}
	if counts.declined*10 > counts.agreed || counts.unknownRuns*10 > counts.runs {
		t.Error("too little was understood for the comparison to mean much")
	}
}

func (counts *tally) compare(t *testing.T, build rust.Build, programs []string) {
	items, err := os.ReadFile("testdata/generator/items.rs")
	if err != nil {
		t.Fatal(err)
	}
	shared := fmt.Sprintf(probeRust, items, "Ok(0)")
	var methods strings.Builder
	var runs []string
	for i, body := range programs {
		fmt.Fprintf(&methods, "pub fn run%d(&mut self, a: i64, b: u64) -> Result<i64, String> { %s }\n", i, body)
		runs = append(runs, fmt.Sprint("generated::ProbeMachine::run", i))
	}
	inputs := sparseGrid()
	lines := runCompiled(t, build, fmt.Sprintf("#[allow(arithmetic_overflow, unconditional_panic)]\nmod generated {\n%simpl ProbeMachine {\n%s}\n}\nprobe!(generated, %s);",
		shared, &methods, strings.Join(runs, ", ")), []string{"generated"}, inputs)
	b, file, quoted := newBenchIn(t, probeSpec, build), parse(t, shared), regexp.MustCompile("`[^`]*`")
	for i, body := range programs {
		block, err := rust.ParseExpression("{" + body + "}")
		if err != nil {
			t.Errorf("%s\n%v", body, err)
			continue
		}
		impl := len(file.Root().Children()) - 1
		run := file.Root().Last().Last().Last()
		m, fault := b.firstFault(file.Replace(rust.Path{int32(impl), 1, 1, int32(len(run.Children()) - 1)}, block))
		if fault != nil {
			counts.declined++
			counts.reasons[quoted.ReplaceAllString(fault.Message, "_")]++
			if testing.Verbose() && counts.reasons[quoted.ReplaceAllString(fault.Message, "_")] == 1 {
				t.Logf("%v: %s", fault, body)
			}
			continue
		}
		agrees := true
		for j, got := range liftedRuns(b, m.Methods[0], inputs) {
			if counts.runs++; got == "" {
				counts.unknownRuns++
			} else if want := lines[i*len(inputs)+j]; got != want && agrees {
				t.Errorf("%s\n%v in %+v\nlifted:   %s\ncompiled: %s", body, inputs[j], build, got, want)
				agrees = false
			}
		}
		if agrees {
			counts.agreed++
		}
	}
}
