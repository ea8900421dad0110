package term

// deepestBinder is the number of levels that Term.loose can tell apart.
const deepestBinder = 62

// standIn takes a variable that no open binder is using. Callers give it back by
// restoring b.standIns.
func (b *Builder) standIn(sort *Sort) *Term {
	b.standIns++
	return b.intern(&Term{Op: OpVar, Sort: sort, Index: b.standIns}, nil)
}

func (b *Builder) release(standIns int) { b.standIns = standIns }

// Lambda makes a function of one variable. Its level is one above every binder in
// its body, so functions that differ only in their variable's name are one term.
func (b *Builder) Lambda(sort *Sort, body func(x *Term) *Term) *Term {
	defer b.release(b.standIns)
	x := b.standIn(sort)
	open := body(x)
	if open.height >= deepestBinder {
		open = b.Unknown(open.Sort, "loops or quantifiers nested too deeply")
	}
	bound := b.intern(&Term{Op: OpBound, Sort: sort, Index: open.height + 1}, nil)
	return b.node(OpLambda, open.Sort, bound, b.rename(open, x, bound, map[*Term]*Term{}))
}

// Apply gives the body of an [OpLambda] at an argument.
func (b *Builder) Apply(lambda, argument *Term) *Term {
	bound, body := lambda.Args[0], lambda.Args[1]
	mustBe(bound.Sort, argument)
	if body.loose&bound.loose == 0 {
		return body
	}
	defer b.release(b.standIns)
	x := b.standIn(bound.Sort)
	return b.Replace(b.rename(body, bound, x, map[*Term]*Term{}), x, argument)
}

func (b *Builder) function(lambda *Term) func(*Term) *Term {
	return func(x *Term) *Term { return b.Apply(lambda, x) }
}

// rename swaps a stand-in for a bound variable or the reverse. That enables no
// simplification, so it builds nodes as they are.
func (b *Builder) rename(t, from, to *Term, done map[*Term]*Term) *Term {
	if t == from {
		return to
	}
	if len(t.Args) == 0 || t.leaves&from.leaves == 0 && t.loose&from.loose == 0 {
		return t
	}
	if renamed, ok := done[t]; ok {
		return renamed
	}
	args := make([]*Term, len(t.Args))
	for i, arg := range t.Args {
		args[i] = b.rename(arg, from, to, done)
	}
	done[t] = b.intern(t, args)
	return done[t]
}

// binder builds an operation whose last argument is a function. An unknown inside
// it could differ from one element to the next, so the whole is then unknown.
func (b *Builder) binder(op Op, sort *Sort, args ...*Term) *Term {
	if lambda := args[len(args)-1]; lambda.unknown {
		return b.Unknown(sort, ReasonIn(lambda))
	}
	return b.node(op, sort, args...)
}

// Everywhere says that holds is true of every value of a scalar sort. Only a
// solver can work with it.
func (b *Builder) Everywhere(sort *Sort, holds func(x *Term) *Term) *Term {
	lambda := b.Lambda(sort, holds)
	if body := lambda.Args[1]; body.IsClosed() {
		return body
	}
	return b.binder(OpForall, Bool, lambda)
}
