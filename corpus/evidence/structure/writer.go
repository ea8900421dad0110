package structure

import (
	"cmp"
	"strconv"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// writer encodes a file. It learns on the way which names it must not rename, and then starts again.
type writer struct {
	names
	items []item

	out    []byte
	nodes  int
	bodies []span
	// origins, if tracing, holds the syntax behind each node, in preorder.
	origins []*rust.Node
	tracing bool

	owner    string // the type that Self is, or ""
	receiver string // the type that self is, or ""
	macros   int    // how many macro calls lie around the node at hand
}

func newWriter(root *rust.Node, keep func(string) bool) *writer {
	w := &writer{items: arranged(root), out: make([]byte, 0, 4096)}
	w.names = names{keep: keep, declared: map[member]bool{}, locals: map[string]int{}}
	for s := range spaces {
		w.pinned[s] = map[string]bool{}
	}
	w.findDeclarations()
	return w
}

func (w *writer) run(prefix []byte) {
	for w.stale = true; w.stale; {
		w.number()
		w.out, w.nodes, w.bodies, w.origins = append(w.out[:0], prefix...), 0, nil, nil
		w.open(rust.SourceFile, nil)
		for _, it := range w.items {
			w.item(it)
		}
		w.close()
	}
}

func (w *writer) open(kind rust.Kind, origin *rust.Node) {
	w.out = append(w.out, byte(kind))
	w.nodes++
	if w.tracing {
		w.origins = append(w.origins, origin)
	}
}

func (w *writer) close() { w.out = append(w.out, endMark) }

func (w *writer) token(text string) { w.out = appendToken(w.out, text) }

// numberedName writes a token that no source can hold.
func (w *writer) numberedName(letter byte, number int) {
	start := len(w.out)
	w.out = strconv.AppendInt(append(w.out, tokenMark, 0, '#', letter), int64(number), 10)
	w.out[start+1] = byte(len(w.out) - start - 2)
}

// each writes a node and its tokens, and leaves its children to visit.
func (w *writer) each(n *rust.Node, visit func(i int, child *rust.Node)) {
	w.open(n.Kind(), n)
	if text := n.Text(); text != "" {
		w.token(text)
	}
	i := 0
	for token, child := range n.Parts() {
		if child == nil {
			w.token(token)
		} else {
			visit(i, child)
			i++
		}
	}
	w.close()
}

// all writes a node, and all its children in one way.
func (w *writer) all(n *rust.Node, write func(*rust.Node)) {
	w.each(n, func(_ int, child *rust.Node) { write(child) })
}

// verbatim writes syntax in which no name can mean a local, a helper or a field.
func (w *writer) verbatim(n *rust.Node) { w.all(n, w.verbatim) }

// frozen writes syntax in which a name might mean anything, and pins every such name.
func (w *writer) frozen(n *rust.Node) {
	switch n.Kind() {
	case rust.Identifier, rust.FieldIdentifier, rust.ShorthandFieldIdentifier, rust.PrimitiveType, rust.Token:
		w.pin(nameOf(n)) // among a macro's tokens, a local named char or default is not an Identifier
	case rust.StringLiteral, rust.RawStringLiteral:
		w.frozenString(n.Text())
	case rust.ImplItem:
		w.fix(helperSpace)
	case rust.UseDeclaration:
		w.imports(n, true)
	}
	w.all(n, w.frozen)
}

// item writes an item of the file or of an impl.
func (w *writer) item(it item) {
	write := w.node
	for _, attribute := range it.attributes {
		if w.verbatim(attribute); isConditional(attribute) {
			write = w.frozen
		}
	}
	if it.node != nil {
		write(it.node)
	}
}

// node writes any syntax but a pattern.
func (w *writer) node(n *rust.Node) {
	switch n.Kind() {
	case rust.Identifier:
		w.open(rust.Identifier, n)
		w.value(n.Text())
		w.close()
	case rust.FieldIdentifier:
		w.field(n)
	case rust.AttributeItem, rust.InnerAttributeItem, rust.VisibilityModifier:
		w.verbatim(n)
	case rust.ModItem, rust.TraitItem, rust.ForeignModItem, rust.MacroDefinition, rust.UnionItem, rust.ExternCrateDeclaration:
		w.frozen(n)
	case rust.UseDeclaration:
		w.imports(n, false)
		w.verbatim(n)
	case rust.ConstItem, rust.StaticItem, rust.EnumVariant, rust.StructItem, rust.ConstParameter:
		w.pin(nameOf(n.Field(rust.RoleName))) // as a pattern, this name binds nothing
		w.all(n, w.node)
	case rust.ImplItem:
		w.impl(n)
	case rust.FunctionItem:
		w.function(n)
	case rust.ScopedIdentifier, rust.ScopedTypeIdentifier:
		w.path(n)
	case rust.CallExpression, rust.GenericFunction:
		w.call(n)
	case rust.MacroInvocation:
		w.macro(n)
	case rust.ShorthandFieldInitializer:
		w.open(rust.FieldInitializer, n)
		for _, child := range n.Children() {
			if child.Kind() == rust.Identifier {
				w.field(child)
				w.token(":")
			}
			w.node(child)
		}
		w.close()
	case rust.Block:
		w.block(n)
	case rust.LetDeclaration, rust.LetCondition, rust.ForExpression, rust.MatchPattern, rust.ClosureExpression,
		rust.IfExpression, rust.WhileExpression, rust.MatchArm:
		w.scoped(n)
	default:
		w.all(n, w.node)
	}
}

// value writes a name that stands alone in an expression.
func (w *writer) value(text string) {
	name := rust.Unraw(text)
	if depth := w.locals[name]; depth > 0 {
		w.numberedName(localLetter, depth)
	} else {
		w.helper("", text)
	}
}

// helper writes a name that means the owner's function, if the file declares one.
func (w *writer) helper(owner, text string) {
	name := rust.Unraw(text)
	if number, renamed := w.helpers[name]; renamed && w.declared[member{owner, name}] {
		w.numberedName(helperLetter, number)
		return
	}
	if owner != "" {
		w.pinHelper(name)
	}
	w.token(text)
}

func (w *writer) helperLeaf(owner string, n *rust.Node) {
	w.open(n.Kind(), n)
	w.helper(owner, n.Text())
	w.close()
}

func (w *writer) field(n *rust.Node) {
	w.open(rust.FieldIdentifier, n)
	if number, renamed := w.fields[nameOf(n)]; renamed {
		w.numberedName(fieldLetter, number)
	} else {
		w.token(n.Text())
	}
	w.close()
}

// imports pins the names that a use declaration brings in. In a block, a glob can hide locals and helpers.
func (w *writer) imports(use *rust.Node, inBlock bool) {
	for _, leaf := range use.Imports() {
		last := rust.Unraw(leaf.Last())
		if leaf.IsGlob {
			if inBlock && (last == "" || isPlain(last)) { // an enum brings only its variants
				w.fix(localSpace, helperSpace)
			}
			continue
		}
		w.pin(last)
		w.pin(nameOf(leaf.Alias))
		if leaf.Alias != nil && !isPlain(nameOf(leaf.Alias)) { // any trait may now go by the name of a harmless one
			w.fix(helperSpace)
		}
	}
}

func (w *writer) impl(n *rust.Node) {
	w.owner = ownerOf(n)
	isInherent := n.Field(rust.RoleTrait) == nil
	w.all(n, func(child *rust.Node) {
		if child.Kind() != rust.DeclarationList {
			w.node(child)
			return
		}
		w.open(child.Kind(), child)
		for _, it := range itemsOf(child) {
			if !isInherent {
				w.pinHelper(nameOf(it.node.Field(rust.RoleName)))
			}
			w.item(it)
		}
		w.close()
	})
	w.owner = ""
}

// path writes a::b, which means a helper for certain only if a is its type.
func (w *writer) path(n *rust.Node) {
	head, name := n.Field(rust.RolePath), n.IndexOf(rust.RoleName)
	owner := nameOf(head)
	if owner == "Self" {
		owner = w.owner
	}
	w.each(n, func(i int, child *rust.Node) {
		switch {
		case i == name && child.Kind() == rust.Identifier:
			w.helperLeaf(cmp.Or(owner, unknownOwner), child)
		case child.Kind() == rust.Identifier:
			w.verbatim(child)
		default:
			w.node(child)
		}
	})
}

// call writes a call. In a.b(), b is a method and no field, and a helper for certain only if a is self.
func (w *writer) call(n *rust.Node) {
	callee := n.Child(0)
	w.each(n, func(i int, child *rust.Node) {
		if i > 0 || callee.Kind() != rust.FieldExpression {
			w.node(child)
			return
		}
		owner := ""
		if callee.Child(0).Kind() == rust.Self {
			owner = w.receiver
		}
		w.all(callee, func(part *rust.Node) {
			if part.Kind() == rust.FieldIdentifier {
				w.helperLeaf(cmp.Or(owner, unknownOwner), part)
			} else {
				w.node(part)
			}
		})
	})
}

// unknownOwner is a type that has no helpers, so that naming one as its function pins it.
const unknownOwner = "?"
