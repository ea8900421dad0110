package oracle

import (
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

// survey is the little that the oracle reads from a candidate's syntax: which
// names its glue must use. Whether the reading is right is for rustc to say.
type survey struct {
	speck *ir.Speck
	file  *rust.File
	items map[string]*rust.Node // the top-level items that have names
}

func newSurvey(speck *ir.Speck, file *rust.File) survey {
	s := survey{speck, file, map[string]*rust.Node{}}
	for _, item := range file.Root().Children() {
		if name := nameOf(item); name != "" && (s.items[name] == nil || declaresType(item)) {
			s.items[name] = item
		}
	}
	return s
}

func nameOf(n *rust.Node) string { return unraw(n.Field(rust.RoleName).Text()) }

func unraw(name string) string { return strings.TrimPrefix(name, "r#") }

func declaresType(item *rust.Node) bool {
	return item.Kind() == rust.StructItem || item.Kind() == rust.EnumItem || item.Kind() == rust.TypeItem
}

// members lists a struct's named fields or an enum's variants.
func members(item *rust.Node) []*rust.Node {
	return slices.DeleteFunc(slices.Clone(item.Field(rust.RoleBody).Children()), func(n *rust.Node) bool {
		return n.Kind() != rust.FieldDeclaration && n.Kind() != rust.EnumVariant
	})
}

func (s survey) machineFields() []*rust.Node { return members(s.items[s.speck.MachineName()]) }

// memberNames gives the Rust names of a record's fields or an enum's variants.
func memberNames(t *ir.Type) []string {
	names := emit.FieldNames(t.Fields)
	for _, variant := range t.Variants {
		names = append(names, emit.Escape(variant))
	}
	return names
}

// standsFor reports whether an item has the shape of an enum, record or opaque type.
func standsFor(item *rust.Node, t *ir.Type) bool {
	body := item.Field(rust.RoleBody)
	switch {
	case item.Field(rust.RoleTypeParameters) != nil:
		return false
	case t.Kind == ir.KindOpaque:
		return body.Kind() == rust.OrderedFieldDeclarationList && body.Field(rust.RoleType) == body.Last() && body.Last().Text() == "u64"
	case t.Kind == ir.KindEnum && item.Kind() != rust.EnumItem,
		t.Kind == ir.KindRecord && (item.Kind() != rust.StructItem || body.Kind() == rust.OrderedFieldDeclarationList):
		return false
	}
	own, wanted := members(item), memberNames(t)
	return len(own) == len(wanted) && !slices.ContainsFunc(own, func(member *rust.Node) bool {
		return !slices.Contains(wanted, emit.Escape(nameOf(member)))
	})
}

// pairing says that a candidate's item stands for a named type of the spec.
type pairing struct {
	item *rust.Node
	t    *ir.Type
}

// fits reports whether a Rust type, as written, can stand for t, and notes the items that this takes.
func (s survey) fits(written *rust.Node, t *ir.Type, pairings *[]pairing) bool {
	name, args := s.resolve(written)
	switch t.Kind {
	case ir.KindUnit:
		return true
	case ir.KindEnum, ir.KindRecord, ir.KindOpaque:
		return t.Kind == ir.KindOpaque && name == "u64" || s.pair(s.items[name], t, pairings)
	case ir.KindMap:
		return (name == "HashMap" || name == "BTreeMap") && len(args) >= 2 &&
			s.fits(args[0], t.Key, pairings) && s.fits(args[1], t.Elem, pairings)
	case ir.KindOption:
		return name == "Option" && len(args) > 0 && s.fits(args[0], t.Elem, pairings)
	case ir.KindSet, ir.KindList:
		container := name == "Vec" || name == "VecDeque" || t.Kind == ir.KindSet && (name == "HashSet" || name == "BTreeSet")
		return container && len(args) > 0 && s.fits(args[0], t.Elem, pairings)
	default:
		return name == emit.Primitive(t)
	}
}

func (s survey) pair(item *rust.Node, t *ir.Type, pairings *[]pairing) bool {
	if slices.ContainsFunc(*pairings, func(p pairing) bool { return p.item == item && p.t.Name == t.Name }) {
		return true
	}
	if !standsFor(item, t) {
		return false
	}
	*pairings = append(*pairings, pairing{item, t})
	for i, name := range emit.FieldNames(t.Fields) {
		s.fits(typeOfMember(members(item), name), t.Fields[i].Type, pairings)
	}
	return true
}

func typeOfMember(fields []*rust.Node, name string) *rust.Node {
	for _, field := range fields {
		if nameOf(field) == unraw(name) {
			return field.Field(rust.RoleType)
		}
	}
	return nil
}

// resolve follows type aliases, and gives the last name of a type's path with its arguments.
func (s survey) resolve(written *rust.Node) (name string, args []*rust.Node) {
	for range len(s.items) + 1 {
		if written.Kind() == rust.GenericType {
			// The arguments of a generic alias are taken to be the first of what it names.
			if args == nil {
				args = written.Field(rust.RoleTypeArguments).Children()
			}
			written = written.Field(rust.RoleType)
		}
		if written.Kind() == rust.ScopedTypeIdentifier {
			written = written.Field(rust.RoleName)
		}
		name = unraw(written.Text())
		if s.items[name].Kind() != rust.TypeItem {
			break
		}
		written = s.items[name].Field(rust.RoleType)
	}
	return name, args
}

// pairings finds the items that stand for the spec's types in the matched fields and the methods.
func (s survey) pairings(fields []string) []pairing {
	var found []pairing
	for i, variable := range s.speck.State {
		s.fits(typeOfMember(s.machineFields(), fields[i]), variable.Type, &found)
	}
	for _, action := range s.speck.Actions {
		method := s.method(emit.Identifier(action.Name))
		params := slices.DeleteFunc(slices.Clone(method.Field(rust.RoleParameters).Children()), func(n *rust.Node) bool {
			return n.Kind() != rust.Parameter
		})
		if action.Role != ir.RoleMethod || len(params) != len(action.Params) {
			continue
		}
		for i, param := range action.Params {
			s.fits(params[i].Field(rust.RoleType), param.Type, &found)
		}
		if _, args := s.resolve(method.Field(rust.RoleReturnType)); len(args) > 0 {
			s.fits(args[0], action.Result, &found)
		}
	}
	return found
}

func (s survey) method(name string) *rust.Node {
	for _, item := range s.file.Root().Children() {
		if item.Kind() != rust.ImplItem {
			continue
		}
		if owner, _ := s.resolve(item.Field(rust.RoleType)); owner == s.speck.MachineName() {
			for _, member := range item.Field(rust.RoleBody).Children() {
				if nameOf(member) == unraw(name) {
					return member
				}
			}
		}
	}
	return nil
}

// maxMatchings bounds the ways of matching fields that are tried on one candidate.
const maxMatchings = 120

// matchings lists the ways to give each state variable a field: its namesake if
// there is one, and otherwise any spare field of its type. It stops one past maxMatchings.
func (s survey) matchings() [][]string {
	namesakes, own := emit.FieldNames(s.speck.State), s.machineFields()
	var all [][]string
	var extend func(matched []string)
	extend = func(matched []string) {
		at := len(matched)
		switch {
		case len(all) > maxMatchings:
		case at == len(namesakes):
			all = append(all, slices.Clone(matched))
		case typeOfMember(own, namesakes[at]) != nil:
			extend(append(matched, namesakes[at]))
		default:
			for _, field := range own {
				name := emit.Escape(nameOf(field))
				spare := !slices.Contains(namesakes, name) && !slices.Contains(matched, name)
				if spare && s.fits(field.Field(rust.RoleType), s.speck.State[at].Type, new([]pairing)) {
					extend(append(matched, name))
				}
			}
		}
	}
	extend([]string{})
	return all
}

// contains reports whether n or any node inside it satisfies match.
func contains(n *rust.Node, match func(*rust.Node) bool) bool {
	return match(n) || slices.ContainsFunc(n.Children(), func(child *rust.Node) bool { return contains(child, match) })
}

// needsOwnCrate reports whether the candidate could mean something else as one
// module among many than as a whole crate.
func (s survey) needsOwnCrate() bool {
	return contains(s.file.Root(), func(n *rust.Node) bool {
		switch n.Kind() {
		case rust.Crate, rust.Super, rust.ExternCrateDeclaration, rust.ForeignModItem:
			return true
		case rust.InnerAttributeItem:
			return n.Child(0).Child(0).Text() != "allow"
		default:
			return slices.Contains(crateWideWords, n.Text())
		}
	})
}

var crateWideWords = []string{
	"crate", "$crate", "super", "macro_export", "no_mangle", "export_name", "global_allocator", "module_path", "path", "include",
}

func isClock(n *rust.Node) bool { return n.Text() == "SystemTime" || n.Text() == "UNIX_EPOCH" }

func (s survey) readsClock() bool { return contains(s.file.Root(), isClock) }

// escapesClock reports whether the candidate reads the time where the stand-in for std is not seen.
func (s survey) escapesClock() bool {
	return s.readsClock() && (strings.Contains(s.file.Source(), "::std::time") ||
		contains(s.file.Root(), func(n *rust.Node) bool { return n.Kind() == rust.ModItem && contains(n, isClock) }))
}
