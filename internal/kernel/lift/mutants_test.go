package lift_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/kernel/lift"
)

var (
	mutantCount = flag.Int("mutants", 20, "how many mutants of the cases to compare with rustc")
	mutantSeed  = flag.Uint64("mutants.seed", 1, "the seed of those mutants")
)

// Tokens of one group can often stand for each other.
var interchangeable = [][]string{
	{"+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"}, {"+=", "-=", "*=", "/=", "=", "|="}, {"==", "!=", "<", "<=", ">", ">="},
	{"0", "1", "2", "7", "255", "-1", "a", "b", "_"}, {"i64", "u64", "u8", "i8", "i32", "usize", "_"}, {"..", "..="}, {"&&", "||"},
	{"&", "&mut ", "*", "", "&&", "-", "!"}, {"mut", "", "ref", "ref mut"}, {"break", "continue", "return Ok(3)"}, {"?", ".unwrap()", ""},
	{"list", "set", "map", "text", "opt", "n"}, {"iter", "into_iter", "iter_mut", "keys", "values"}, {"min", "max", "cmp", "pow"},
	{"take", "skip", "step_by", "nth"}, {"any", "all", "position", "find", "filter", "map", "take_while", "skip_while"},
	{"first", "last", "pop", "len", "count", "next", "rev", "clone", "copied", "cloned", "sum", "enumerate", "is_empty", "into"},
	{"push", "insert", "remove", "contains", "get", "truncate", "swap_remove", "extend"}, {"Some", "Ok", "Err"}, {"|", "move |"},
}

// mutate changes one or two tokens of what a case adds to the probe.
func mutate(random *rand.Rand, source string, token *regexp.Regexp) string {
	start := strings.Index(source, "}\n") + 2
	for range 1 + random.IntN(2) {
		spans := token.FindAllStringIndex(source[start:], -1)
		pick := func() (from, to int) {
			span := spans[random.IntN(len(spans))]
			return start + span[0], start + span[1]
		}
		from, to := pick()
		otherFrom, otherTo := pick()
		choices := []string{source[otherFrom:otherTo]}
		for _, group := range interchangeable {
			if slices.Contains(group, source[from:to]) {
				choices = append(choices, group...)
			}
		}
		if line := source[strings.LastIndexByte(source[:from], '\n')+1:]; !strings.HasPrefix(line, "    pub fn") {
			source = source[:from] + choices[random.IntN(len(choices))] + source[to:]
		}
	}
	return source
}

// A type fault must be one for rustc too, and whatever both accept must do the same.
func TestMutantsAgreeWithRustc(t *testing.T) {
	seeds, random := readCases(t, "runs/*.txt"), rand.New(rand.NewPCG(*mutantSeed, 0))
	token := regexp.MustCompile(`\w+|\.\.=?|[-+*/|=!<>]=|&&|\|\||<<|[-+*/%&|^?!<>=]`)
	faults, seen := map[probeCase]*lift.Fault{}, map[string]bool{}
	var mutants []probeCase
	for len(mutants) < *mutantCount {
		seed := seeds[random.IntN(len(seeds))]
		c := probeCase{fmt.Sprint(len(mutants), " ", seed.title), mutate(random, seed.source, token)}
		file, err := rust.Parse([]byte(c.source))
		if err != nil || seen[c.source] || c.source == seed.source {
			continue
		}
		seen[c.source] = true
		b := newBench(t, probeSpec)
		m, fault := b.firstFault(file)
		if fault == nil {
			// The compiled program may not end where the lifted one is unknown.
			if slices.Contains(liftedRuns(b, m.Methods[0], fullGrid()), "") {
				continue
			}
		} else if fault.Kind != lift.Type || strings.HasPrefix(fault.Message, "cannot find") {
			continue
		}
		mutants, faults[c] = append(mutants, c), fault
	}
	errors := rejections(t, mutants)
	var valid []probeCase
	for _, c := range mutants {
		switch fault := faults[c]; {
		case fault != nil && errors[c] == "":
			t.Errorf("rustc accepts\n%s\nbut: %v", c.source, fault)
		case fault == nil && errors[c] == "":
			valid = append(valid, c)
		case fault == nil:
			t.Logf("only rustc rejects %s: %s", c.title, errors[c])
		}
	}
	t.Logf("%d mutants, %d rejected by rustc", len(mutants), len(errors))
	compareWithCompiled(t, rust.Build{}, valid, func(*testing.T, probeCase, int, int) {})
}
