package emit_test

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/irtest"
)

var (
	shade = &ir.Type{Kind: ir.KindEnum, Name: "Shade", Variants: []string{"Light", "VeryDark"}}
	entry = &ir.Type{Kind: ir.KindRecord, Name: "Entry", Fields: []ir.Var{
		{Name: "size", Type: ir.Nat}, {Name: "label", Type: ir.String}, {Name: "parts", Type: ir.ListOf(ir.Nat)},
	}}
	everyType = []*ir.Type{
		ir.Bool, ir.Nat, ir.Int, ir.Real, ir.String, shade, entry, ir.OptionOf(ir.Nat), ir.OptionOf(entry),
		ir.SetOf(ir.Nat), ir.SetOf(ir.Int), ir.SetOf(ir.String), ir.SetOf(entry), ir.ListOf(ir.Nat), ir.ListOf(ir.String),
		ir.MapOf(ir.Nat, ir.Int), ir.MapOf(ir.String, entry),
	}
)

// shapes lists every well-typed operation over everyType, by result, with pseudo-code
// for operands. Validate says which they are.
func shapes() map[*ir.Type]map[ir.Op][]*ir.Expr {
	operands := [][]*ir.Expr{nil}
	for _, a := range everyType {
		first := &ir.Expr{Op: ir.OpUnknown, Type: a}
		operands = append(operands, []*ir.Expr{first}, []*ir.Expr{{Op: ir.OpUnknown, Type: ir.Bool}, first, first})
		for _, b := range everyType {
			operands = append(operands, []*ir.Expr{first, {Op: ir.OpUnknown, Type: b}})
		}
	}
	operands = append(operands, []*ir.Expr{
		{Op: ir.OpUnknown, Type: ir.Nat}, {Op: ir.OpUnknown, Type: ir.String}, {Op: ir.OpUnknown, Type: ir.ListOf(ir.Nat)},
	})
	all := map[*ir.Type]map[ir.Op][]*ir.Expr{}
	for _, t := range everyType {
		all[t] = map[ir.Op][]*ir.Expr{}
		for op := ir.OpNot; op <= ir.OpFill; op++ {
			names := []string{"x"}
			if op == ir.OpField || op == ir.OpWith {
				names = []string{"size", "label", "parts"}
			}
			for _, args := range operands {
				for _, name := range names {
					e := &ir.Expr{Op: op, Type: t, Args: args, Name: name}
					if irtest.Validate(&ir.Speck{Init: []ir.Stmt{&ir.Let{Value: e}}}) == nil && (op != ir.OpRange || t.Elem.Equal(args[0].Type) && t.Elem.Equal(args[1].Type)) {
						all[t][op] = append(all[t][op], e)
					}
				}
			}
		}
	}
	return all
}

// babbler writes specks that mean nothing but combine operations in ways that no person would.
type babbler struct {
	*rand.Rand
	shapes map[*ir.Type]map[ir.Op][]*ir.Expr
	speck  *ir.Speck
	locals []ir.Var
}

func pick[T any](b *babbler, options []T) T { return options[b.IntN(len(options))] }

func known(t *ir.Type) *ir.Type { return everyType[slices.IndexFunc(everyType, t.Equal)] }

func (b *babbler) babble(actions int) *ir.Speck {
	b.speck = &ir.Speck{Name: "Babble", Types: []*ir.Type{shade, entry}}
	for i, t := range everyType {
		b.speck.State = append(b.speck.State, ir.Var{Name: fmt.Sprint("v", i), Type: t})
	}
	for i := range actions {
		params := []ir.Var{{Name: "key", Type: pick(b, everyType)}, {Name: "x", Type: pick(b, everyType[:5])}}
		b.locals = slices.Clone(params)
		result := pick(b, everyType)
		body := append(b.block(2), &ir.Return{Value: b.expr(result, 3)})
		b.speck.Actions = append(b.speck.Actions, &ir.Action{Name: fmt.Sprint("Act", i), Params: params, Result: result, Body: body})
	}
	return b.speck
}

