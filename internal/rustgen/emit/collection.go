package emit

import (
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/lists"
)

func (f *function) collection(e *ir.Expr) code {
	if isChange(e) {
		return f.changedCopy(e)
	}
	switch e.Op {
	case ir.OpSet, ir.OpList, ir.OpMap:
		return f.listed(e)
	case ir.OpRange, ir.OpIndices, ir.OpKeys, ir.OpValues:
		return f.collect(f.iterate(e, false), e.Type)
	case ir.OpElements:
		return f.collect(f.iterate(e.Args[0], false), e.Type)
	case ir.OpForall, ir.OpExists:
		return f.quantifier(e)
	case ir.OpIndex:
		if isEntry(e) {
			return place(f.operand(e.Args[0]).receiver() + "[" + f.operand(e.Args[1]).borrowed() + "]")
		}
		return place(f.operand(e.Args[0]).receiver() + "[" + f.position(e.Args[1]) + "]")
	case ir.OpIn:
		return f.membership(e)
	case ir.OpSize:
		return f.size(e.Args[0])
	case ir.OpSum:
		return f.sum(e)
	case ir.OpConcat:
		template, args := f.pieces(e)
		return atom("format!(" + strings.Join(append([]string{Quote(template)}, args...), ", ") + ")")
	case ir.OpFill:
		return f.fill(e)
	default:
		return f.setOperation(e)
	}
}

func (f *function) listed(e *ir.Expr) code {
	if len(e.Args) == 0 {
		return f.empty(e.Type)
	}
	items := f.values(e.Args)
	if e.Op == ir.OpMap {
		var entries []string
		for entry := range slices.Chunk(items, 2) {
			entries = append(entries, "("+entry[0]+", "+entry[1]+")")
		}
		items = entries
	}
	array := "[" + strings.Join(items, ", ") + "]"
	switch {
	case e.Op == ir.OpList:
		return atom("vec!" + array)
	case isVec(e.Type):
		return f.callSupport(distinctFunction, "vec!"+array)
	default:
		return atom(f.types.container(e.Type) + "::from(" + array + ")")
	}
}

// iterator is a Rust iterator over the elements of a set or list.
type iterator struct {
	code
	borrows bool // it yields references
}

// iterate goes through a collection, or through a copy of it. A map's values come once per key.
func (f *function) iterate(e *ir.Expr, copied bool) iterator {
	method, of := "iter", e
	switch e.Op {
	case ir.OpRange:
		before := f.suffixed
		f.suffixed = isLoose(e)
		first, last := f.converted(e.Args[0], e.Type.Elem), f.converted(e.Args[1], e.Type.Elem)
		f.suffixed = before
		return iterator{code: code{text: first.at(rust.Adding) + "..=" + last.at(rust.Adding)}}
	case ir.OpIndices:
		return iterator{code: code{text: "0.." + f.size(e.Args[0]).text}}
	case ir.OpKeys:
		method, of = "keys", e.Args[0]
	case ir.OpValues:
		method, of = "values", e.Args[0]
	}
	collection := f.operand(of)
	if copied {
		collection = kept(collection, of.Type)
	}
	return iterator{collection.call(method), true}
}

// element declares the variable that takes an iterator's items, and gives its pattern.
func (f *function) element(at site, t *ir.Type, borrowed bool) string {
	declared, _ := f.declare(at)
	name := declared.code.text
	switch {
	case borrowed && isCopy(t):
		return "&" + name
	case borrowed:
		declared.code = dereference(name)
	}
	return name
}

func (f *function) collect(items iterator, t *ir.Type) code {
	if items.borrows {
		items.code = items.call("cloned")
	}
	collected := items.call("collect::<" + f.types.spell(t) + ">")
	if t.Kind == ir.KindSet && isVec(t) {
		return f.callSupport(distinctFunction, collected.text)
	}
	return collected
}

func (f *function) quantifier(e *ir.Expr) code {
	defer f.scoped()()
	over, body := f.iterate(e.Args[0], false), e.Args[1]
	pattern := f.element(site{expr: e, name: e.Name}, e.Args[0].Type.Elem, over.borrows)
	switch stopsEarly := e.Args[0].Type.Kind == ir.KindList || !canBeUndefinedWithin(e); {
	case stopsEarly && e.Op == ir.OpForall:
		return over.call("all", "|"+pattern+"| "+f.expr(body).text)
	case stopsEarly:
		return over.call("any", "|"+pattern+"| "+f.expr(body).text)
	// A body that is undefined for any element of a set must panic, whichever comes first.
	case e.Op == ir.OpForall:
		return infix(over.call("filter", "|&"+pattern+"| "+f.negated(body).text).call("count"), "==", atom("0"))
	default:
		return infix(over.call("filter", "|&"+pattern+"| "+f.expr(body).text).call("count"), ">", atom("0"))
	}
}

// canBeUndefinedWithin asks [ir.Expr.CanBeUndefined] of a quantifier's body, knowing
// that m[k] is there for every k in m.keys.
func canBeUndefinedWithin(quantifier *ir.Expr) bool {
	over := quantifier.Args[0]
	bound := &ir.Expr{Op: ir.OpLocal, Type: over.Type.Elem, Name: quantifier.Name}
	if over.Op != ir.OpKeys || mentions(over, bound) {
		return quantifier.Args[1].CanBeUndefined()
	}
	entry := operation(ir.OpIndex, over.Args[0].Type.Elem, over.Args[0], bound)
	var withoutEntry func(e *ir.Expr) *ir.Expr
	withoutEntry = func(e *ir.Expr) *ir.Expr {
		binds := e.Op == ir.OpLet || e.Op == ir.OpForall || e.Op == ir.OpExists
		switch {
		case e.Equal(entry):
			return operation(ir.OpUnknown, e.Type)
		case binds && mentions(entry, &ir.Expr{Op: ir.OpLocal, Name: e.Name}):
			return e
		}
		return operation(e.Op, e.Type, lists.Map(e.Args, withoutEntry)...)
	}
	return withoutEntry(quantifier.Args[1]).CanBeUndefined()
}

