package emit

import (
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// typeTable spells a speck's types in Rust and declares those that were spelt.
type typeTable struct {
	names *namer
	// family is "Hash", or "BTree" where some key holds a set or map, which cannot be hashed.
	family      string
	keys        map[string]bool // the named types that occur within a key or a set's element
	collections map[string]bool // the collections that were spelt
	fault       error
}

func newTypeTable(speck *ir.Speck) *typeTable {
	table := &typeTable{

		names:       newNamer(append(strings.Fields(reservedNames), speck.MachineName())...),
		family:      "Hash",
		keys:        map[string]bool{},
		collections: map[string]bool{},
	}
	for _, t := range speck.Types {
		table.named(t)
		table.noteKeys(t, false)
	}
	vars := slices.Clone(speck.State)
	for _, action := range speck.Actions {
		vars = append(vars, action.Params...)
	}
	table.noteKeys(&ir.Type{Fields: vars}, false)
	for e := range speck.Expressions() {
		table.noteKeys(e.Type, false)
	}
	return table
}

// noteKeys notes the types that occur within keys, which need more derives.
func (table *typeTable) noteKeys(t *ir.Type, inKey bool) {
	if t == nil {
		return
	}
	if inKey {
		table.keys[t.Name] = true
		if t.Kind == ir.KindSet || t.Kind == ir.KindMap {
			table.family = "BTree"
		}
	}
	table.noteKeys(t.Key, true)
	table.noteKeys(t.Elem, inKey || t.Kind == ir.KindSet && !isVec(t))
	for _, field := range t.Fields {
		table.noteKeys(field.Type, inKey)
	}
}

// isVec reports whether t is held in a Vec. An f64 has neither hash nor total order,
// so a set with Reals in it is a Vec without repeats.
func isVec(t *ir.Type) bool {
	return t.Kind == ir.KindList || t.Kind == ir.KindSet && t.Has(ir.KindReal)
}

func isCopy(t *ir.Type) bool {
	switch t.Kind {
	case ir.KindOption:
		return isCopy(t.Elem)
	case ir.KindString, ir.KindRecord, ir.KindSet, ir.KindMap, ir.KindList:
		return false
	default:
		return true
	}
}

func (table *typeTable) named(t *ir.Type) string {
	return table.names.of(t.Name, Escape(strings.ReplaceAll(t.Name, "-", "_")))
}

// container is the name of a collection's type, without arguments.
func (table *typeTable) container(t *ir.Type) string {
	if isVec(t) {
		return "Vec"
	}
	name := table.family + "Set"
	if t.Kind == ir.KindMap {
		name = table.family + "Map"
		if t.Key.Has(ir.KindReal) {
			table.fault = &Error{ir.Note{Message: t.String() + " has no Rust form, because an f64 cannot be part of a key"}}
		}
	}
	table.collections[name] = true
	return name
}

func (table *typeTable) arguments(t *ir.Type) string {
	if t.Kind == ir.KindMap {
		return "<" + table.spell(t.Key) + ", " + table.spell(t.Elem) + ">"
	}
	return "<" + table.spell(t.Elem) + ">"
}

func (table *typeTable) spell(t *ir.Type) string {
	switch t.Kind {
	case ir.KindEnum, ir.KindOpaque, ir.KindRecord:
		return table.named(t)
	case ir.KindOption:
		return "Option" + table.arguments(t)
	case ir.KindSet, ir.KindMap, ir.KindList:
		return table.container(t) + table.arguments(t)
	default:
		return Primitive(t)
	}
}

// Primitive is the Rust type for the unit type, Bool, String or a type of number.
func Primitive(t *ir.Type) string {
	return [...]string{
		ir.KindUnit: "()", ir.KindBool: "bool", ir.KindNat: "u64", ir.KindInt: "i64",
		ir.KindByte: "u8", ir.KindReal: "f64", ir.KindString: "String",
	}[t.Kind]
}

func (table *typeTable) declaration(t *ir.Type) string {
	derives := table.derives(t)
	switch t.Kind {
	case ir.KindEnum:
		variants := lists.Map(t.Variants, func(variant string) string { return Escape(variant) + ",\n" })
		return "#[derive(" + derives + ")]\npub enum " + table.named(t) + " {\n" + strings.Join(variants, "") + "}"
	case ir.KindOpaque:
		return "#[derive(" + derives + ")]\npub struct " + table.named(t) + "(pub u64);"
	default:
		return table.structure(derives, table.named(t), t.Fields)
	}
}

func (table *typeTable) derives(t *ir.Type) string {
	derives := "Debug, Clone, PartialEq"
	if isCopy(t) {
		derives = "Debug, Clone, Copy, PartialEq"
	}
	switch {
	case !table.keys[t.Name]:
		return derives
	case table.family == "Hash":
		return derives + ", Eq, Hash"
	default:
		return derives + ", Eq, PartialOrd, Ord"
	}
}

func (table *typeTable) structure(derives, name string, fields []ir.Var) string {
	text := "#[derive(" + derives + ")]\npub struct " + name + " {\n"
	for i, field := range FieldNames(fields) {
		text += "pub " + field + ": " + table.spell(fields[i].Type) + ",\n"
	}
	return text + "}"
}

// TypeNames gives the reference's name for each enum, record and opaque type, by its name in the spec.
func TypeNames(speck *ir.Speck) map[string]string { return newTypeTable(speck).names.bySource }
