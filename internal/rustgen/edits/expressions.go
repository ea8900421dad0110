package edits

import (
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustgen/survey"
	"github.com/lagrangia/lagrangia/internal/rustgen/syntax"
)

var arithmetic = []string{"+", "-", "*", "/", "%"}

// likeOperators returns the operators that can take the same operands as the given one, itself included.
func likeOperators(operator string, left, right *survey.Type) []string {
	numeric := left.IsNumber() || right.IsNumber() && left == nil
	switch operator {
	case "&&", "||":
		return []string{"&&", "||"}
	case "==", "!=", "<", "<=", ">", ">=":
		all := []string{"==", "!=", "<", "<=", ">", ">="}
		if numeric {
			return all
		}
		if slices.Contains(all[:2], operator) {
			return all[:2]
		}
		return all[2:]
	}
	if numeric && slices.Contains(arithmetic, operator) {
		return arithmetic
	}
	return nil
}

// likeMethods returns the methods that have the same signature as the given one, itself included.
func likeMethods(method string, receiver *survey.Type) []string {
	mode, operation, _ := strings.Cut(method, "_")
	switch {
	case receiver.IsInteger() && (operation == "add" || operation == "sub" || operation == "mul"):
		return []string{mode + "_add", mode + "_sub", mode + "_mul"}
	case receiver.IsNumber() && (method == "min" || method == "max"):
		return []string{"min", "max"}
	case receiver.Is("Option") && (method == "is_some" || method == "is_none"):
		return []string{"is_some", "is_none"}
	case receiver.IsIterator() && (method == "any" || method == "all"):
		return []string{"any", "all"}
	default:
		return nil
	}
}

func changeOperators(p *proposal) {
	for _, s := range p.expressions {
		n := s.Node
		switch n.Kind() {
		case rust.BinaryExpression:
			for _, other := range likeOperators(n.Operator(), p.TypeOf(n.Child(0)), p.TypeOf(n.Child(1))) {
				p.replace(s, n.WithOperator(other))
			}
		case rust.CompoundAssignmentExpr:
			for _, other := range likeOperators(strings.TrimSuffix(n.Operator(), "="), p.TypeOf(n.Child(0)), nil) {
				p.replace(s, n.WithOperator(other+"="))
			}
		case rust.CallExpression:
			for _, other := range likeMethods(syntax.MethodOf(n), p.TypeOf(n.Child(0).Child(0))) {
				p.replace(s, n.Replace(rust.Path{0, 1}, syntax.FieldName(other)))
			}
		}
	}
}

func dropOperands(p *proposal) {
	for _, s := range p.expressions {
		t := p.TypeOf(s.Node)
		if s.Node.Kind() != rust.BinaryExpression || !t.Known() {
			continue
		}
		for _, operand := range s.Node.Children() {
			if p.TypeOf(operand).Equal(t) && (!t.IsBool() || s.Node.Operator() == "&&" || s.Node.Operator() == "||") {
				p.replace(s, operand)
			}
		}
	}
}

func changeVariables(p *proposal) {
	variables := slices.Concat(p.ownFields(), syntax.Named(p.Variables()...))
	for _, s := range p.expressions {
		t := p.TypeOf(s.Node)
		if s.Node.Kind() != rust.Identifier && !syntax.IsOwnField(s.Node) || !t.Known() || !p.declarations.IsCopy(t) {
			continue
		}
		var alike []*rust.Node
		for _, v := range variables {
			if v.Type.Equal(t) {
				alike = append(alike, v.Node)
			}
		}
		if at := slices.IndexFunc(alike, s.Node.Equal); at >= 0 {
			for _, other := range following(alike, at) {
				p.replace(s, other)
			}
		}
	}
}

func replaceExpressions(p *proposal) {
	words := p.wording()
	for _, s := range p.expressions {
		switch {
		case syntax.ConditionOf(s.Node) != nil:
			for _, phrase := range words.missing {
				if condition := syntax.ConditionOf(phrase); condition != nil {
					p.replace(s, s.Node.WithChild(0, condition))
				}
			}
		case syntax.IsCallOf(s.Node, "Ok"):
			for _, result := range words.results {
				p.replace(s, syntax.Fill("Ok(_0)", result))
			}
		case p.constructing && s.Parent.Kind() == rust.FieldInitializer:
			for _, field := range p.vocabulary.Fields {
				if field.Initial != nil && p.matching[field.Name] == s.Parent.Field(rust.RoleField).Text() {
					p.replace(s, field.Initial)
				}
			}
		}
	}
}

func renameLocals(p *proposal) {
	taken := func(name string) bool { return p.mentions[name]&^(asField|asMember) != 0 }
	rename := func(from, to string) {
		if taken(to) || from == p.Node.Name() {
			return
		}
		if renamed, possible := (syntax.Substitution{from: syntax.Identifier(to)}).Apply(p.Node); possible {
			p.try(renamed)
		}
	}
	for _, v := range p.Variables() {
		rename(v.Name, syntax.FreshName(v.Name, taken))
		if earlier, _, renamed := strings.Cut(v.Name, "_v2"); renamed && earlier != "" {
			if rust.IsKeyword(earlier) {
				earlier = "r#" + earlier
			}
			rename(v.Name, earlier)
		}
	}
	if p.action != nil && len(p.action.params) == len(p.Params) {
		for i, param := range p.Params {
			rename(param.Name, p.action.params[i])
		}
	}
}
