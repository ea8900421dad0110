package ir

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
)

// Sampler offers the small and boundary values at which a speck, or a program
// meant to implement it, is likeliest to change its mind. It serves one goroutine.
type Sampler struct {
	speck     *Speck
	reals     Reals
	clock     bool
	integers  []Value // the speck's constants, in source order
	rationals []Value
	texts     []Value
	byType    map[*Type][]Value
}

// NewSampler gathers the constants of a speck.
func NewSampler(speck *Speck, reals Reals) *Sampler {
	s := &Sampler{speck: speck, reals: reals, clock: speck.ReadsClock(), byType: map[*Type][]Value{}}
	for e := range speck.Expressions() {
		switch {
		case e.Op != OpConst:
		case e.Type.IsInteger():
			s.integers = append(s.integers, e.Value)
		case e.Type.Kind == KindReal:
			s.rationals = append(s.rationals, e.Value.ToReal(ExactReals))
		case e.Type.Kind == KindString:
			s.texts = append(s.texts, e.Value)
		}
	}
	s.integers, s.rationals, s.texts = distinct(s.integers), distinct(s.rationals), distinct(s.texts)
	return s
}

// distinct drops repeats and keeps the order.
func distinct(values []Value) []Value {
	sorted := SetValue(values...)
	seen := make([]bool, len(sorted.Items()))
	var kept []Value
	for _, v := range values {
		if at, _ := sorted.search(v); !seen[at] {
			seen[at], kept = true, append(kept, v)
		}
	}
	return kept
}

// Values lists distinct samples of a type, plainest first and never none: for a
// number 0, 1, 2, -1, each constant with its neighbours, and the extremes; for a
// string the speck's own and fresh ones; for a type with parts a few combinations.
// The caller must not change them.
func (s *Sampler) Values(t *Type) []Value {
	values, known := s.byType[t]
	if !known {
		values = slices.DeleteFunc(distinct(s.list(t)), func(v Value) bool { return !t.Contains(v) })
		s.byType[t] = values
	}
	return values
}

func (s *Sampler) list(t *Type) []Value {
	switch t.Kind {
	case KindBool:
		return []Value{BoolValue(false), BoolValue(true)}
	case KindEnum:
		return countFromZero(len(t.Variants))
	case KindOpaque:
		return countFromZero(3)
	case KindNat, KindInt, KindByte:
		return s.listIntegers(t)
	case KindReal:
		return s.listReals()
	case KindString:
		fresh := []Value{StringValue("a"), StringValue("b"), StringValue("")}
		return slices.Concat(fresh, s.texts, []Value{StringValue("c"), StringValue("é a")}, s.longTexts())
	case KindOption:
		values := []Value{NoneValue()}
		for _, v := range s.Values(t.Elem) {
			values = append(values, SomeValue(v))
		}
		return values
	case KindUnit, KindRecord, KindSet, KindMap, KindList:
		return s.listCompounds(t)
	}
	panic(unhandled(t.Kind))
}

func countFromZero(n int) []Value {
	values := make([]Value, n)
	for i := range values {
		values[i] = IntValue(int64(i))
	}
	return values
}

func (s *Sampler) listIntegers(t *Type) []Value {
	one := IntValue(1)
	values := []Value{IntValue(0), one, IntValue(2), IntValue(-1), IntValue(3), IntValue(-2)}
	values = append(values, s.integers...)
	for _, c := range s.integers {
		values = append(values, c.Sub(one), c.Add(one), negate(c))
	}
	low, high, _ := t.Bounds()
	return append(values, high, low, high.Sub(one), low.Add(one), maxInt, maxInt.Add(one))
}

func (s *Sampler) listReals() []Value {
	half := RationalValue(big.NewRat(1, 2))
	values := []Value{IntValue(0), IntValue(1), half, IntValue(-1), IntValue(2), RationalValue(big.NewRat(1, 10))}
	for _, c := range slices.Concat(s.rationals, s.integers) {
		c = c.ToReal(ExactReals)
		values = append(values, c, arithmetic(OpSub, c, half), arithmetic(OpAdd, c, half), negate(c))
	}
	values = append(values, maxNat, minInt)
	for i, v := range values {
		values[i] = v.ToReal(s.reals)
	}
	return values
}

// longTexts gives strings whose lengths lie around the speck's constants, if it measures any string.
func (s *Sampler) longTexts() []Value {
	const longest = 1024
	measures := false
	for e := range s.speck.Expressions() {
		measures = measures || e.Op == OpSize && e.Args[0].Type.Kind == KindString
	}
	var texts []Value
	for _, c := range s.integers {
		if n, fits := c.Int64(); measures && fits && 1 < n && n <= longest {
			text := string(slices.Repeat([]byte("x"), int(n)+1))
			texts = append(texts, StringValue(text[2:]), StringValue(text[1:]), StringValue(text))
		}
	}
	return texts
}

