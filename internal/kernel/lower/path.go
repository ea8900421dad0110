package lower

import (
	"math"
	"slices"
	"strconv"

	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// path is a part of a variable. Parts that differ only in their keys share a name.
type path struct {
	root  *term.Term
	name  string
	reads []read
}

// isPath reports whether a term that is its own head is a part of a variable.
func isPath(t *term.Term) bool {
	switch t.Op { //nolint:exhaustive // nothing else reads a part of a variable
	case term.OpVar, term.OpUnknown, term.OpCall, term.OpField, term.OpIsSome, term.OpUnwrap,
		term.OpKeys, term.OpGet, term.OpLen, term.OpAt, term.OpMember:
		return true
	default:
		return false
	}
}

// lookup gives the collection and the key of a term that reads one at the other.
func lookup(t *term.Term) (collection, key *term.Term) {
	switch t.Op { //nolint:exhaustive // nothing else takes a key
	case term.OpMember:
		return t.Args[1], t.Args[0]
	case term.OpGet, term.OpAt:
		return t.Args[0], t.Args[1]
	default:
		return nil, nil
	}
}

func pathOf(t *term.Term) path {
	if len(t.Args) == 0 || t.Op == term.OpCall {
		return path{root: t, name: t.Name + "@" + strconv.Itoa(t.ID)}
	}
	if collection, key := lookup(t); key != nil {
		p := pathOf(collection)
		return path{p.root, p.name + "." + t.Op.String(), append(slices.Clip(p.reads), read{p.name, key})}
	}
	p := pathOf(t.Args[0])
	switch t.Op { //nolint:exhaustive // the other steps are named by their operation
	case term.OpKeys: // a map and its keys are one family
	case term.OpField:
		p.name += "." + strconv.Itoa(t.Index)
	default:
		p.name += "." + t.Op.String()
	}
	return p
}

// readPath lowers a scalar or a string within a variable to a function of the keys that lead to it.
func (l *lowering) readPath(t *term.Term) *term.Term {
	p := pathOf(t)
	s, sort := &symbol{root: p.root, reads: p.reads}, t.Sort
	if sort == term.String {
		sort = term.Int
	}
	result := l.ofKeys(p, sort)
	if t.Op == term.OpLen {
		s.facts = []*term.Term{l.fitsMemory(result)}
	}
	if earlier := l.symbols[result]; earlier == nil {
		l.symbols[result] = s
	}
	return result
}

// ofKeys applies the function that is named after a path to the keys on it.
func (l *lowering) ofKeys(p path, sort *term.Sort) *term.Term {
	var args []*term.Term
	for _, r := range p.reads {
		args = l.flatten(args, r.key)
	}
	if len(args) == 0 {
		return l.Var(madeHere+p.name, sort)
	}
	return l.Call(p.name, sort, args...)
}

func (l *lowering) fitsMemory(count *term.Term) *term.Term {
	return l.And(l.Le(l.Int(0), count), l.Le(count, l.Int(math.MaxInt64)))
}

// flatten appends scalars that are the same for two keys exactly if the keys are.
func (l *lowering) flatten(scalars []*term.Term, key *term.Term) []*term.Term {
	switch key.Sort.Kind {
	case term.KindTuple:
		for i := range key.Sort.Parts {
			scalars = l.flatten(scalars, l.Field(key, i))
		}
		return scalars
	case term.KindOption:
		present := l.IsSome(key)
		return l.flatten(append(scalars, l.scalar(present)), l.Ite(present, l.Unwrap(key), l.Zero(key.Sort.Elem())))
	case term.KindSet, term.KindMap, term.KindList:
		// A collection is known by a number, whose origin is marked by being a tuple of it alone.
		return append(scalars, l.standIn(l.Tuple(key), term.Int))
	case term.KindBool, term.KindInt, term.KindReal, term.KindFloat, term.KindString:
		return append(scalars, l.scalar(key))
	}
	panic(term.Unhandled(key.Sort))
}
