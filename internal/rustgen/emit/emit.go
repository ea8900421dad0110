// Package emit writes the reference implementation of a speck: plain Rust that
// conforms to it.
//
// Statements keep their order. A guard becomes an early Err, which first puts back
// whatever the action has written. Where the spec's step is undefined the Rust
// panics, and nowhere else: mixed Nat and Int arithmetic goes through i128. Values
// are cloned rather than moved, so any statement still compiles when it is repeated
// or reordered. Properties and the event log are left out.
//
// The emitter writes text, and package rust parses and formats it.
package emit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// Error says which part of a speck has no Rust form, such as pseudo-code.
type Error struct {
	Note ir.Note
}

func (e *Error) Error() string { return e.Note.String() }

// Reference gives the formatted reference implementation of a speck, or an [*Error]. It is right in a dev build.
func Reference(speck *ir.Speck) (*rust.File, error) { return ReferenceFor(speck, rust.Dev) }

// ReferenceFor gives an implementation that is right in every build of a profile.
func ReferenceFor(speck *ir.Speck, profile rust.Profile) (*rust.File, error) {
	m, err := writeModule(speck, profile)
	if err != nil {
		return nil, err
	}
	return m.file, nil
}

// module is the one Rust file of a speck.
type module struct {
	speck   *ir.Speck
	wraps   bool // overflow may wrap, so the code must check for it
	types   *typeTable
	fields  []string // beside speck.State
	methods *namer
	support map[string]bool // the support functions that are called
	// helpers lists the invoked actions that cannot be called through a method.
	helpers []*ir.Action

	functions []*function // the constructor, the methods, and then the helpers
	file      *rust.File
}

func writeModule(speck *ir.Speck, profile rust.Profile) (*module, error) {
	m := &module{
		speck:   speck,
		wraps:   profile != rust.Dev,
		types:   newTypeTable(speck),
		fields:  FieldNames(speck.State),
		methods: newNamer("new"),
		support: map[string]bool{},
	}
	if err := m.writeFunctions(); err != nil {
		return nil, err
	}
	machine := m.types.structure("Debug, Clone", speck.MachineName(), speck.State)
	items := slices.Concat(lists.Map(speck.Types, m.types.declaration), []string{machine, m.implementation()}, m.supportItems())
	if m.types.fault != nil {
		return nil, m.types.fault
	}
	file, err := rust.Parse([]byte(strings.Join(slices.Concat(m.imports(), items), "\n\n")))
	if err != nil {
		return nil, fmt.Errorf("the Rust for %s: %w", speck.Name, err)
	}
	m.file = file.Formatted()
	return m, nil
}

func (m *module) writeFunctions() error {
	var public []*ir.Action
	for _, action := range m.speck.Actions {
		if action.Role == ir.RoleMethod {
			m.methods.fresh(Identifier(action.Name)) // so that no helper takes it
			public = append(public, action)
		}
	}
	m.write(&ir.Action{Result: ir.Unit, Body: m.speck.Init}, (*function).constructor)
	for _, action := range public {
		m.write(action, (*function).method)
	}
	for i := 0; i < len(m.helpers); i++ { // a helper may need further ones
		m.write(m.helpers[i], (*function).helper)
	}
	return cmp.Or(lists.Map(m.functions, func(f *function) error { return f.fault })...)
}

func (m *module) implementation() string {
	texts := lists.Map(m.functions, func(f *function) string { return f.text })
	return "impl " + m.speck.MachineName() + " {\n" + strings.Join(texts, "\n\n") + "\n}"
}

func (m *module) imports() []string {
	var lines []string
	switch names := slices.Sorted(maps.Keys(m.types.collections)); len(names) {
	case 0:
	case 1:
		lines = append(lines, "use std::collections::"+names[0]+";")
	default:
		lines = append(lines, "use std::collections::{"+strings.Join(names, ", ")+"};")
	}
	if m.support[clockFunction] {
		lines = append(lines, "use std::time::{SystemTime, UNIX_EPOCH};")
	}
	return lines
}

// The support functions, each written only if it is called.
const (
	clockFunction    = "unix_time"
	divideFunction   = "divide"
	distinctFunction = "distinct"
)

func (m *module) supportItems() []string {
	var items []string
	for _, support := range []struct{ name, rest string }{
		{clockFunction, `() -> u64 { SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs() }`},
		{divideFunction, `(dividend: f64, divisor: f64) -> f64 { assert!(divisor != 0.0); dividend / divisor }`},
		{distinctFunction, `<T: PartialEq>(items: Vec<T>) -> Vec<T> {
			let mut kept = Vec::new();
			for item in items { if !kept.contains(&item) { kept.push(item); } }
			kept
		}`},
	} {
		if m.support[support.name] {
			items = append(items, "fn "+support.name+support.rest)
		}
	}
	return items
}

func (m *module) callSupport(name string, args ...string) code {
	m.support[name] = true
	return atom(name + "(" + strings.Join(args, ", ") + ")")
}

// readsClock reports whether an action, or one that it invokes, calls now().
func (m *module) readsClock(action *ir.Action) bool {
	return slices.ContainsFunc(m.reach(action.Body), func(stmt ir.Stmt) bool {
		return slices.ContainsFunc(ir.Operands(stmt), func(e *ir.Expr) bool {
			return e.Contains(func(part *ir.Expr) bool { return part.Op == ir.OpNow })
		})
	})
}

// reach lists the statements of a body and of every action that it invokes.
func (m *module) reach(body []ir.Stmt) []ir.Stmt {
	all := slices.Collect(ir.Statements(body))
	visited := map[string]bool{}
	for i := 0; i < len(all); i++ {
		if call, ok := all[i].(*ir.Invoke); ok && !visited[call.Action] {
			visited[call.Action] = true
			all = slices.AppendSeq(all, ir.Statements(m.speck.Action(call.Action).Body))
		}
	}
	return all
}
