package lift

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

// Binding is what the user says of how candidates answer to the speck. The zero value says nothing.
type Binding struct {
	Type    *rust.Node // the machine's type
	New     *rust.Node // the expression that makes it
	Adapter *rust.Node // a file of items
	Hidden  []bool     // beside the speck's State, or nil
}

// typePath is the path of Type from the root, without its arguments. It is "" where no type is given.
func (b Binding) typePath() string {
	path, _, _ := strings.Cut(strings.ReplaceAll(b.Type.String(), "r#", ""), "<")
	return strings.TrimPrefix(strings.TrimSuffix(path, "::"), "crate::")
}

func (b Binding) hides(variable int) bool { return b.Hidden != nil && b.Hidden[variable] }

// Site is where a file answers to a speck, as far as syntax tells. It is known even of a file that cannot be lifted.
type Site struct {
	Module []string // the path of the module that declares the machine
	// AdapterAtRoot is set where the adapter declares the machine, and so ends the crate's root rather than Module.
	AdapterAtRoot bool
	Type          string   // the machine's type, to be read in Module
	New           string   // the expression that makes it, to be read there too; "" if there is none
	Methods       []string // beside the speck's Actions; "" where there is none
	Views         []string // beside the speck's State; "" where there is none
	Hidden        []bool   // likewise

	declared *declaration
}

// declaration is a struct, an enum, or another name for one.
type declaration struct {
	name, target string // target is the name of the struct or the enum
	module       []string
	path         rust.Path // of the list of items that holds it
	inAdapter    bool
	attributed
}

// catalogue lists the types of a file and their functions, by name alone.
type catalogue struct {
	crate        *crate
	declarations []*declaration
	functions    map[string][]*rust.Node // by the name of a type or a trait
	traits       map[string][]string     // by the name of a type
	unread       *rust.Node              // a macro's call or a module without a body, which may declare more
}

// Locate finds the machine of a speck in a file. It only chooses what is judged: the lifter resolves each name again.
func Locate(speck *ir.Speck, root *rust.Node, build rust.Build, binding Binding) (Site, *Fault) {
	c := &catalogue{crate: emptyCrate(), functions: map[string][]*rust.Node{}, traits: map[string][]string{}}
	c.crate.build = build
	c.read(root, nil, nil, false)
	c.read(binding.Adapter, nil, nil, true)
	d, fault := c.machine(speck, binding)
	if fault != nil {
		return Site{}, fault
	}
	site := Site{Module: d.module, AdapterAtRoot: d.inAdapter, Type: d.name, declared: d}
	if args := binding.Type.Field(rust.RoleTypeArguments); args != nil {
		site.Type += args.String()
	}
	site.New = cmp.Or(binding.New.String(), c.constructor(d, site.Type))
	for _, action := range speck.Actions {
		site.Methods = append(site.Methods, c.spelling(d, action.Name, isMethod))
	}
	for i, variable := range speck.State {
		view := c.spelling(d, "view_"+variable.Name, isQuery)
		if binding.hides(i) || slices.Contains(site.Methods, view) {
			view = ""
		}
		site.Views, site.Hidden = append(site.Views, view), append(site.Hidden, binding.hides(i))
	}
	return site, nil
}

// withAdapter gives a file in which the adapter's items end the machine's module.
func (s Site) withAdapter(root, adapter *rust.Node) *rust.Node {
	var path rust.Path
	if !s.AdapterAtRoot {
		path = s.declared.path
	}
	items := root.At(path)
	end := len(items.Children())
	return root.Replace(path, items.Splice(end, end, adapter.Children()...))
}

// items leaves out what cfg removes. A condition that is not understood removes nothing.
func (c *catalogue) items(list *rust.Node) (items []attributed) {
	for i, attributes := range list.Attributed() {
		if attempt(func() { items = append(items, c.crate.enabled(list.Children()[i-len(attributes):i+1])...) }) != nil {
			items = append(items, attributed{node: list.Child(i)})
		}
	}
	return items
}

