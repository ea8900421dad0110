package term

import "slices"

// mostCopies bounds how often nested loops over constant ranges are written out.
const mostCopies = 256

// Pass is what one run of a loop's body does to the carried values.
type Pass struct {
	Next []*Term // the values where the loop goes on
	Stop *Term   // whether the loop ends here; nil for never
	Exit []*Term // the values where it does
}

// Loop gives the carried values after body has run for each element of domain. An
// [OpRange] is gone through in ascending order. Any other set has no order, and a
// value that may depend on it is an unknown whose reason starts with place.
//
// Carry everything that the body may change, flags for failure and early return
// included; values that it leaves alone cost nothing. Build the body as if it ran
// unconditionally, and have each flag grow as "flag or condition". Searches, sums,
// flags, and updates that touch one key per element come out in closed forms that
// a solver can reason about. Anything else is an [OpFold], which a proof can only
// match with one that takes the same steps. The body may be called more than once.
func (b *Builder) Loop(domain *Term, carried []*Term, place string, body func(x *Term, carried []*Term) Pass) []*Term {
	elements, few := b.fewElements(domain)
	if few && (domain.Op == OpRange || len(elements) <= 1) && b.unrolled*len(elements) <= mostCopies {
		return b.unroll(elements, carried, body)
	}
	first := &loop{Builder: b, domain: domain, present: b.True}
	results := first.run(carried, place, body)
	if first.present.IsTrue() || ReasonIn(results...) == "" {
		return results
	}
	// Whether an entry is there yet depends on the order, unless it was there from the start.
	surer := (&loop{Builder: b, domain: domain, present: b.True, assumesPresent: true}).run(carried, place, body)
	for i, result := range results {
		if result.unknown && !surer[i].unknown {
			results[i] = b.Ite(first.present, surer[i], result)
		}
	}
	return results
}

func (l *loop) run(carried []*Term, place string, body func(x *Term, carried []*Term) Pass) []*Term {
	b := l.Builder
	defer b.release(b.standIns)
	l.x = b.standIn(l.domain.Sort.Elem())
	l.reason = place + ": a loop over an unordered collection whose result may depend on the order"
	var holders []*Term
	for _, start := range b.scatter(carried) {
		holders = append(holders, b.standIn(start.Sort))
		l.values = append(l.values, &loopValue{holder: holders[len(holders)-1], start: start})
	}
	pass := body(l.x, b.gather(carried, holders))
	if pass.Stop == nil {
		pass.Stop, pass.Exit = b.False, pass.Next
	}
	l.stop = pass.Stop
	next, exit := b.scatter(pass.Next), b.scatter(pass.Exit)
	for i, v := range l.values {
		v.next, v.exit = next[i], exit[i]
	}
	l.assumeElement()
	l.findSteady()
	l.readThroughChoices()
	single := l.atOneElement()
	restore := l.narrowToEntries()
	results := restore(l.results())
	for i, result := range single {
		if results[i].unknown {
			results[i] = result
		}
	}
	return b.gather(carried, results)
}

func (b *Builder) unroll(elements, carried []*Term, body func(x *Term, carried []*Term) Pass) []*Term {
	defer func(copies int) { b.unrolled = copies }(b.unrolled)
	b.unrolled *= max(len(elements), 1)
	var stopping []Pass
	for _, element := range elements {
		pass := body(element, slices.Clone(carried))
		carried = pass.Next
		if pass.Stop != nil {
			stopping = append(stopping, pass)
		}
		if pass.Stop == b.True {
			break
		}
	}
	carried = slices.Clone(carried)
	for _, pass := range slices.Backward(stopping) {
		for i := range carried {
			carried[i] = b.Ite(pass.Stop, pass.Exit[i], carried[i])
		}
	}
	return carried
}

// scatter takes tuples apart, so that each field of a carried record is summarised by itself.
func (b *Builder) scatter(values []*Term) []*Term {
	var parts []*Term
	for _, value := range values {
		if value.Sort.Kind != KindTuple {
			parts = append(parts, value)
			continue
		}
		for i := range value.Sort.Parts {
			parts = append(parts, b.scatter([]*Term{b.Field(value, i)})...)
		}
	}
	return parts
}