// plainMembership gives x in {a, b} or x in [a..b] as comparisons, or nil where
// that would repeat much or skip something undefined.
func plainMembership(e *ir.Expr) *ir.Expr {
	const mostAlternatives = 8
	needle, in := e.Args[0], e.Args[1]
	switch {
	case in.Op == ir.OpRange:
		atLeast, atMost := operation(ir.OpGe, ir.Bool, needle, in.Args[0]), operation(ir.OpLe, ir.Bool, needle, in.Args[1])
		if !in.Args[1].CanBeUndefined() {
			return operation(ir.OpAnd, ir.Bool, atLeast, atMost)
		}
		// Either way the upper bound is evaluated.
		return operation(ir.OpIf, ir.Bool, atMost, atLeast, operation(ir.OpAnd, ir.Bool, atLeast, atMost))
	case in.Op != ir.OpSet && in.Op != ir.OpList, len(in.Args) == 0, len(in.Args) > mostAlternatives, in.CanBeUndefined():
		return nil
	}
	plain := operation(ir.OpEq, ir.Bool, needle, in.Args[0])
	for _, alternative := range in.Args[1:] {
		plain = operation(ir.OpOr, ir.Bool, plain, operation(ir.OpEq, ir.Bool, needle, alternative))
	}
	return plain
}

func (f *function) membership(e *ir.Expr) code {
	if plain := plainMembership(e); plain != nil {
		return f.expr(plain)
	}
	needle, in := e.Args[0], e.Args[1]
	if in.Type.Kind == ir.KindMap {
		in = operation(ir.OpKeys, ir.SetOf(in.Type.Key), in)
	}
	switch {
	case in.Op == ir.OpIndices:
		last := operation(ir.OpSize, ir.Nat, in.Args[0])
		below := operation(ir.OpLt, ir.Bool, needle, last)
		if needle.Type.Kind != ir.KindInt {
			return f.expr(below)
		}
		return f.expr(operation(ir.OpAnd, ir.Bool, below, operation(ir.OpGe, ir.Bool, needle, operation(ir.OpConst, ir.Int))))
	case !needle.Type.Equal(in.Type.Elem):
		return f.searchFor(needle, in)
	case in.Op == ir.OpKeys:
		return f.operand(in.Args[0]).call("contains_key", f.expr(needle).borrowed())
	case in.Op == ir.OpElements:
		in = in.Args[0]
	}
	return f.operand(in).call("contains", f.expr(needle).borrowed())
}

// searchFor looks for an integer among integers of another type.
func (f *function) searchFor(needle, in *ir.Expr) code {
	defer f.scoped()()
	let, wanted := f.temporary("wanted", needle)
	over := f.iterate(in, false)
	item := &ir.Expr{Op: ir.OpLocal, Type: in.Type.Elem, Name: temporaryMark + "item"}
	pattern := f.element(site{name: item.Name}, item.Type, over.borrows)
	return block(over.call("any", "|"+pattern+"| "+f.comparison(ir.OpEq, item, wanted).text).text, let)
}

func (f *function) size(of *ir.Expr) code {
	switch {
	case of.Op == ir.OpKeys || of.Op == ir.OpValues || of.Op == ir.OpIndices:
		return f.size(of.Args[0])
	case of.Op == ir.OpRange:
		count := infix(infix(f.exact(of.Args[1]), "-", f.exact(of.Args[0])), "+", atom("1"))
		return narrowed(count.call("max", "0"), ir.Nat)
	case of.Type.Kind == ir.KindString:
		return f.operand(of).call("chars").call("count").cast("u64")
	default:
		return f.operand(of).call("len").cast("u64")
	}
}

func (f *function) fill(e *ir.Expr) code {
	defer f.scoped()()
	value, lets := e.Args[1], []string(nil)
	if value.CanBeUndefined() { // it is evaluated even when there are no keys
		let, read := f.temporary("value", value)
		value, lets = read, []string{let}
	}
	over := f.iterate(e.Args[0], false)
	key := &ir.Expr{Op: ir.OpLocal, Type: e.Type.Key, Name: temporaryMark + "each"}
	pattern := f.element(site{name: key.Name}, key.Type, over.borrows)
	entries := over.call("map", "|"+pattern+"| ("+f.value(key).text+", "+kept(f.operand(value), value.Type).text+")")
	filled := f.collect(iterator{code: entries}, e.Type)
	if lets == nil {
		return filled
	}
	return block(filled.text, lets...)
}

func (f *function) setOperation(e *ir.Expr) code {
	a, b := e.Args[0], e.Args[1]
	switch {
	case isVec(a.Type) && e.Op == ir.OpUnion:
		return f.callSupport(distinctFunction, atom("["+strings.Join(f.values(e.Args), ", ")+"]").call("concat").text)
	case isVec(a.Type):
		outside := operation(ir.OpDiff, a.Type, a, b)
		return f.expr(outside).call("is_empty")
	case e.Op == ir.OpSubset:
		return f.operand(a).call("is_subset", f.expr(b).borrowed())
	case e.Op == ir.OpUnion:
		return f.collect(iterator{f.operand(a).call("union", f.expr(b).borrowed()), true}, e.Type)
	default:
		return f.collect(iterator{f.operand(a).call("difference", f.expr(b).borrowed()), true}, e.Type)
	}
}