func (c *catalogue) read(list *rust.Node, module []string, path rust.Path, inAdapter bool) {
	for _, item := range c.items(list) {
		n := item.node
		name := nameOf(n)
		declare := func(name, target string) {
			c.declarations = append(c.declarations, &declaration{name, target, module, path, inAdapter, item})
		}
		switch kind := n.Kind(); {
		case kind == rust.StructItem || kind == rust.EnumItem:
			declare(name, name)
		case kind == rust.TypeItem:
			declare(name, lastName(n.Field(rust.RoleType)))
		case kind == rust.UseDeclaration:
			for _, leaf := range n.Imports() {
				if leaf.Alias != nil {
					declare(identifier(leaf.Alias), plainName(leaf.Last()))
				}
			}
		case kind == rust.MacroInvocation, kind == rust.ExpressionStatement, kind == rust.ModItem && n.Field(rust.RoleBody) == nil:
			c.unread = cmp.Or(c.unread, n)
		case kind == rust.ModItem:
			inner := path.To(slices.Index(list.Children(), n)).To(n.IndexOf(rust.RoleBody))
			c.read(n.Field(rust.RoleBody), append(slices.Clip(module), name), inner, inAdapter)
		case kind == rust.ImplItem || kind == rust.TraitItem:
			if kind == rust.ImplItem {
				name = lastName(n.Field(rust.RoleType))
				c.traits[name] = append(c.traits[name], lastName(n.Field(rust.RoleTrait)))
			}
			for _, member := range c.items(n.Field(rust.RoleBody)) {
				if member.node.Kind() == rust.FunctionItem && name != "" {
					c.functions[name] = append(c.functions[name], member.node)
				} else if member.node.Kind() == rust.MacroInvocation || member.node.Kind() == rust.ExpressionStatement {
					c.unread = cmp.Or(c.unread, member.node)
				}
			}
		}
	}
}

// lastName gives the last segment of a path, without its type arguments.
func lastName(n *rust.Node) string { return plainName(n.LastName()) }

// functionsOf lists the functions of a type: its own, then those that its traits provide.
func (c *catalogue) functionsOf(d *declaration) (all []*rust.Node) {
	for _, name := range slices.Compact([]string{d.name, d.target}) {
		all = append(all, c.functions[name]...)
		for _, trait := range c.traits[name] {
			all = append(all, c.functions[trait]...)
		}
	}
	return all
}

func isMethod(params []*rust.Node) bool {
	return len(params) > 0 && receiverOf(params[0]) != noReceiver
}
func isQuery(params []*rust.Node) bool { return len(params) == 1 && receiverOf(params[0]) == byRef }

// spelling gives the name of a type's function for a name of the spec, or "" if none has fitting parameters.
// Failing its very snake_case, underscores may differ, as in ip4_addr or type_.
func (c *catalogue) spelling(d *declaration, spec string, fit func(params []*rust.Node) bool) string {
	wanted := legal(ir.SnakeCase(spec))
	isExact := func(name string) bool { return plainName(name) == wanted }
	isNear := func(name string) bool {
		return ir.SnakeCase(plainName(name)) == wanted && !strings.HasPrefix(name, "_")
	}
	for _, matches := range []func(string) bool{isExact, isNear} {
		for _, f := range c.functionsOf(d) {
			if name := f.Field(rust.RoleName).Text(); fit(f.Field(rust.RoleParameters).Children()) && matches(name) {
				return name
			}
		}
	}
	return ""
}

// missing counts the actions that need a method and have none.
func (c *catalogue) missing(speck *ir.Speck, d *declaration) (count int) {
	for _, action := range speck.Steps() {
		if action.Role == ir.RoleMethod && c.spelling(d, action.Name, isMethod) == "" {
			count++
		}
	}
	return count
}

func (d *declaration) fullName() string {
	return strings.Join(append(slices.Clip(d.module), d.name), "::")
}

