package emit

import (
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// update is one assignment in the writing. Rust cannot read a variable while part
// of it is borrowed for writing, so operands that would are first bound to locals.
type update struct {
	*function
	target *ir.Expr
	lines  []string
}

func (f *function) assign(s *ir.Assign) []string {
	defer f.noteWrites([]ir.Stmt{s})
	u := &update{function: f, target: s.Target}
	target, value := s.Target, s.Value
	switch {
	case u.inPlace(value):
	case isEntry(target):
		direct := target.Args[0] == target.Root() // then Rust takes the borrow last
		key := target.Args[1]
		if !direct {
			value, key = u.apart("value", value), u.apart("key", key)
		}
		u.add(u.writable(target.Args[0]).call("insert", f.value(key).text, f.value(value).text).text)
	case isCompound(target, value) && !f.needsCheck(value):
		operand, _ := f.widened(value.Args[1], value.Type)
		u.add(u.writable(target).text + " " + arithmeticOperators[value.Op] + "= " + operand.text)
	default:
		u.add(u.writable(target).text + " = " + f.value(value).text)
	}
	return u.lines
}

func (u *update) add(statement string) { u.lines = append(u.lines, statement+";") }

func isEntry(target *ir.Expr) bool {
	return target.Op == ir.OpIndex && target.Args[0].Type.Kind == ir.KindMap
}

// isCompound reports whether the assignment can be written with +=, -= or *=.
func isCompound(target, value *ir.Expr) bool {
	return (value.Op == ir.OpAdd || value.Op == ir.OpSub || value.Op == ir.OpMul) &&
		value.Args[0].Equal(target) && widens(value.Args[1], value.Type)
}

// apart gives e, or a local that holds it if it reads the variable being written.
func (u *update) apart(wanted string, e *ir.Expr) *ir.Expr {
	if !mentions(e, u.target.Root()) {
		return e
	}
	return u.hoist(wanted, e)
}

func (u *update) hoist(wanted string, e *ir.Expr) *ir.Expr {
	let, read := u.temporary(wanted, e)
	u.lines = append(u.lines, let)
	return read
}

// writable gives a target as a place that can be assigned or changed by a method.
func (u *update) writable(target *ir.Expr) code {
	switch target.Op {
	case ir.OpLocal:
		variable := u.expr(target)
		u.uses[u.lookUp(target.Name).site] = usage{read: true, assigned: true}
		return variable
	case ir.OpState:
		return u.expr(target)
	}
	whole := u.writable(target.Args[0])
	switch {
	case target.Op == ir.OpField:
		return fieldOf(whole, target)
	case target.Op == ir.OpUnwrap:
		return dereference(whole.call("as_mut").call("unwrap").text)
	case isEntry(target):
		return dereference(whole.call("get_mut", u.expr(u.apart("key", target.Args[1])).borrowed()).call("unwrap").text)
	default:
		return place(whole.receiver() + "[" + u.position(u.apart("index", target.Args[1])) + "]")
	}
}

// inPlace writes target := value by changing the collection, if value is the
// target with some elements more or fewer.
func (u *update) inPlace(value *ir.Expr) bool {
	if value.Op == ir.OpConcat && value.Args[0].Op == ir.OpList && len(value.Args[0].Args) == 1 && value.Args[1].Equal(u.target) {
		first := u.apart("first", value.Args[0].Args[0])
		u.add(u.writable(u.target).call("insert", "0", u.value(first).text).text)
		return true
	}
	if !isChange(value) || !value.Args[0].Equal(u.target) {
		return false
	}
	u.change(value)
	return true
}

// isChange reports whether e is best computed by changing a copy of its first operand.
func isChange(e *ir.Expr) bool {
	switch e.Op {
	case ir.OpUnion:
		return listsElements(e.Args[1])
	case ir.OpDiff:
		return listsElements(e.Args[1]) || e.Type.Kind == ir.KindMap || isVec(e.Type)
	case ir.OpConcat, ir.OpTake:
		return e.Type.Kind == ir.KindList
	default:
		return false
	}
}

func listsElements(e *ir.Expr) bool {
	return (e.Op == ir.OpList || e.Op == ir.OpSet && !isVec(e.Type)) && len(e.Args) > 0
}

// change applies e's operation, with its second operand, to the target.
func (u *update) change(e *ir.Expr) {
	other := e.Args[1]
	switch {
	case e.Op == ir.OpTake:
		other = u.apart("count", other)
		count := u.position(other)
		if other.Type.Kind == ir.KindInt {
			count = u.operand(other).call("max", "0").cast("usize").text
		}
		u.add(u.writable(u.target).call("truncate", count).text)
	case listsElements(other):
		u.changeEach(e.Op, other.Args)
	case e.Op == ir.OpConcat:
		more := u.apart("more", other)
		u.add(u.writable(u.target).call("extend", kept(u.operand(more), more.Type).text).text)
	default:
		gone, key := u.hoist("gone", other), u.names.fresh("key")
		params := key
		if e.Type.Kind == ir.KindMap {
			params += ", _"
		}
		u.add(u.writable(u.target).call("retain", "|"+params+"| !"+u.expr(gone).call("contains", key).text).text)
	}
}

func (u *update) changeEach(op ir.Op, elements []*ir.Expr) {
	elements = lists.Map(elements, func(element *ir.Expr) *ir.Expr { return u.apart("element", element) })
	collection := u.writable(u.target)
	for _, element := range elements {
		switch op {
		case ir.OpDiff:
			u.add(collection.call("remove", u.expr(element).borrowed()).text)
		case ir.OpUnion:
			u.add(collection.call("insert", u.value(element).text).text)
		default:
			u.add(collection.call("push", u.value(element).text).text)
		}
	}
}

// changedCopy computes e, for which [isChange] holds, in a block.
func (f *function) changedCopy(e *ir.Expr) code {
	defer f.scoped()()
	u := &update{function: f}
	u.target = u.hoist("changed", e.Args[0])
	u.change(e)
	return block(f.expr(u.target).text, u.lines...)
}