// gather undoes scatter for values of the same sorts as like.
func (b *Builder) gather(like, parts []*Term) []*Term {
	var take func(sort *Sort) *Term
	take = func(sort *Sort) *Term {
		if sort.Kind == KindTuple {
			return b.tupleOf(sort, func(i int) *Term { return take(sort.Parts[i]) })
		}
		part := parts[0]
		parts = parts[1:]
		return part
	}
	values := make([]*Term, len(like))
	for i, model := range like {
		values[i] = take(model.Sort)
	}
	return values
}

// loop is a loop being summarised. Its terms are over x and the holders.
type loop struct {
	*Builder
	domain, x, stop *Term
	values          []*loopValue
	reason          string
	// present says that each entry to which a map was narrowed is there at the start.
	present        *Term
	assumesPresent bool // the results need be right only where that holds
}

type loopValue struct {
	holder     *Term // stands for the value at the start of a pass
	start      *Term
	next, exit *Term
	steady     bool  // it stays at start while the loop goes on
	final      *Term // after all passes that do not stop
	addend     *Term // what a pass adds, where the value is a sum
}

func (l *loop) isOrdered() bool { return l.domain.Op == OpRange }

// at turns a term over x into a function.
func (l *loop) at(t *Term) func(*Term) *Term {
	if t.unknown { // each element needs its own unknowns
		return func(*Term) *Term { return l.Unknown(t.Sort, ReasonIn(t)) }
	}
	return func(x *Term) *Term { return l.Replace(t, l.x, x) }
}

// changing lists the values whose holders t mentions.
func (l *loop) changing(t *Term) []*loopValue {
	var mentioned []*loopValue
	for _, v := range l.values {
		if !v.steady && Mentions(t, v.holder) {
			mentioned = append(mentioned, v)
		}
	}
	return mentioned
}

// settle puts what is known to hold at the start of every pass into the loop's terms.
func (l *loop) settle(from, to []*Term) { l.rewrite(l.Substitute(from, to).In) }

func (l *loop) rewrite(f func(*Term) *Term) {
	l.stop = f(l.stop)
	for _, v := range l.values {
		v.next, v.exit = f(v.next), f(v.exit)
	}
}

// assumeElement settles the tests that x is in the domain, as reading a collection at it makes.
func (l *loop) assumeElement() { l.rewrite(l.assuming(l.Member(l.x, l.domain)).In) }

// assuming settles the tests of x that a condition is made of.
func (l *loop) assuming(condition *Term) *Substitution {
	var tests, outcomes []*Term
	for _, test := range Conjuncts(condition) {
		outcome := l.True
		if test.Op == OpNot {
			test, outcome = test.Args[0], l.False
		}
		if Mentions(test, l.x) {
			tests, outcomes = append(tests, test), append(outcomes, outcome)
		}
	}
	return l.Substitute(tests, outcomes)
}

func (l *loop) findSteady() {
	for {
		var holders, starts []*Term
		for _, v := range l.values {
			if !v.steady && (v.next == v.holder || v.next == v.start ||
				v.start.Op == OpConst && l.Replace(v.next, v.holder, v.start) == v.start) {
				v.steady, v.final = true, v.start
				holders, starts = append(holders, v.holder), append(starts, v.start)
			}
		}
		if len(holders) == 0 {
			return
		}
		l.settle(holders, starts)
	}
}

func (l *loop) results() []*Term {
	l.findSteady()
	switch {
	case l.stop == l.False:
		l.solve()
		return l.each(func(v *loopValue) *Term { return v.final })
	case !l.isOrdered():
		return l.searchSet()
	case len(l.changing(l.stop)) == 0:
		return l.searchRange()
	}
	// When the loop stops depends on what it has done so far: carry that too.
	done := &loopValue{holder: l.standIn(Bool), start: l.False}
	done.next, done.exit = l.Or(done.holder, l.stop), l.True
	count := len(l.values)
	for _, v := range l.values {
		if v.steady && v.exit == v.start {
			continue
		}
		v.next, v.steady, v.final = l.Ite(done.holder, v.holder, l.Ite(l.stop, v.exit, v.next)), false, nil
	}
	l.values, l.stop = append(l.values, done), l.False
	return l.results()[:count]
}

