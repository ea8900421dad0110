package lift

import "slices"

// A shared reference is held as a copy of the value, which is wrong for a value that holds a Cell. Such a reference is
// a *sharedPlace instead. Only borrowing, dereferencing and the functions of Cell know that form, so any other use of
// it is declined. A plain copy remains only where nothing else can reach the value, as for an argument of an action or
// behind a mutable borrow, and a change through it is declined like that of any temporary.
type sharedPlace struct{ at place }

// holdsCell reports whether a value of type t has a Cell in it, other than behind a reference.
func (x *executor) holdsCell(t *typ) bool {
	if !x.crate.hasCell || t.kind == kindRef || t.isStandIn() {
		return false
	}
	x.spend(1)
	return t.def == std().cell || slices.ContainsFunc(t.contents(), x.holdsCell)
}

// mustHoldNoCell declines work that would take a copy of a Cell for the Cell itself.
func (x *executor) mustHoldNoCell(t *typ, work string) {
	if x.holdsCell(t) {
		x.decline("%s a `%s`, which is or holds a `Cell`,", work, t)
	}
}

// share evaluates a shared borrow.
func (x *executor) share(e *expr) value {
	of := e.args[0]
	if !x.crate.hasCell || !x.holdsCell(x.concrete(of.t)) {
		return x.eval(of)
	}
	// A closure has copies of the variables around it, and the library's code copies freely.
	if root, isBorrowed := rootOf(of); root.op == opLocal && !isBorrowed && (root.n < x.frame.captured || e.inLibrary) {
		x.mustHoldNoCell(x.concrete(of.t), "in a closure or in std, borrowing")
	}
	if at := x.place(of, -1); !x.dead {
		return &sharedPlace{at}
	}
	return nil
}

// referent gives the place behind a reference of type t, which may be generic. A shared reference to a reference is a
// copy of the inner one.
func (x *executor) referent(t *typ, reference value) place {
	if t.mut {
		return as[place](x, reference)
	}
	if shared, isShared := reference.(*sharedPlace); isShared && x.concrete(t).elem().kind != kindRef {
		return shared.at
	}
	return &valuePlace{reference}
}

func isSharedPlace(v value) bool {
	_, is := v.(*sharedPlace)
	return is
}

// cellContent names the one intrinsic that can be given a *sharedPlace.
const cellContent = "_content"

func cellFunctions() []entry {
	return []entry{
		{"fn " + cellContent + "(&self) -> &mut T", func(c *invocation) value {
			if shared, isShared := c.args[0].(*sharedPlace); isShared {
				return &fieldPlace{base: shared.at}
			}
			return &fieldPlace{base: &valuePlace{c.args[0]}}
		}},
		{"fn new(value: T) -> Self { Self(value) }", nil},
		{"fn get(&self) -> T { *self._content() }", nil},
		{"fn set(&self, value: T) { *self._content() = value; }", nil},
		{"fn replace(&self, value: T) -> T { std::mem::replace(self._content(), value) }", nil},
		{"fn take(&self) -> T where T: Default { self.replace(T::default()) }", nil},
		{"fn update(&self, f: impl FnOnce(T) -> T) { self.set(f(self.get())) }", nil},
		{"fn get_mut(&mut self) -> &mut T { &mut self.0 }", nil},
		{"fn into_inner(self) -> T { self.0 }", nil},
	}
}
