package lower

import (
	"context"
	"errors"
	"strconv"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// mostWork bounds the terms that one query may lower, and with them its memory.
const mostWork = 1_000_000

// ErrTooLarge is the failure of a query whose scalar form would be too large.
var ErrTooLarge = errors.New("the formula grows too large when its collections are written out")

// reach says how far a lowering writes loops out.
type reach struct {
	widest int // the most elements of a range with known bounds
	peek   int // a fold over any other range is stated exactly up to this length
	cut    int // if positive, any other range is assumed to be no longer than this
}

// lowering translates terms and remembers its work, so a term means the same in every query.
type lowering struct {
	*term.Builder
	reach

	heads, scalars, named map[*term.Term]*term.Term
	spans                 map[*term.Term]span
	supports              map[*term.Term]support
	quantifiers           map[*term.Term]*quantifier
	instances             map[[2]*term.Term]*term.Term
	inert                 map[*term.Term]bool // scalar terms by whether nothing in them calls for facts

	origins map[*term.Term]*term.Term // what each stand-in replaces
	symbols map[*term.Term]*symbol    // what is known of a scalar term that lowering made

	assumed []*term.Term // what cutting ranges short takes for granted

	interrupted func() error
	work        int
}

// symbol describes a scalar term that stands for a part of something structured.
type symbol struct {
	root  *term.Term   // the variable that it is read from, if any
	reads []read       // the lookups on the way
	facts []*term.Term // true of it in every model
	text  *term.Term   // the string, or the operation on strings, that it encodes
}

// read is a lookup in a variable, or in collections at one place within it.
type read struct {
	family string
	key    *term.Term
}

func newLowering(b *term.Builder, r reach) *lowering {
	return &lowering{
		Builder: b, reach: r,
		heads: map[*term.Term]*term.Term{}, scalars: map[*term.Term]*term.Term{}, named: map[*term.Term]*term.Term{},
		spans: map[*term.Term]span{}, supports: map[*term.Term]support{}, quantifiers: map[*term.Term]*quantifier{},
		instances: map[[2]*term.Term]*term.Term{},
		inert:     map[*term.Term]bool{}, origins: map[*term.Term]*term.Term{}, symbols: map[*term.Term]*symbol{},
	}
}

// abandoned unwinds a lowering that must stop. Its tables hold finished work only, and stay valid.
type abandoned struct{ reason error }

// guarded runs work that lowers terms, and stops it if it grows too large or the context ends.
func (l *lowering) guarded(ctx context.Context, work func()) (err error) {
	defer func() {
		switch stop := recover().(type) {
		case nil:
		case abandoned:
			err = stop.reason
		default:
			panic(stop)
		}
	}()
	l.interrupted, l.work = ctx.Err, 0
	work()
	return nil
}

func (l *lowering) spend() {
	const betweenLooks = 1024
	if l.work++; l.work > mostWork {
		panic(abandoned{ErrTooLarge})
	}
	if l.work%betweenLooks == 0 {
		if err := l.interrupted(); err != nil {
			panic(abandoned{err})
		}
	}
}

// madeHere starts the names of the variables that lowering makes, and of none in a spec or a program.
const madeHere = "\x00"

// fresh is the variable that plays a role for the given terms.
func (l *lowering) fresh(role string, sort *term.Sort, owners ...*term.Term) *term.Term {
	name := madeHere + role
	for _, owner := range owners {
		name += "." + strconv.Itoa(owner.ID)
	}
	return l.Var(name, sort)
}

// standIn is a variable in place of t, about which queries are told what follows from t's meaning.
func (l *lowering) standIn(t *term.Term, sort *term.Sort) *term.Term {
	v := l.fresh(t.Op.String(), sort, t)
	if t.Op == term.OpSize && isPath(t.Args[0]) { // equal keys then give equal sizes
		v = l.ofKeys(pathOf(t), sort)
	}
	l.origins[v] = t
	return v
}

// name turns the unknowns in t into variables, which unlike them may be used under a binder.
func (l *lowering) name(t *term.Term) *term.Term {
	if !t.HasUnknown() {
		return t
	}
	if t.Op == term.OpUnknown {
		return l.fresh("unknown", t.Sort, t)
	}
	if l.named[t] == nil {
		l.named[t] = l.Map(t, l.name)
	}
	return l.named[t]
}

// scalar lowers a term of a scalar sort, or gives the code of a string.
func (l *lowering) scalar(t *term.Term) *term.Term {
	if t.IsScalar() {
		return t
	}
	result := l.scalars[t]
	if result == nil {
		l.spend()
		if h := l.head(t); h != t {
			result = l.scalar(h)
		} else {
			result = l.translate(t)
		}
		l.scalars[t] = result
	}
	return result
}

// translate lowers a term that is its own head.
func (l *lowering) translate(t *term.Term) *term.Term {
	switch {
	case t.Op == term.OpIte:
		return l.Ite(l.scalar(t.Args[0]), l.scalar(t.Args[1]), l.scalar(t.Args[2]))
	case t.Op == term.OpAnd:
		return l.conjunction(t.Args)
	case t.Op == term.OpEq && t.Args[0].Sort.IsCollection():
		return l.scalar(l.sameContents(t.Args[0], t.Args[1]))
	case t.Op == term.OpEq && t.Args[0].Sort == term.String:
		return l.Eq(l.scalar(t.Args[0]), l.scalar(t.Args[1]))
	case isPath(t):
		return l.readPath(t)
	case t.Sort == term.String || t.Args[0].Sort == term.String:
		return l.textOperation(t)
	}
	if settled := l.settleBySpan(t); settled != nil {
		return settled
	}
	return l.Map(t, l.scalar)
}

func (l *lowering) conjunction(parts []*term.Term) *term.Term {
	lowered := make([]*term.Term, len(parts))
	for i, part := range parts {
		if lowered[i] = l.scalar(part); lowered[i].IsFalse() {
			return l.False
		}
	}
	return l.And(lowered...)
}

// sameContents spells out the equality of two collections.
func (l *lowering) sameContents(x, y *term.Term) *term.Term {
	switch x.Sort.Kind { //nolint:exhaustive // the default panics
	case term.KindList:
		same := func(i *term.Term) *term.Term { return l.Eq(l.At(x, i), l.At(y, i)) }
		return l.And(l.Eq(l.Len(x), l.Len(y)), l.Forall(l.Indices(x), same))
	case term.KindMap:
		return l.Forall(l.Union(l.Keys(x), l.Keys(y)), func(key *term.Term) *term.Term {
			return l.And(l.Has(x, key), l.Has(y, key), l.Eq(l.Get(x, key), l.Get(y, key)))
		})
	case term.KindSet:
		if l.holdsImage(x) || l.holdsImage(y) {
			return l.And(l.Subset(x, y), l.Subset(y, x))
		}
		return l.Forall(l.Union(x, y), func(e *term.Term) *term.Term { return l.And(l.Member(e, x), l.Member(e, y)) })
	default:
		panic(term.Unhandled(x.Sort))
	}
}
