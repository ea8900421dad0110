package term

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// Builder makes terms. It serves one goroutine. Arguments of the wrong sort are a
// bug in the caller, and panic.
type Builder struct {
	True, False *Term

	table    map[uint64]*Term
	count    int
	ceiling  int // the count at which Bounded gives up; 0 outside it
	unknowns int
	standIns int // how many stand-ins are in use
	unrolled int // how many copies of the current loop body are being built
}

// NewBuilder makes an empty builder.
func NewBuilder() *Builder {
	b := &Builder{table: make(map[uint64]*Term, 512), unrolled: 1}
	b.True, b.False = b.Const(Bool, ir.BoolValue(true)), b.Const(Bool, ir.BoolValue(false))
	return b
}

// Count is the number of distinct terms built so far.
func (b *Builder) Count() int { return b.count }

// Bool is a boolean constant.
func (b *Builder) Bool(value bool) *Term {
	if value {
		return b.True
	}
	return b.False
}

// Int is an integer constant.
func (b *Builder) Int(n int64) *Term { return b.Const(Int, ir.IntValue(n)) }

// Text is a string constant.
func (b *Builder) Text(s string) *Term { return b.Const(String, ir.StringValue(s)) }

// Zero is the sort's default: zero, false, empty or absent.
func (b *Builder) Zero(sort *Sort) *Term { return b.Const(sort, sort.Zero()) }

// Const spells out a value of any sort.
func (b *Builder) Const(sort *Sort, value ir.Value) *Term {
	items := value.Items()
	switch sort.Kind {
	case KindTuple:
		return b.tupleOf(sort, func(i int) *Term { return b.Const(sort.Parts[i], items[i]) })
	case KindOption:
		if len(items) == 0 {
			return b.None(sort.Elem())
		}
		return b.Some(b.Const(sort.Elem(), items[0]))
	case KindSet, KindList, KindMap:
		result := b.node(OpEmpty, sort)
		for i, item := range items {
			part := b.Const(sort.Parts[0], item)
			switch sort.Kind { //nolint:exhaustive // the case above lists these three
			case KindSet:
				result = b.Insert(result, part)
			case KindList:
				result = b.Append(result, part)
			case KindMap:
				result = b.Put(result, part, b.Const(sort.Elem(), value.MapValues()[i]))
			}
		}
		return result
	case KindBool, KindInt, KindReal, KindFloat, KindString:
		return b.intern(&Term{Op: OpConst, Sort: sort, Value: value}, nil)
	}
	panic(Unhandled(sort))
}

// Var is the variable with this name and sort. Any text may be a name.
func (b *Builder) Var(name string, sort *Sort) *Term {
	return b.intern(&Term{Op: OpVar, Sort: sort, Name: name}, nil)
}

// Unknown is a new value about which nothing is known. The reason names the
// construct and its place.
func (b *Builder) Unknown(sort *Sort, reason string) *Term {
	b.unknowns++
	return b.intern(&Term{Op: OpUnknown, Sort: sort, Name: reason, Index: b.unknowns}, nil)
}

// Call applies an uninterpreted function. A name must always go with the same sorts.
func (b *Builder) Call(name string, sort *Sort, args ...*Term) *Term {
	return b.intern(&Term{Op: OpCall, Sort: sort, Name: name}, args)
}

func (b *Builder) node(op Op, sort *Sort, args ...*Term) *Term {
	return b.intern(&Term{Op: op, Sort: sort}, args)
}

// intern gives the one term that has head's operation and the given arguments,
// which it puts in order if the operation is commutative.
func (b *Builder) intern(head *Term, args []*Term) *Term {
	switch head.Op { //nolint:exhaustive // no other operation commutes
	case OpAnd, OpEq, OpAdd, OpMul, OpBitAnd, OpBitOr, OpBitXor:
		slices.SortFunc(args, compareTerms)
	}
	hash := headHash(head)
	for _, arg := range args {
		hash = mix(hash, arg.hash)
	}
	first := b.table[hash]
	for t := first; t != nil; t = t.collision {
		if t.Op == head.Op && t.Sort == head.Sort && t.Index == head.Index && t.Name == head.Name &&
			slices.Equal(t.Args, args) && t.Value.Equal(head.Value) {
			return t
		}
	}
	if b.count == b.ceiling && b.ceiling > 0 {
		panic(ErrTooMany)
	}
	t := &Term{
		Op: head.Op, Sort: head.Sort, Value: head.Value, Name: head.Name, Index: head.Index,
		Args: append([]*Term(nil), args...), ID: b.count, hash: hash, collision: first,
	}
	t.summarise()
	b.table[hash] = t
	b.count++
	return t
}

func (t *Term) summarise() {
	t.structured = !t.Sort.IsScalar()
	for _, arg := range t.Args {
		t.leaves |= arg.leaves
		t.loose |= arg.loose
		t.height = max(t.height, arg.height)
		t.unknown = t.unknown || arg.unknown
		t.structured = t.structured || arg.structured
	}
	switch t.Op { //nolint:exhaustive // any other term has only what its parts have
	case OpVar, OpUnknown:
		// Stand-ins have bits of their own, so that binding one skips large closed parts.
		const standInBits = 8
		t.leaves = 1 << (standInBits + t.hash%(64-standInBits))
		if t.Op == OpVar && t.Index > 0 {
			t.leaves = 1 << (t.Index % standInBits)
		}
		t.unknown = t.Op == OpUnknown
	case OpBound:
		t.loose = 1 << t.Index
	case OpLambda:
		t.loose &^= t.Args[0].loose
		t.height = t.Args[0].Index
	case OpFirst:
		t.structured = true
	}
}

func compareTerms(x, y *Term) int {
	if x.hash != y.hash {
		return cmp.Compare(x.hash, y.hash)
	}
	return cmp.Compare(x.ID, y.ID)
}

func headHash(head *Term) uint64 {
	hash := mix(head.Sort.hash, uint64(head.Op)|uint64(head.Index)<<8)
	if head.Op != OpConst {
		return mixText(hash, head.Name)
	}
	switch head.Sort.Kind { //nolint:exhaustive // the other constants are integers and booleans
	case KindReal:
		return mixText(hash, head.Value.Rational().RatString())
	case KindFloat:
		return mix(hash, math.Float64bits(head.Value.Float()))
	case KindString:
		return mixText(hash, head.Value.Text())
	}
	if small, fits := head.Value.Int64(); fits {
		return mix(hash, uint64(small))
	}
	for _, word := range head.Value.Big().Bits() {
		hash = mix(hash, uint64(word))
	}
	return mix(hash, uint64(head.Value.Sign()))
}

func mix(hash, word uint64) uint64 {
	hash = (hash<<5 | hash>>59) ^ word
	hash *= 0x9E3779B97F4A7C15
	return hash ^ hash>>29
}

func mixText(hash uint64, text string) uint64 {
	for i := range len(text) {
		hash = mix(hash, uint64(text[i]))
	}
	return hash
}

func mustBe(sort *Sort, terms ...*Term) {
	for _, t := range terms {
		if t.Sort != sort {
			panic(fmt.Sprintf("term: %s has sort %s, not %s", t.show(3), t.Sort, sort))
		}
	}
}

// ReasonIn says why the first unknown in the terms is one, or gives "" if there is none.
func ReasonIn(terms ...*Term) string {
	for {
		at := slices.IndexFunc(terms, (*Term).HasUnknown)
		switch {
		case at < 0:
			return ""
		case terms[at].Op == OpUnknown:
			return terms[at].Name
		}
		terms = terms[at].Args
	}
}
