package oracle

import (
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustc"
)

// sharedTypes is the enums and records of a candidate, moved to a module that all
// candidates with the same ones use. Otherwise each would have its own derives and
// its own instance of, say, HashMap<u64, Loan>, which is most of the compile time.
type sharedTypes struct {
	module string   // the types with their imports and wiring
	names  []string // what the candidate imports from it
	rest   string   // the candidate, with the types switched off in place
}

// shareTypes moves the wired items out, if nothing in the candidate could tell.
func (s outline) shareTypes(wired []wiring) (shared sharedTypes, ok bool) {
	moves := func(item *rust.Node) bool {
		return slices.ContainsFunc(wired, func(w wiring) bool { return w.item == item })
	}
	items := map[string]*rust.Node{}
	for item := range rustc.Items(s.file.Root()) {
		if name := rustc.Name(item); name != "" && !moves(items[name]) {
			items[name] = item
		}
	}
	namesMoved := func(n *rust.Node) bool { return moves(items[rust.Unraw(n.Text())]) }
	namesKept := func(n *rust.Node) bool {
		item := items[rust.Unraw(n.Text())]
		return n.Kind() != rust.FieldIdentifier && item != nil && !moves(item)
	}
	if len(wired) == 0 || s.extendsAny(namesMoved) || slices.ContainsFunc(wired, func(w wiring) bool { return len(w.module) > 0 }) {
		return shared, false
	}
	shared.rest = s.file.Source()
	var attributes string
	for _, item := range s.file.Root().Children() {
		switch {
		case item.Kind() == rust.AttributeItem:
			attributes += item.String() + "\n"
			continue
		case item.Kind() == rust.UseDeclaration:
			if !strings.HasPrefix(item.String(), "use std::") {
				return shared, false
			}
			shared.module += attributes + item.String() + "\n"
		case moves(item):
			text := item.String()
			if !isPublic(item) || item.Any(namesKept) || strings.Count(shared.rest, text) != 1 {
				return shared, false
			}
			shared.module += attributes + text + "\n"
			shared.names = append(shared.names, item.Name())
			shared.rest = strings.Replace(shared.rest, text, "#[cfg(any())] "+text, 1)
		}
		attributes = ""
	}
	for _, w := range wired {
		shared.module += w.impls
	}
	return shared, true
}

// extendsAny reports whether an impl, an alias or a macro might add to one of some types.
func (s outline) extendsAny(isNamed func(*rust.Node) bool) bool {
	return s.file.Root().Any(func(n *rust.Node) bool {
		switch n.Kind() {
		case rust.ImplItem, rust.TypeItem:
			return n.Field(rust.RoleType).Any(isNamed) || n.Field(rust.RoleTrait).Any(isNamed)
		default:
			return n.Kind() == rust.MacroDefinition
		}
	})
}

// isPublic reports whether a type and all its fields are pub.
func isPublic(item *rust.Node) bool {
	isPrivate := func(n *rust.Node) bool { return n.Find(rust.VisibilityModifier).String() != "pub" }
	if body := item.Field(rust.RoleBody); body.Kind() == rust.OrderedFieldDeclarationList {
		return !isPrivate(item) && !isPrivate(body) && len(fieldsOf(item)) == 1
	}
	return !isPrivate(item) && !slices.ContainsFunc(item.Field(rust.RoleBody).Children(), func(n *rust.Node) bool {
		return n.Kind() == rust.FieldDeclaration && isPrivate(n)
	})
}
