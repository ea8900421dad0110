package structure

import "github.com/lagrangia/lagrangia/harness/rust"

// binders are the locals that a pattern or a list of parameters is about to bind.
// They are numbered, so that the alternatives of a pattern stay tied to each other.
type binders struct {
	names   []string
	numbers map[string]int
}

func (b *binders) number(name string) int {
	number, seen := b.numbers[name]
	if !seen {
		if b.numbers == nil {
			b.numbers = map[string]int{}
		}
		number = len(b.names)
		b.numbers[name], b.names = number, append(b.names, name)
	}
	return number
}

func (w *writer) function(n *rust.Node) {
	if w.receiver = ""; n.Field(rust.RoleParameters).Find(rust.SelfParameter) != nil {
		w.receiver = w.owner
	}
	name := n.IndexOf(rust.RoleName)
	w.each(n, func(i int, child *rust.Node) {
		switch {
		case i == name:
			w.helperLeaf(w.owner, child)
		case child.Kind() == rust.Parameters:
			w.parameters(child)
		case child.Kind() == rust.Block: // a function inside it is frozen, so bodies do not nest
			start := len(w.out)
			w.node(child)
			w.bodies = append(w.bodies, span{start, len(w.out)})
		default:
			w.node(child)
		}
	})
	w.leave(0)
	w.receiver = ""
}

func (w *writer) parameters(list *rust.Node) {
	var bound binders
	w.all(list, func(parameter *rust.Node) {
		switch parameter.Kind() {
		case rust.Parameter:
			pattern := parameter.IndexOf(rust.RolePattern)
			w.each(parameter, func(i int, child *rust.Node) {
				if i == pattern {
					w.pattern(child, &bound)
				} else {
					w.node(child)
				}
			})
		case rust.AttributeItem:
			if w.verbatim(parameter); isConditional(parameter) {
				w.fix(localSpace, helperSpace)
			}
		default:
			w.pattern(parameter, &bound)
		}
	})
	w.bind(bound.names)
}

// block freezes the items in it, which are in scope throughout, and any statement that an attribute may remove.
func (w *writer) block(n *rust.Node) {
	depth, conditional := len(w.shadows), false
	w.all(n, func(child *rust.Node) {
		switch child.Kind() {
		case rust.AttributeItem:
			conditional = conditional || isConditional(child)
			w.verbatim(child)
			return
		case rust.FunctionItem, rust.ImplItem, rust.StructItem, rust.EnumItem, rust.TypeItem, rust.ConstItem, rust.StaticItem,
			rust.UseDeclaration, rust.FunctionSignatureItem:
			w.frozen(child)
		default:
			if conditional {
				w.frozen(child)
			} else {
				w.node(child)
			}
		}
		conditional = false
	})
	w.leave(depth)
}

// scoped writes syntax that binds locals, or ends their scope.
func (w *writer) scoped(n *rust.Node) {
	pattern, bindBefore, leaveBefore := -1, -1, -1
	outlasts := false // its locals are for what follows it
	switch n.Kind() {
	case rust.LetDeclaration, rust.LetCondition:
		pattern, outlasts = n.IndexOf(rust.RolePattern), true
	case rust.MatchPattern:
		pattern, bindBefore, outlasts = 0, 1, true
	case rust.ForExpression:
		pattern, bindBefore = n.IndexOf(rust.RolePattern), n.IndexOf(rust.RoleBody)
	case rust.IfExpression:
		leaveBefore = n.IndexOf(rust.RoleAlternative)
	}
	var bound binders
	depth := len(w.shadows)
	w.each(n, func(i int, child *rust.Node) {
		switch i {
		case bindBefore:
			w.bind(bound.names)
			bound.names = nil
		case leaveBefore:
			w.leave(depth)
		}
		switch {
		case i == pattern:
			w.pattern(child, &bound)
		case child.Kind() == rust.ClosureParameters:
			w.parameters(child)
		default:
			w.node(child)
		}
	})
	if w.bind(bound.names); !outlasts {
		w.leave(depth)
	}
}

func (w *writer) pattern(n *rust.Node, bound *binders) {
	switch n.Kind() {
	case rust.Identifier:
		w.binder(n, bound)
	case rust.FieldPattern:
		w.fieldPattern(n, bound)
	case rust.TupleStructPattern, rust.StructPattern:
		w.each(n, func(i int, child *rust.Node) {
			switch {
			case i > 0:
				w.pattern(child, bound)
			case child.Kind() == rust.Identifier:
				w.frozen(child)
			default:
				w.node(child)
			}
		})
	case rust.TuplePattern, rust.SlicePattern, rust.OrPattern, rust.CapturedPattern, rust.RefPattern, rust.MutPattern, rust.ReferencePattern:
		w.all(n, func(child *rust.Node) { w.pattern(child, bound) })
	case rust.ScopedIdentifier:
		w.node(n)
	case rust.RangePattern, rust.MacroInvocation, rust.GenericPattern, rust.ConstBlock:
		w.frozen(n)
	default:
		w.verbatim(n)
	}
}

func (w *writer) binder(n *rust.Node, bound *binders) {
	w.open(rust.Identifier, n)
	if name := nameOf(n); isPlain(name) && !w.isPinned(localSpace, name) {
		w.numberedName(binderLetter, bound.number(name))
	} else {
		w.pinHelper(name) // which this local hides
		w.token(n.Text())
	}
	w.close()
}

// fieldPattern writes S { x } as S { x: x }, and S { ref mut x } as S { x: ref mut x }.
func (w *writer) fieldPattern(n *rust.Node, bound *binders) {
	name := n.Field(rust.RoleName)
	isShort := name.Kind() == rust.ShorthandFieldIdentifier
	mutable := n.Find(rust.MutableSpecifier)
	if !isShort && (n.HasToken("ref") || mutable != nil) {
		w.frozen(n)
		return
	}
	w.open(rust.FieldPattern, n)
	w.field(name)
	w.token(":")
	opened := 1
	if n.HasToken("ref") {
		w.open(rust.RefPattern, n)
		w.token("ref")
		opened++
	}
	if mutable != nil {
		w.open(rust.MutPattern, n)
		w.verbatim(mutable)
		opened++
	}
	if isShort {
		w.binder(name, bound)
	} else {
		w.pattern(n.Last(), bound)
	}
	for range opened {
		w.close()
	}
}