func (c *catalogue) where(keep func(*declaration) bool) []*declaration {
	return slices.DeleteFunc(slices.Clone(c.declarations), func(d *declaration) bool { return !keep(d) })
}

// named lists the types that a path may mean. One that is no type's own path may go through a `pub use`.
func (c *catalogue) named(path string) []*declaration {
	path = strings.TrimPrefix(path, "crate::")
	if exact := c.where(func(d *declaration) bool { return d.fullName() == path }); len(exact) > 0 {
		return exact[:1] // any other is under another cfg
	}
	return c.where(func(d *declaration) bool { return d.name == path[strings.LastIndexByte(path, ':')+1:] })
}

func (c *catalogue) machine(speck *ir.Speck, binding Binding) (*declaration, *Fault) {
	var found []*declaration
	wanted := speck.MachineName()
	if binding.Type != nil {
		wanted = binding.typePath()
		found = c.named(wanted)
	} else if found = c.named(wanted); len(found) == 0 {
		if found = c.named(strings.TrimSuffix(wanted, "Machine")); len(found) == 0 {
			found = c.likeliest(speck, binding.New)
		}
	}
	fault := &Fault{Kind: Shape, Message: fmt.Sprintf("there is no type `%s`", wanted), Mend: "name the machine with --type PATH"}
	if len(found) == 1 {
		return found[0], nil
	}
	if len(found) == 0 && c.unread != nil {
		return nil, attempt(func() { decline(c.unread.Position(), "a machine that a macro or another file may declare") })
	}
	if binding.Type == nil {
		fault.Message += ", and no other has a method for an action"
	}
	if len(found) > 1 {
		fault.Pos, fault.Message = found[0].node.Position(), "several types could be the machine"
	} else {
		found = c.where(func(d *declaration) bool { return c.functions[d.name] != nil })
	}
	if len(found) > 0 {
		flags := make([]string, len(found))
		for i, d := range found {
			flags[i] = "--type " + d.fullName()
		}
		fault.Mend = strings.Join(flags, " or ")
	}
	return nil, fault
}

// likeliest lists the types that lack the fewest methods, so that those can be reported. The start breaks a tie.
func (c *catalogue) likeliest(speck *ir.Speck, start *rust.Node) (found []*declaration) {
	fewest := c.missing(speck, &declaration{})
	for _, d := range c.declarations {
		switch count := c.missing(speck, d); {
		case d.name != d.target:
		case count < fewest:
			fewest, found = count, []*declaration{d}
		case count == fewest && (found != nil || count == 0):
			found = append(found, d)
		}
	}
	made, _, _ := strings.Cut(start.String(), "::")
	if started := c.named(made); len(found) != 1 && len(started) == 1 {
		return started
	}
	return found
}

// constructor gives the call of a `new` without parameters, else of Default, else of a `new` that a macro may write, else "".
func (c *catalogue) constructor(d *declaration, written string) string {
	if strings.Contains(written, "<") {
		written = "<" + written + ">"
	}
	for _, f := range c.functionsOf(d) {
		result := lastName(f.Field(rust.RoleReturnType))
		if nameOf(f) == "new" && len(f.Field(rust.RoleParameters).Children()) == 0 &&
			(result == "Self" || result == d.name || result == d.target) {
			return written + "::new()"
		}
	}
	hasDefault := slices.Contains(c.traits[d.name], "Default") || slices.Contains(c.traits[d.target], "Default")
	for _, other := range c.where(func(other *declaration) bool { return other.name == d.target }) {
		for _, a := range other.attributes {
			hasDefault = hasDefault || slices.ContainsFunc(a.args, func(t token) bool { return t.text == "Default" })
		}
	}
	if hasDefault {
		return written + "::default()"
	}
	if c.unread != nil && c.spelling(d, "new", func([]*rust.Node) bool { return true }) == "" {
		return written + "::new()"
	}
	return ""
}
