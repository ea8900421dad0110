// Package share proposes ways to write once what the methods of a machine repeat. Nothing here is sure to compile,
// to conform or to be shorter.
package share

import (
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustgen/outline"
	"github.com/lagrangia/lagrangia/internal/rustgen/syntax"
)

// Edits lists the roots that each such change gives. The machine is the name of its type.
func Edits(root *rust.Node, machine string) []*rust.Node {
	s := sharing{Outline: outline.Of(root), machine: machine, taken: outline.Names(root)}
	for _, item := range s.Items {
		if item.IsFunction() && item.Owner == machine && !item.IsTest() && item.Container.Field(rust.RoleTrait) == nil &&
			(s.methods == nil || s.methods[0].Container == item.Container) {
			s.methods = append(s.methods, item)
		}
	}
	if s.methods == nil {
		return nil
	}
	all := slices.Concat([]*rust.Node{s.guards("ensure", true), s.guards("refuse_if", false), s.defaults(), s.results()}, s.runs())
	return slices.DeleteFunc(all, func(n *rust.Node) bool { return n == nil })
}

type sharing struct {
	*outline.Outline
	machine string
	taken   map[string]bool
	methods []*outline.Item // of its first impl
}

func (s sharing) fresh(wanted string) string {
	name := wanted
	for number := 2; s.taken[name]; number++ {
		name = fmt.Sprint(wanted, number)
	}
	return name
}

// rewritten gives the root with every method rewritten, or nil if that changes none.
func (s sharing) rewritten(substitute func(*rust.Node) *rust.Node) *rust.Node {
	root := s.Root
	for _, m := range s.methods {
		if edited := m.Node.Rewrite(substitute); edited != m.Node {
			root = root.Replace(m.Path, edited)
		}
	}
	if root == s.Root {
		return nil
	}
	return root
}

// with puts a new item after the one at a path.
func with(root *rust.Node, after rust.Path, format string, args ...any) *rust.Node {
	item, err := rust.ParseItem(fmt.Sprintf(format, args...))
	if err != nil || root == nil {
		return nil
	}
	list, at := after[:len(after)-1], int(after[len(after)-1])+1
	return root.Replace(list, root.At(list).Splice(at, at, item))
}

func (s sharing) implPath() rust.Path { return s.methods[0].Path[:len(s.methods[0].Path)-2] }

// errorType gives the E of the first Result<T, E> that a method returns.
func (s sharing) errorType() *rust.Node {
	for _, m := range s.methods {
		if t := m.Node.Field(rust.RoleReturnType); isResult(t) {
			return t.Last().Last()
		}
	}
	return nil
}

func isResult(t *rust.Node) bool {
	return t.Kind() == rust.GenericType && t.Child(0).Text() == "Result" && len(t.Last().Children()) == 2
}

// guards turns each guard that only refuses into a call of one function.
func (s sharing) guards(name string, positive bool) *rust.Node {
	errorType, refusals := s.errorType(), outline.Refusals(s.methods[0].Container)
	if errorType == nil || refusals == nil {
		return nil
	}
	name, payload := s.fresh(name), refusals[0].Last().Child(0).String()
	if refusals[0].Last().Child(0).Kind() == rust.StringLiteral {
		payload = `"refused"`
	}
	root := s.rewritten(func(n *rust.Node) *rust.Node {
		condition := syntax.ConditionOf(n)
		if n.Kind() != rust.ExpressionStatement || condition == nil || !syntax.IsGuard(n) || len(n.Child(0).Last().Children()) != 1 {
			return nil
		}
		if positive {
			condition = syntax.Denial(condition)
		}
		return syntax.Statement("_0(_1)?", syntax.Identifier(name), condition)
	})
	holds := map[bool]string{true: "condition", false: "(!condition)"}[positive]
	return with(root, s.implPath(), "fn %s(condition: bool) -> Result<(), %s> { %s.then_some(()).ok_or(%s) }", name, errorType, holds, payload)
}

