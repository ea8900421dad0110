package term

import "slices"

// Substitution replaces some terms, usually variables, by others, all at once. It
// remembers its work, so it is cheap to apply to many terms that share parts.
type Substitution struct {
	builder *Builder
	done    map[*Term]*Term
	leaves  uint64
}

// Substitute maps each of from, which must mention a variable, to the term beside it in to.
func (b *Builder) Substitute(from, to []*Term) *Substitution {
	s := &Substitution{builder: b, done: make(map[*Term]*Term, 2*len(from))}
	for i, t := range from {
		mustBe(t.Sort, to[i])
		if t != to[i] {
			s.done[t] = to[i]
			s.leaves |= t.leaves
		}
	}
	return s
}

// Replace is t with one term in place of another.
func (b *Builder) Replace(t, from, to *Term) *Term {
	return b.Substitute([]*Term{from}, []*Term{to}).In(t)
}

// In gives t after the substitution, simplified.
func (s *Substitution) In(t *Term) *Term {
	if t.leaves&s.leaves == 0 {
		return t
	}
	result, ok := s.done[t]
	if !ok {
		result = s.builder.Map(t, s.In)
		s.done[t] = result
	}
	return result
}

// InAll applies the substitution to each of terms.
func (s *Substitution) InAll(terms []*Term) []*Term {
	results := make([]*Term, len(terms))
	for i, t := range terms {
		results[i] = s.In(t)
	}
	return results
}

// Map rebuilds t with f applied to each argument. The body of a function is given
// to f with a stand-in for its variable.
func (b *Builder) Map(t *Term, f func(*Term) *Term) *Term {
	if t.Op == OpLambda {
		return b.Lambda(t.Args[0].Sort, func(x *Term) *Term {
			return f(b.rename(t.Args[1], t.Args[0], x, map[*Term]*Term{}))
		})
	}
	args := make([]*Term, len(t.Args))
	for i, arg := range t.Args {
		args[i] = f(arg)
	}
	if slices.Equal(args, t.Args) {
		return t
	}
	return b.Rebuild(t, args)
}

// Rebuild makes t's operation on other arguments, simplified.
func (b *Builder) Rebuild(t *Term, args []*Term) *Term {
	switch t.Op {
	case OpAnd:
		return b.And(args...)
	case OpTuple:
		return b.Tuple(args...)
	case OpCall:
		return b.Call(t.Name, t.Sort, args...)
	case OpIte:
		return b.Ite(args[0], args[1], args[2])
	case OpOutside:
		return b.Outside(args[0], args[1].Value, args[2].Value)
	case OpPut:
		return b.Put(args[0], args[1], args[2])
	case OpFirst:
		return b.First(args[0], args[1], b.function(args[2]))
	case OpFold:
		return b.Fold(args[0], args[1], func(x, sofar *Term) *Term { return b.Apply(args[2], b.Tuple(x, sofar)) })
	case OpForall:
		return b.Everywhere(args[0].Args[0].Sort, b.function(args[0]))
	case OpConvert:
		return b.Convert(args[0], t.Sort)
	case OpField:
		return b.Field(args[0], t.Index)
	case OpBitAnd, OpBitOr, OpBitXor:
		return b.Bitwise(t.Op, t.Index, args[0], args[1])
	case OpSubstring, OpPrefix, OpSuffix:
		return b.Within(t.Op, args[0], args[1])
	case OpConst, OpVar, OpUnknown, OpBound, OpEmpty:
		return t
	case OpNot, OpNeg, OpChars, OpBytes, OpDecimal, OpIsSome, OpUnwrap, OpSize, OpKeys, OpLen:
		return b.unary(t.Op)(b, args[0])
	case OpEq, OpLe, OpAdd, OpSub, OpMul, OpDiv, OpMod, OpJoin, OpMaybe, OpInsert, OpRemove, OpUnion, OpRange, OpMember,
		OpGet, OpDelete, OpAt, OpAppend:
		return b.binary(t.Op)(b, args[0], args[1])
	case OpFilter, OpImage, OpMapOf, OpListOf, OpKeep, OpExists, OpSum:
		return b.comprehension(t.Op)(b, args[0], b.function(args[1]))
	case OpLambda:
	}
	panic(Unhandled(t.Op))
}

func (*Builder) unary(op Op) func(*Builder, *Term) *Term {
	return [...]func(*Builder, *Term) *Term{
		OpNot: (*Builder).Not, OpNeg: (*Builder).Neg, OpChars: (*Builder).Chars, OpBytes: (*Builder).Bytes,
		OpDecimal: (*Builder).Decimal, OpIsSome: (*Builder).IsSome, OpUnwrap: (*Builder).Unwrap,
		OpSize: (*Builder).Size, OpKeys: (*Builder).Keys, OpLen: (*Builder).Len,
	}[op]
}

func (*Builder) binary(op Op) func(*Builder, *Term, *Term) *Term {
	return [...]func(*Builder, *Term, *Term) *Term{
		OpEq: (*Builder).Eq, OpLe: (*Builder).Le, OpAdd: (*Builder).Add, OpSub: (*Builder).Sub,
		OpMul: (*Builder).Mul, OpDiv: (*Builder).Div, OpMod: (*Builder).Mod, OpJoin: (*Builder).Join,
		OpMaybe: (*Builder).Maybe, OpInsert: (*Builder).Insert, OpRemove: (*Builder).Remove,
		OpUnion: (*Builder).Union, OpRange: (*Builder).Range, OpMember: (*Builder).Member,
		OpGet: (*Builder).Get, OpDelete: (*Builder).Delete, OpAt: (*Builder).At, OpAppend: (*Builder).Append,
	}[op]
}

func (*Builder) comprehension(op Op) func(*Builder, *Term, func(*Term) *Term) *Term {
	return [...]func(*Builder, *Term, func(*Term) *Term) *Term{
		OpFilter: (*Builder).Filter, OpImage: (*Builder).Image, OpMapOf: (*Builder).MapOf, OpListOf: (*Builder).ListOf,
		OpKeep: (*Builder).Keep, OpExists: (*Builder).Exists, OpSum: (*Builder).Sum,
	}[op]
}

// Walk visits each distinct part of the terms once, parents first. It leaves out
// the parts of a term for which visit answers false.
func Walk(visit func(*Term) bool, terms ...*Term) {
	seen := make(map[*Term]struct{}, 64)
	var walk func(terms []*Term)
	walk = func(terms []*Term) {
		for _, t := range terms {
			if _, ok := seen[t]; !ok {
				seen[t] = struct{}{}
				if visit(t) {
					walk(t.Args)
				}
			}
		}
	}
	walk(terms)
}

// Leaves lists the variables and unknowns in the terms, each once.
func Leaves(terms ...*Term) []*Term {
	var leaves []*Term
	Walk(func(t *Term) bool {
		if t.Op == OpVar || t.Op == OpUnknown {
			leaves = append(leaves, t)
		}
		return t.leaves != 0
	}, terms...)
	return leaves
}

// Mentions reports whether any of the variables occurs in t.
func Mentions(t *Term, variables ...*Term) bool {
	var filter uint64
	for _, v := range variables {
		filter |= v.leaves
	}
	if t.leaves&filter == 0 {
		return false
	}
	found := false
	Walk(func(part *Term) bool {
		found = found || len(part.Args) == 0 && slices.Contains(variables, part)
		return !found && part.leaves&filter != 0
	}, t)
	return found
}