func (s *Sampler) listCompounds(t *Type) []Value {
	const count = 6
	values := make([]Value, count)
	for n := range values {
		part := 0
		values[n] = assemble(t, (n+1)/2, func(of *Type) Value {
			samples := s.Values(of)
			part++
			if t.Kind == KindRecord {
				return samples[(n+n/3*part)%len(samples)]
			}
			return samples[((n+1)%2+part-1)%len(samples)]
		})
	}
	return values
}

// assemble builds a record, or a collection of up to size elements, from the parts that pick gives.
func assemble(t *Type, size int, pick func(*Type) Value) Value {
	var parts []Value
	switch t.Kind { //nolint:exhaustive // samples are only suggestions
	case KindMap:
		result := EmptyMap()
		for range size {
			result = result.Put(pick(t.Key), pick(t.Elem))
		}
		return result
	case KindSet, KindList:
		for range size {
			parts = append(parts, pick(t.Elem))
		}
		if t.Kind == KindSet {
			return SetValue(parts...)
		}
		return ListValue(parts...)
	default:
		for _, field := range t.Fields {
			parts = append(parts, pick(field.Type))
		}
		return TupleValue(parts...)
	}
}

// Call draws a call of an action for a machine in the given state, whose clock last read now.
func (s *Sampler) Call(rng *rand.Rand, action *Action, state State, now uint64) Call {
	call := Call{Action: action.Name, Args: make([]Value, len(action.Params))}
	for i, param := range action.Params {
		call.Args[i] = s.Draw(rng, param.Type, state)
	}
	if s.clock {
		call.Now = now
		// An extreme reading would pin the clock for the rest of the run, so it is rare.
		if wait, fits := s.Draw(rng, Nat, state).Int64(); fits && (wait < 1<<40 || rng.IntN(8) == 0) {
			call.Now = max(now, now+uint64(wait))
		}
	}
	return call
}

// Draw picks a value of a type. It favours plain samples and what the state
// already holds, since guards mostly ask for a known key or a number near a stored one.
func (s *Sampler) Draw(rng *rand.Rand, t *Type, state State) Value {
	if t.Kind != KindBool && t.Kind != KindEnum && rng.IntN(5) < 2 {
		if v, found := s.drawHeld(rng, t, state); found {
			return v
		}
	}
	samples := s.Values(t)
	switch {
	case t.Kind == KindOption && rng.IntN(4) > 0:
		return SomeValue(s.Draw(rng, t.Elem, state))
	case t.Kind == KindOption:
		return NoneValue()
	case t.Kind == KindRecord || t.Elem != nil:
		return assemble(t, rng.IntN(4), func(of *Type) Value { return s.Draw(rng, of, state) })
	case t.Kind == KindString && rng.IntN(8) == 0:
		return StringValue("k" + strconv.Itoa(rng.IntN(100)))
	case t.Kind != KindEnum && rng.IntN(2) == 0:
		return samples[rng.IntN(min(len(samples), 4))]
	default:
		return samples[rng.IntN(len(samples))]
	}
}

// drawHeld picks one of the values of type t that are anywhere in the state, or an integer near one.
func (s *Sampler) drawHeld(rng *rand.Rand, t *Type, state State) (picked Value, found bool) {
	seen := 0
	var visit func(of *Type, v Value)
	visit = func(of *Type, v Value) {
		if of.IsInteger() && t.IsInteger() || of.Equal(t) {
			if seen++; rng.IntN(seen) == 0 {
				picked = v
			}
		}
		for i, item := range v.Items() {
			switch of.Kind { //nolint:exhaustive // samples are only suggestions
			case KindRecord:
				visit(of.Fields[i].Type, item)
			case KindMap:
				visit(of.Key, item)
				visit(of.Elem, v.MapValues()[i])
			default:
				visit(of.Elem, item)
			}
		}
	}
	for i, variable := range s.speck.State {
		visit(variable.Type, state[i])
	}
	if seen > 0 && t.IsInteger() && rng.IntN(3) == 0 {
		if len(s.integers) > 0 && rng.IntN(2) == 0 { // what is left below a limit
			picked = s.integers[rng.IntN(len(s.integers))].Sub(picked)
		}
		picked = picked.Add(IntValue(rng.Int64N(3) - 1))
	}
	return picked, seen > 0 && t.Contains(picked)
}
