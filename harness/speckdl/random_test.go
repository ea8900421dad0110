package speckdl_test

import (
	"errors"
	"flag"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lagrangia/lagrangia/harness/speckdl"
)

var randomPrograms = flag.Int("programs", 1500, "how many random programs to read")

// grammar pays no heed to types, so that it meets every pairing of them. A rule is named by its sign.
var grammar = map[byte][]string{
	'~': strings.Fields(`n i r yes text hue grip set map list some absent p token tokens arg v w ghost n i v
		0 1 -2 0.5 "a" true null None Green emptySet emptyMap [] map.values map.keys p.x token.a token.b.c now()`),
	'$': {
		"($ + $)", "($ - $)", "($ % $)", "-($)", "($ == $)", "($ != $)", "($ < $)", "($ in $)", "($ and $)", "not ($)",
		"($ union $)", `($ \ $)`, "($ :: $)", "($ subsetOf $)", "{$}", "{$, $}", "[$, $]", "[$ .. $]", "{($) -> ($)}",
		"{ a: $ }", "{ x: $, y: $ }", "{ ...$, x: $ }", "($).a", "($)[$]", "($).or($)", "Some($)", "size($)", "sum($)", "min($, $)",
		"append($, $)", "take($, $)", "mapKeys($, $)", "String($)", "old($)", "(if yes: $ else $)", "(forall q in $: q == $)",
	},
	'@': {"n", "i", "r", "set", "map", "list", "some", "p", "token", "tokens", "v", "w", "v[$]", "map[$]", "list[$]", "token.a", "v.a"},
	'#': {
		"@ := $", "@ := $", "require $ == $", "let w := $", "return $", "emit E { f: $ }", "postcondition: $ == $",
		"if yes { # }", "for q in $ { @ := q }", "@.remove($)", "@.add($)",
	},
}

func expand(rng *rand.Rand, text string, depth int) string {
	var out strings.Builder
	for _, c := range []byte(text) {
		if c == '$' && rng.IntN(4) < depth {
			c = '~'
		}
		if rules := grammar[c]; rules != nil {
			out.WriteString(expand(rng, rules[rng.IntN(len(rules))], depth+1))
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}

func TestRandomProgramsAreWellFormedOrRefused(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	read := 0
	for range *randomPrograms {
		action := expand(rng, "action A(arg: Token) {\nlet v := $\n#\n#\n}", 1)
		specks, err := speckdl.Parse("random", wrap(world+"state { token: Token; tokens: Set(Token) }\n"+action))
		if mistake := new(speckdl.Error); errors.As(err, &mistake) {
			continue
		}
		read++
		requireValid(t, specks)
		// Pseudo-code has no type to keep, so only the rest must come back unchanged.
		if text := speckdl.Print(specks...); !strings.Contains(text, "UntypedValue") && !strings.Contains(text, "pseudocode") {
			requireRoundTrip(t, specks)
		} else if _, err := speckdl.Parse("printed", []byte(text)); err != nil {
			t.Fatalf("%v\n%s", err, action)
		}
	}
	if read < *randomPrograms/2 {
		t.Errorf("only %d programs were read", read)
	}
}