// results names the type that the methods return.
func (s sharing) results() *rust.Node {
	errorType, name := s.errorType(), s.fresh("Outcome")
	if errorType == nil {
		return nil
	}
	root := s.rewritten(func(n *rust.Node) *rust.Node {
		if !isResult(n) || !n.Last().Last().Equal(errorType) {
			return nil
		}
		text := name
		if value := n.Last().Child(0); value.Kind() != rust.UnitType {
			text += "<" + value.String() + ">"
		}
		named, _ := rust.ParseType(text) // where that fails, the type stays
		return named
	})
	return with(root, s.implPath(), "type %s<T = ()> = Result<T, %s>;", name, errorType)
}

func looksDefault(value *rust.Node) bool {
	return slices.Contains([]string{"0", "0.0", "false", "None", "vec![]"}, value.String()) ||
		value.Kind() == rust.CallExpression && value.Child(0).Name() == "new" && value.Last().Child(0) == nil
}

// defaults derives Default for the machine, and leaves to it the fields that start so.
func (s sharing) defaults() *rust.Node {
	at := slices.IndexFunc(s.Items, func(item *outline.Item) bool { return item.Name == s.machine && item.Node.Kind() == rust.StructItem })
	if at < 0 || s.taken["Default"] {
		return nil
	}
	root := s.rewritten(func(n *rust.Node) *rust.Node {
		if name := n.Child(0).Text(); n.Kind() != rust.StructExpression || name != "Self" && name != s.machine {
			return nil
		}
		kept := slices.DeleteFunc(slices.Clone(n.Last().Children()), func(field *rust.Node) bool { return looksDefault(field.Last()) })
		if len(kept) == 0 {
			return syntax.Fill("Self::default()")
		}
		return n.WithChild(1, n.Last().WithChildren(append(kept, syntax.Fill("S { ..Self::default() }").Last().Child(0))...))
	})
	path := slices.Clone(s.Items[at].Path)
	path[len(path)-1]--
	return with(root, path, "#[derive(Default)]")
}

// runs moves each run of statements that occurs twice, and uses no local, into a method.
func (s sharing) runs() (roots []*rust.Node) {
	counts := map[uint64]int{}
	for _, m := range s.methods {
		for _, site := range syntax.Sites(m.Node) {
			statements := site.Node.Children()
			for i := 0; site.Node.Kind() == rust.Block && i < len(statements); i++ {
				for j := i; j < len(statements) && isPortable(statements[j]); j++ {
					run := rust.NewList(rust.Block, statements[i:j+1]...)
					if counts[run.Hash()]++; counts[run.Hash()] == 2 {
						roots = append(roots, s.extracted(run))
					}
				}
			}
		}
	}
	return roots
}

func isPortable(statement *rust.Node) bool {
	portable := statement.Kind() == rust.ExpressionStatement && !syntax.Jumps(statement)
	statement.Walk(func(n *rust.Node) bool {
		portable = portable && (n.Kind() != rust.Identifier || n.Text() == "None" || n.Text() == "Some")
		return portable && n.Kind() != rust.ScopedIdentifier
	})
	return portable
}

func (s sharing) extracted(run *rust.Node) *rust.Node {
	subject, length := "state", len(run.Children())
	if target := syntax.ExpressionOf(run.Child(0)).Child(0); syntax.IsOwnField(target) {
		subject = target.Last().Text()
	}
	name := s.fresh("update_" + subject)
	call := rust.NewStatement(syntax.Fill("self._0()", syntax.FieldName(name)))
	var substitute func(*rust.Node) *rust.Node
	substitute = func(block *rust.Node) *rust.Node {
		for i := 0; block.Kind() == rust.Block && i+length <= len(block.Children()); i++ {
			if slices.EqualFunc(block.Children()[i:i+length], run.Children(), (*rust.Node).Equal) {
				return block.Splice(i, i+length, call).Rewrite(substitute)
			}
		}
		return nil
	}
	return with(s.rewritten(substitute), s.methods[len(s.methods)-1].Path, "fn %s(&mut self) %s", name, run)
}
