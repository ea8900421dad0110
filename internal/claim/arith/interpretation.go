package arith

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// Kind is a family of interpretations.
type Kind string

// The families, named by how their members' names begin.
const (
	Int       Kind = "int"       // integers, with Euclidean division that is unspecified at zero
	Real      Kind = "real"      // reals, with division that is unspecified at zero
	Signed    Kind = "sbv"       // two's complement words, with truncating division
	Unsigned  Kind = "ubv"       // unsigned words
	Mod       Kind = "mod:"      // as Int, but relations compare residues
	Equiv     Kind = "equiv:"    // as Mod, and functions see only residues too
	Quot      Kind = "quot:"     // the ring Z/NZ, where dividing by a non-unit is unspecified
	Float     Kind = "f"         // IEEE 754 binary floating point, rounding to nearest even
	Singleton Kind = "singleton" // one value
)

// Limits on interpretations.
const (
	MaxWidth           = 256
	MaxModulusDigits   = 1000
	MaxInterpretations = 1024
)

// Interpretation gives meaning to numbers, operators and comparisons.
type Interpretation struct {
	Kind    Kind
	Width   int      // bits of a word or a float
	Modulus *big.Int // the number of residues or of words; nil for Int, Real and Float
}

// Baseline is the interpretation that is always run.
func Baseline() Interpretation { return Interpretation{Kind: Int} }

func (in Interpretation) String() string {
	switch in.Kind {
	case Signed, Unsigned, Float:
		return string(in.Kind) + strconv.Itoa(in.Width)
	case Mod, Equiv, Quot:
		return string(in.Kind) + in.Modulus.String()
	default:
		return string(in.Kind)
	}
}

// MarshalText gives the interpretation's name.
func (in Interpretation) MarshalText() ([]byte, error) { return []byte(in.String()), nil }

// ParseInterpretations reads names such as "real" and "bv8". The result begins with the
// baseline, holds both the signed and the unsigned reading of every width, and has no repeats.
func ParseInterpretations(names []string) ([]Interpretation, error) {
	if len(names) > MaxInterpretations {
		return nil, fmt.Errorf("more than the limit of %d interpretations", MaxInterpretations)
	}
	list := []Interpretation{Baseline()}
	seen := map[string]bool{string(Int): true}
	for _, name := range names {
		named, err := parseInterpretation(strings.TrimSpace(name))
		if err != nil {
			return nil, fmt.Errorf("interpretation %.40q: %w", name, err)
		}
		if key := named[0].String(); !seen[key] {
			seen[key] = true
			list = append(list, named...)
		}
	}
	return list, nil
}

func parseInterpretation(name string) ([]Interpretation, error) {
	family := strings.TrimRightFunc(name, isDigit)
	digits := name[len(family):]
	switch {
	case name == "int", name == "real":
		return []Interpretation{{Kind: Kind(name)}}, nil
	case name == "singleton":
		return []Interpretation{{Kind: Singleton, Modulus: big.NewInt(1)}}, nil
	case name == "f32", name == "f64":
		width, _ := strconv.Atoi(digits)
		return []Interpretation{{Kind: Float, Width: width}}, nil
	case family == "bv", Kind(family) == Signed, Kind(family) == Unsigned:
		width, _ := strconv.Atoi(digits)
		if width < 1 || width > MaxWidth {
			return nil, fmt.Errorf("the width must be from 1 to %d", MaxWidth)
		}
		words := new(big.Int).Lsh(big.NewInt(1), uint(width))
		return []Interpretation{{Signed, width, words}, {Unsigned, width, words}}, nil
	case slices.Contains([]Kind{Mod, Equiv, Quot}, Kind(family)):
		modulus, ok := new(big.Int).SetString(digits, 10)
		if !ok || modulus.Sign() == 0 || len(digits) > MaxModulusDigits {
			return nil, fmt.Errorf("the modulus must be a positive number of at most %d digits", MaxModulusDigits)
		}
		return []Interpretation{{Kind: Kind(family), Modulus: modulus}}, nil
	default:
		return nil, fmt.Errorf("expected one of %s", InterpretationNames)
	}
}

// InterpretationNames lists the accepted names for a user.
const InterpretationNames = "int, real, bvN, sbvN, ubvN, mod:N, quot:N, equiv:N, f32, f64, singleton"

// IsWord reports whether values are bit-vectors.
func (in Interpretation) IsWord() bool { return in.Kind == Signed || in.Kind == Unsigned }

// IsModular reports whether relations compare residues, which have no order.
func (in Interpretation) IsModular() bool { return in.Modulus != nil && !in.IsWord() }

// IsFinite reports whether the domain is the residues of Modulus and nothing else.
func (in Interpretation) IsFinite() bool {
	return in.Modulus != nil && in.Kind != Mod && in.Kind != Equiv
}

// HasIdentity reports whether = means "is the same value", so that equals may replace
// equals anywhere. Every such interpretation is a commutative ring.
func (in Interpretation) HasIdentity() bool {
	return in.Kind == Int || in.Kind == Real || in.IsFinite()
}

// MayBeUnspecified reports whether e is a division whose value the interpretation might leave open.
func (in Interpretation) MayBeUnspecified(e *Expr) bool {
	if !e.Divides() || in.IsWord() || in.Kind == Float || in.Kind == Singleton {
		return false
	}
	divisor := e.Args[1]
	if divisor.Op == Negate {
		divisor = divisor.Args[0]
	}
	return in.Kind == Quot || divisor.Op != Number || divisor.Number.Sign() == 0
}

// Admit fails if a problem uses something that has no meaning in the interpretation.
func (in Interpretation) Admit(p Problem) error {
	if (in.Kind == Real || in.Kind == Quot) && p.Count(Remain) > 0 {
		return fmt.Errorf("%v has no remainder, so %% cannot be used with it", in)
	}
	for _, fact := range p.Facts(Holds) {
		if in.IsModular() && fact.Sign.IsOrder() {
			return fmt.Errorf("%v has no order, so %s cannot be used with it", in, fact.Sign)
		}
	}
	return nil
}

// Simplest gives the ring Z/NZ in place of Mod or Equiv where the problem cannot tell
// them apart. A model in the ring is a model in the original.
func (in Interpretation) Simplest(p Problem) Interpretation {
	if in.Kind == Mod && p.Count(Divide, Remain, Call) == 0 || in.Kind == Equiv && p.Count(Divide, Remain) == 0 {
		in.Kind = Quot
	}
	return in
}
