package edits

import (
	"cmp"
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustgen/survey"
	"github.com/lagrangia/lagrangia/internal/rustgen/syntax"
)

// Candidate is a file laid out for editing.
type Candidate struct {
	*Editor
	*setting
	root *rust.Node
	// units are the items, and the members of impl blocks, in source order. Functions are those that are functions.
	units, functions []*unit
	helpers          map[string][]*unit // the functions by name
	machineUnit      *unit
	// sparesVocabulary keeps edits from deleting an item that the vocabulary mentions.
	sparesVocabulary bool
}

// setting is what the edits of a function depend on outside it, the signatures of other functions aside.
type setting struct {
	declarations *survey.Declarations
	machine      string // the name of its type
	// fields are the machine's, by name, so that their order in the struct does not matter.
	fields []survey.Variable
	// matching gives the candidate's name for each state variable that has a field of the vocabulary's type.
	matching map[string]string
	hash     uint64
}

// unit is an item, or a member of an impl block.
type unit struct {
	*summary
	node       *rust.Node
	path       rust.Path
	attributes []*rust.Node // those just before it
	// impl is the block that holds a member. The owner is the type that an impl block, or its member, is for.
	impl   *unit
	owner  string
	action *action
	bench  *workbench
}

// place returns the path of the list that holds the unit, and its index there.
func (u *unit) place() (rust.Path, int) {
	last := len(u.path) - 1
	return u.path[:last], int(u.path[last])
}

func (u *unit) inTraitImpl() bool { return u.impl != nil && u.impl.node.Field(rust.RoleTrait) != nil }

// Open lays a file out for editing.
func (e *Editor) Open(file *rust.File) *Candidate {
	c := &Candidate{
		Editor: e, root: file.Root(), helpers: map[string][]*unit{},
		setting: &setting{declarations: survey.Declare(file.Root()), matching: map[string]string{}},
	}
	const spare = 16_000 // nodes that are cached beyond those of one file
	e.workbenches.size = max(e.workbenches.size, spare+file.Metrics().Nodes)
	e.summaries.size = e.workbenches.size
	if c.machine = e.usualName; c.declarations.Types[c.machine] == nil {
		c.machine = e.ownerOfActions(c.root)
		c.hash = syntax.Identifier(c.machine).Hash()
	}
	c.layOut(c.root, nil, nil)
	if machine := c.declarations.Types[c.machine]; machine != nil {
		c.fields = slices.SortedFunc(slices.Values(machine.Fields), func(a, b survey.Variable) int {
			return cmp.Compare(a.Name, b.Name)
		})
		c.match()
	}
	return c
}

// ownerOfActions names the type that has a method for the most actions.
func (e *Editor) ownerOfActions(root *rust.Node) string {
	best, counts := e.usualName, map[string]int{}
	for _, item := range root.Children() {
		if item.Kind() != rust.ImplItem || item.Field(rust.RoleTrait) != nil {
			continue
		}
		owner := survey.Owner(item)
		for _, member := range item.Field(rust.RoleBody).Children() {
			if member.Kind() == rust.FunctionItem && e.actions[member.Name()] != nil {
				counts[owner]++
			}
		}
		if counts[owner] > counts[best] {
			best = owner
		}
	}
	return best
}

func (c *Candidate) layOut(list *rust.Node, path rust.Path, impl *unit) {
	for i, attributes := range list.Attributed() {
		item := list.Child(i)
		u := &unit{node: item, path: path.To(i), attributes: attributes, impl: impl}
		c.units = append(c.units, u)
		if impl != nil {
			u.owner = impl.owner
		}
		if item.Kind() == rust.ImplItem {
			u.owner, u.summary = survey.Owner(item), summarize(item)
			if at := item.IndexOf(rust.RoleBody); at >= 0 {
				c.layOut(item.Child(at), u.path.To(at), u)
			}
			continue
		}
		u.summary = c.summaries.get(item.Hash(), item, func() *summary { return summarize(item) })
		if item.Kind() == rust.FunctionItem {
			c.addFunction(u)
			continue
		}
		h := u.shape
		for _, attribute := range attributes {
			h = rust.Mix(h, attribute.Hash())
		}
		c.hash += rust.Mix(h, u.impl.headerShape())
		if item.Kind() == rust.StructItem && item.Name() == c.machine {
			c.machineUnit = u
		}
	}
}

func (u *unit) headerShape() uint64 {
	if u == nil {
		return 0
	}
	return u.shape
}

func (c *Candidate) addFunction(u *unit) {
	name := u.node.Name()
	c.functions = append(c.functions, u)
	c.helpers[name] = append(c.helpers[name], u)
	if c.spoken.has(plainly|asMember, name) { // a phrase may call it from a function that does not yet
		c.hash += rust.Mix(u.shape, u.impl.headerShape())
	}
	if u.owner == c.machine && !u.inTraitImpl() {
		u.action = c.actions[name]
	}
}

func (c *Candidate) isConstructor(u *unit) bool {
	return u.owner == c.machine && u.node.Kind() == rust.FunctionItem && u.node.Name() == "new"
}

// match pairs state variables with fields of their type: by name, and then with the field whose name starts most alike.
func (c *Candidate) match() {
	taken := map[string]bool{}
	for _, variable := range c.vocabulary.Fields {
		taken[variable.Name] = true
	}
	for _, variable := range c.vocabulary.Fields {
		wanted := c.declarations.TypeOf(variable.Type, "")
		named := slices.ContainsFunc(c.fields, func(f survey.Variable) bool { return f.Name == variable.Name })
		best, likeness := "", -1
		for _, field := range c.fields {
			eligible := field.Name == variable.Name || !named && !taken[field.Name]
			if shared := sharedPrefix(field.Name, variable.Name); eligible && shared > likeness && wanted.Equal(field.Type) {
				best, likeness = field.Name, shared
			}
		}
		if best != "" {
			c.matching[variable.Name], taken[best] = best, true
		}
	}
}

func sharedPrefix(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// workbench returns the place where a function's edits are made and kept.
func (c *Candidate) workbench(u *unit) *workbench {
	if u.bench != nil {
		return u.bench
	}
	refusal := c.refusalFor(u)
	key := rust.Mix(rust.Mix(c.hash, u.node.Hash()), rust.Mix(u.impl.headerShape(), refusal.Hash()))
	for name := range u.mentions {
		for _, callee := range c.helpers[name] {
			key += rust.Mix(callee.shape, callee.impl.headerShape())
		}
	}
	u.bench = c.workbenches.get(key, u.node, func() *workbench { return newWorkbench(c, u, refusal) })
	return u.bench
}

// refusalFor returns an Err(..) that a function can return anywhere: its own first, or that of a like function.
func (c *Candidate) refusalFor(u *unit) *rust.Node {
	if u.refusal != nil || u.action == nil {
		return u.refusal
	}
	for _, other := range c.functions {
		if other.refusal != nil && other.owner == u.owner && other.errorType == u.errorType {
			return other.refusal
		}
	}
	return nil
}
