package oracle

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/rustc"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

// outline is the little that the oracle reads from a candidate's syntax: which
// names its glue must use. Whether the reading is right is for rustc to say.
type outline struct {
	speck   *ir.Speck
	file    *rust.File
	source  rustc.Source
	binding verify.Binding
	site    verify.Site
	unbound string // why there is no site, or a method is missing

	types     map[string][]declared   // structs, enums and aliases, by name, whatever their module
	functions map[string][]*rust.Node // by the name of a type; those of traits are under ""
}

// declared is an item with its place.
type declared struct {
	item       *rust.Node // for `use a as b`, that clause
	attributes []*rust.Node
	module     []string
	inAdapter  bool
}

func newOutline(speck *ir.Speck, c Case) outline {
	s := outline{speck: speck, file: c.File, source: c.Source, binding: c.Binding, types: map[string][]declared{}, functions: map[string][]*rust.Node{}}
	s.source.Text = cmp.Or(c.Source.Text, c.File.Source())
	var err error
	if s.site, err = c.Binding.Locate(speck, c.File, c.Source.Settings); err != nil {
		s.unbound = err.Error()
		return s
	}
	if s.site.AdapterAtRoot {
		s.site.Module = nil
	}
	s.read(c.File.Root(), nil, false)
	if adapter, err := rust.Parse([]byte(c.Binding.Adapter)); err == nil {
		s.read(adapter.Root(), s.site.Module, true)
	}
	if s.site.New == "" {
		s.unbound = "it has neither new() nor Default: give --new"
	}
	for _, action := range speck.Steps() {
		if action.Role == ir.RoleMethod && s.methodName(action) == "" {
			s.unbound = "it has no method " + ir.SnakeCase(action.Name)
		}
	}
	return s
}

func (s outline) read(list *rust.Node, module []string, inAdapter bool) {
	for item, attributes := range rustc.Items(list) {
		declare := func(name string, n *rust.Node) {
			s.types[name] = append(s.types[name], declared{n, attributes, module, inAdapter})
		}
		switch item.Kind() {
		case rust.StructItem, rust.EnumItem, rust.TypeItem:
			declare(rustc.Name(item), item)
		case rust.UseDeclaration:
			for n := range item.All() {
				if n.Kind() == rust.UseAsClause {
					declare(rust.Unraw(n.Field(rust.RoleAlias).Text()), n)
				}
			}
		case rust.ModItem:
			if !inAdapter {
				s.read(item.Field(rust.RoleBody), append(slices.Clip(module), rustc.Name(item)), false)
			}
		case rust.ImplItem, rust.TraitItem:
			owner := lastName(item.Field(rust.RoleType))
			for member := range rustc.Items(item.Field(rust.RoleBody)) {
				if member.Kind() == rust.TypeItem {
					declare(rustc.Name(member), member)
				} else if member.Kind() == rust.FunctionItem {
					s.functions[owner] = append(s.functions[owner], member)
				}
			}
		default:
		}
	}
}

// lastName gives the last segment of a type's path, without its arguments.
func lastName(written *rust.Node) string { return rust.Unraw(written.LastName()) }

// lookUp gives the declaration of a name, preferring one in the machine's module.
func (s outline) lookUp(name string) declared {
	all := s.types[name]
	if len(all) == 0 {
		return declared{}
	}
	return all[max(0, slices.IndexFunc(all, func(d declared) bool { return slices.Equal(d.module, s.site.Module) }))]
}

// aliased gives what an alias or a renaming import stands for, and nil for any other item.
func aliased(item *rust.Node) *rust.Node {
	if item.Kind() == rust.TypeItem {
		return item.Field(rust.RoleType)
	}
	return item.Field(rust.RolePath)
}

// resolve follows aliases from a name to the struct or the enum behind it, if there is one.
func (s outline) resolve(name string) *rust.Node {
	item := s.lookUp(name).item
	for range len(s.types) {
		if aliased(item) != nil {
			item = s.lookUp(lastName(aliased(item))).item
		}
	}
	return item
}

func (s outline) machineName() string {
	name, _, _ := strings.Cut(s.site.Type, "<")
	return rust.Unraw(name)
}

func (s outline) machine() *rust.Node { return s.resolve(s.machineName()) }

func (s outline) methodName(action *ir.Action) string {
	return s.site.Methods[slices.Index(s.speck.Actions, action)]
}

// function finds one of the machine's, or else one that a trait provides.
func (s outline) function(name string) *rust.Node {
	for _, f := range slices.Concat(s.functions[s.machineName()], s.functions[rustc.Name(s.machine())], s.functions[""]) {
		if rustc.Name(f) == rust.Unraw(name) {
			return f
		}
	}
	return nil
}

// parameterType gives the type, as written, of a function's parameter after self.
func parameterType(function *rust.Node, index int) *rust.Node {
	for parameter := range rustc.Items(function.Field(rust.RoleParameters)) {
		if parameter.Kind() == rust.Parameter && parameter.Field(rust.RolePattern).Kind() != rust.Self {
			if index--; index < 0 {
				return parameter.Field(rust.RoleType)
			}
		}
	}
	return nil
}