func (b *babbler) block(depth int) (body []ir.Stmt) {
	defer func(outer int) { b.locals = b.locals[:outer] }(len(b.locals))
	for range 1 + b.IntN(3) {
		switch kind := b.IntN(8); {
		case kind == 0:
			body = append(body, &ir.Require{Cond: b.expr(ir.Bool, 2)})
		case kind == 1:
			let := &ir.Let{Name: pick(b, []string{"element", "changed"}), Value: b.expr(pick(b, everyType), 2)}
			body, b.locals = append(body, let), append(b.locals, ir.Var{Name: let.Name, Type: let.Value.Type})
		case kind == 2 && depth > 0:
			body = append(body, &ir.If{Cond: b.expr(ir.Bool, 2), Then: b.block(depth - 1), Else: b.block(depth - 1)})
		case kind == 3 && depth > 0:
			over := b.expr(pick(b, everyType[9:15]), 1)
			b.locals = append(b.locals, ir.Var{Name: "each", Type: over.Type.Elem})
			body = append(body, &ir.For{Name: "each", Over: over, Body: b.block(depth - 1)})
			b.locals = b.locals[:len(b.locals)-1]
		default:
			body = append(body, b.assignment())
		}
	}
	return body
}

func (b *babbler) assignment() ir.Stmt {
	target := b.variable(pick(b, everyType))
	for b.IntN(2) == 0 {
		switch t := target.Type; t.Kind {
		case ir.KindRecord:
			field := pick(b, t.Fields)
			target = &ir.Expr{Op: ir.OpField, Type: field.Type, Name: field.Name, Args: []*ir.Expr{target}}
		case ir.KindOption:
			target = &ir.Expr{Op: ir.OpUnwrap, Type: t.Elem, Args: []*ir.Expr{target}}
		case ir.KindMap:
			target = &ir.Expr{Op: ir.OpIndex, Type: t.Elem, Args: []*ir.Expr{target, b.expr(t.Key, 1)}}
		case ir.KindList:
			target = &ir.Expr{Op: ir.OpIndex, Type: t.Elem, Args: []*ir.Expr{target, b.expr(ir.Nat, 1)}}
		}
	}
	value := b.expr(target.Type, 2)
	if len(value.Args) > 0 && value.Args[0].Type.Equal(target.Type) && b.IntN(2) == 0 {
		value.Args[0] = target
	}
	return &ir.Assign{Target: target, Value: value}
}

func (b *babbler) variable(t *ir.Type) *ir.Expr {
	for i, local := range slices.Backward(b.locals) {
		if local.Type.Equal(t) && ir.IndexOf(b.locals[i+1:], local.Name) < 0 && b.IntN(3) > 0 {
			return &ir.Expr{Op: ir.OpLocal, Type: t, Name: local.Name}
		}
	}
	return &ir.Expr{Op: ir.OpState, Type: t, Name: b.speck.State[slices.Index(everyType, known(t))].Name}
}

func (b *babbler) expr(t *ir.Type, depth int) *ir.Expr {
	var ops []ir.Op
	for op := ir.OpNot; op <= ir.OpFill; op++ {
		if b.shapes[known(t)][op] != nil {
			ops = append(ops, op)
		}
	}
	switch isLeaf := depth == 0 || b.IntN(5) == 0; {
	case isLeaf && t.Kind <= ir.KindEnum && b.IntN(3) == 0:
		return &ir.Expr{Op: ir.OpConst, Type: t, Value: pick(b, ir.NewSampler(&ir.Speck{}, ir.ExactReals).Values(t))}
	case isLeaf && t.Kind == ir.KindOption && b.IntN(3) == 0:
		return &ir.Expr{Op: ir.OpConst, Type: t, Value: ir.NoneValue()}
	case isLeaf:
		return b.variable(t)
	}
	shape := pick(b, b.shapes[known(t)][pick(b, ops)])
	e := &ir.Expr{Op: shape.Op, Type: t, Name: shape.Name}
	defer func(outer int) { b.locals = b.locals[:outer] }(len(b.locals))
	for _, arg := range shape.Args {
		e.Args = append(e.Args, b.expr(arg.Type, depth-1))
		switch e.Op {
		case ir.OpLet:
			b.locals = append(b.locals, ir.Var{Name: e.Name, Type: arg.Type})
		case ir.OpForall, ir.OpExists:
			b.locals = append(b.locals, ir.Var{Name: e.Name, Type: arg.Type.Elem})
		}
	}
	return e
}