func (l *loop) each(result func(*loopValue) *Term) []*Term {
	results := make([]*Term, len(l.values))
	for i, v := range l.values {
		results[i] = result(v)
	}
	return results
}

// searchRange runs the loop up to the first element that stops it, and then that last pass.
func (l *loop) searchRange() []*Term {
	stops := l.Exists(l.domain, l.at(l.stop))
	low := l.domain.Args[0]
	last := l.First(low, l.domain.Args[1], l.at(l.stop))
	l.domain = l.Range(low, last)
	l.solve()
	holders := l.each(func(v *loopValue) *Term { return v.holder })
	finals := l.each(func(v *loopValue) *Term { return v.final })
	lastPass := l.Substitute(append(holders, l.x), append(finals, last))
	return l.each(func(v *loopValue) *Term { return l.Ite(stops, lastPass.In(v.exit), v.final) })
}

// searchSet summarises an unordered loop that may stop. If it does, any of the
// other elements may have come first.
func (l *loop) searchSet() []*Term {
	l.solve()
	stops := l.Unknown(Bool, l.reason)
	if regular, ever := l.ever(l.stop); ever != nil {
		stops = l.Ite(regular, ever, stops)
	}
	stopping := l.assuming(l.stop)
	return l.each(func(v *loopValue) *Term {
		exit := stopping.In(v.exit)
		if l.isPlain(exit) && !Mentions(exit, l.x) {
			return l.Ite(stops, exit, v.final)
		}
		stopped := l.agreedExit(v.start, exit)
		if v.start.Sort == Bool {
			// A flag that no element raises stays as it was, in any order.
			either := l.Ite(l.stop, v.exit, v.next)
			if raised, ok := l.raises(either, v.holder); ok && len(l.changing(raised)) == 0 {
				stopped = l.Or(v.start, l.And(l.Exists(l.domain, l.at(raised)), stopped))
			}
		}
		return l.Ite(stops, stopped, v.final)
	})
}

// solve finds every value's final form, ignoring that the loop may stop.
func (l *loop) solve() {
	for progress := true; progress; {
		progress = false
		for _, v := range l.values {
			if v.final == nil && l.summarise(v) {
				progress = true
			}
		}
	}
	for _, v := range l.values {
		if v.final == nil {
			v.final = l.fold(v)
		}
	}
}

// fold is the general form of a value, carrying only what it depends on.
func (l *loop) fold(v *loopValue) *Term {
	group := []*loopValue{v}
	for i := 0; i < len(group); i++ {
		for _, other := range l.changing(group[i].next) {
			if !slices.Contains(group, other) {
				group = append(group, other)
			}
		}
	}
	slices.SortStableFunc(group[1:], func(p, q *loopValue) int { return compareTerms(p.start, q.start) })
	var holders, starts, nexts []*Term
	for _, member := range group {
		holders, starts, nexts = append(holders, member.holder), append(starts, member.start), append(nexts, member.next)
	}
	// A flag that nothing else reads can start lowered, whatever came before the loop.
	_, isFlag := l.raises(v.next, v.holder)
	isFlag = isFlag && !Mentions(l.Tuple(nexts[1:]...), v.holder)
	if isFlag {
		starts[0] = l.False
	}
	next := l.Tuple(nexts...)
	if next.unknown {
		return l.Unknown(v.start.Sort, ReasonIn(next))
	}
	fold := l.inAnyOrder
	if l.isOrdered() {
		fold = func(start *Term, step func(x, sofar *Term) *Term) *Term { return l.Fold(l.domain, start, step) }
	}
	folded := l.Field(fold(l.Tuple(starts...), func(x, sofar *Term) *Term {
		parts := []*Term{x}
		for i := range group {
			parts = append(parts, l.Field(sofar, i))
		}
		return l.Substitute(append([]*Term{l.x}, holders...), parts).In(next)
	}), 0)
	if isFlag {
		return l.Or(v.start, folded)
	}
	return folded
}