// member is a field of a struct, named by its position in a tuple struct, or a variant of an enum.
type member struct {
	name    string // as written
	written *rust.Node
}

func fieldsOf(item *rust.Node) (fields []member) {
	body := item.Field(rust.RoleBody)
	for child := range rustc.Items(body) {
		if child.Kind() == rust.FieldDeclaration {
			fields = append(fields, member{child.Name(), child.Field(rust.RoleType)})
		} else if body.Kind() == rust.OrderedFieldDeclarationList && child.Kind() != rust.VisibilityModifier {
			fields = append(fields, member{strconv.Itoa(len(fields)), child})
		}
	}
	return fields
}

// namesake finds the member that has a name of the spec, or gives -1. Failing the very spelling, case and underscores may differ.
func namesake(members []member, name string, spellings ...string) int {
	if at := slices.IndexFunc(members, func(m member) bool { return slices.Contains(spellings, emit.Escape(rust.Unraw(m.name))) }); at >= 0 {
		return at
	}
	return slices.IndexFunc(members, func(m member) bool {
		return !strings.HasPrefix(m.name, "_") && ir.SnakeCase(rust.Unraw(m.name)) == ir.SnakeCase(name)
	})
}

// membersFor gives an item's variants or fields in the order of an enum or a record of the spec, or nil if they differ.
func membersFor(item *rust.Node, t *ir.Type) []member {
	var own, ordered []member
	var names, spellings []string
	switch {
	case t.Kind == ir.KindEnum && item.Kind() == rust.EnumItem:
		for variant := range rustc.Items(item.Field(rust.RoleBody)) {
			if own = append(own, member{name: variant.Name()}); variant.Field(rust.RoleBody) != nil {
				return nil
			}
		}
		names, spellings = t.Variants, lists.Map(t.Variants, emit.Escape)
	case t.Kind == ir.KindRecord && item.Kind() == rust.StructItem:
		own, spellings = fieldsOf(item), emit.FieldNames(t.Fields)
		names = lists.Map(t.Fields, func(field ir.Var) string { return field.Name })
		if len(own) == len(names) && item.Field(rust.RoleBody).Kind() == rust.OrderedFieldDeclarationList {
			return own
		}
		ordered = []member{} // a record may have no fields
	}
	for i, name := range names {
		at := namesake(own, name, spellings[i])
		if at < 0 {
			return nil
		}
		ordered = append(ordered, own[at])
	}
	if len(ordered) != len(own) {
		return nil
	}
	return ordered
}

// selfField stands for the whole of a machine that is an enum.
const selfField = "self"

// places lists, for each state variable, what may stand for it, named as in [verify.Result.Fields]: nothing
// if it is hidden, else its view, else its namesake among the fields, else each field that is no other's namesake.
// It gives nil for a candidate that is not bound.
func (s outline) places() [][]string {
	if s.unbound != "" {
		return nil
	}
	fields := fieldsOf(s.machine())
	if s.machine().Kind() == rust.EnumItem {
		fields = []member{{name: selfField}}
	}
	places, spare := make([][]string, len(s.speck.State)), slices.Clone(fields)
	for i, spelling := range emit.FieldNames(s.speck.State) {
		switch at := namesake(fields, s.speck.State[i].Name, spelling); {
		case s.site.Hidden[i]:
			places[i] = []string{""}
		case s.site.Views[i] != "":
			places[i] = []string{s.site.Views[i] + "()"}
		case at >= 0:
			places[i], spare = []string{rust.Unraw(fields[at].name)}, slices.DeleteFunc(spare, func(m member) bool { return m == fields[at] })
		}
	}
	for i := range places {
		if places[i] == nil {
			places[i] = lists.Map(spare, func(field member) string { return rust.Unraw(field.name) })
		}
	}
	return places
}

// typeOfPlace gives the type of a field, or the result of a view, as written.
func (s outline) typeOfPlace(place string) *rust.Node {
	if view, isView := strings.CutSuffix(place, "()"); isView {
		return s.function(view).Field(rust.RoleReturnType)
	}
	if place == selfField {
		return s.machine().Field(rust.RoleName)
	}
	for _, field := range fieldsOf(s.machine()) {
		if rust.Unraw(field.name) == rust.Unraw(place) {
			return field.written
		}
	}
	return nil
}

// needsOwnCrate reports whether the candidate could mean something else as one module among many than as a whole crate.
func (s outline) needsOwnCrate() bool {
	return s.binding.Adapter != "" || s.binding.New != "" || len(s.site.Module) > 0 ||
		s.source.Settings.Year() == rust.Edition2015 || s.source.NeedsLinks() || s.source.Text != s.file.Source() || !rustc.FitsModule(s.file)
}

func isClock(n *rust.Node) bool { return n.Text() == "SystemTime" || n.Text() == "UNIX_EPOCH" }

func (s outline) readsClock() bool { return s.speck.ReadsClock() && s.file.Root().Any(isClock) }

// escapesClock reports whether the candidate reads the time where the stand-in for std is not seen.
func (s outline) escapesClock() bool {
	return s.readsClock() && (strings.Contains(s.source.Text, "::std::time") ||
		s.file.Root().Any(func(n *rust.Node) bool { return n.Kind() == rust.ModItem && n.Any(isClock) }))
}
