package speckdl

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
)

func apply(op ir.Op, typ *ir.Type, pos ir.Pos, args ...*ir.Expr) *ir.Expr {
	if len(args) == 0 {
		args = nil
	}
	return &ir.Expr{Op: op, Type: typ, Args: args, Pos: pos}
}

func named(op ir.Op, name string, typ *ir.Type, pos ir.Pos, args ...*ir.Expr) *ir.Expr {
	e := apply(op, typ, pos, args...)
	e.Name = name
	return e
}

func constant(value ir.Value, typ *ir.Type, pos ir.Pos) *ir.Expr {
	return &ir.Expr{Op: ir.OpConst, Type: typ, Value: value, Pos: pos}
}

func isNullLiteral(e *ir.Expr) bool { return e.Op == ir.OpConst && e.Type.Kind == ir.KindOption }

// convert makes e a value of a type, as a store does, or else pseudo-code of that type.
func (c *checker) convert(e *ir.Expr, t *ir.Type) *ir.Expr {
	if fitted := c.fit(e, t); fitted != nil {
		return fitted
	}
	if content(t).Kind == ir.KindString && e.Type.IsInteger() {
		c.warn(e.Pos, "a number stands where a String is wanted; it is read as its decimal digits")
		return c.fit(apply(ir.OpToString, ir.String, e.Pos, e), t)
	}
	unknown := c.pseudo(e.Pos, "a value of type %s where %s is wanted", describe(e.Type), describe(t))
	unknown.Type = t
	return unknown
}

func (c *checker) convertAll(args []*ir.Expr, t *ir.Type) []*ir.Expr {
	var converted []*ir.Expr
	for _, arg := range args {
		converted = append(converted, c.convert(arg, t))
	}
	return converted
}

// fit makes e a value of a type without changing its meaning, or gives nil.
func (c *checker) fit(e *ir.Expr, t *ir.Type) *ir.Expr {
	if identical(e.Type, t) {
		return e
	}
	c.spend(1)
	if e.Op == ir.OpUnknown {
		return named(ir.OpUnknown, e.Name, t, e.Pos)
	}
	c.expect(e, t)
	if fitted := c.fitParts(e, t); fitted != nil {
		return fitted
	}
	switch from := e.Type; {
	case alike(from, t, false):
		return e
	case t.Kind == ir.KindOption && from.Kind != ir.KindOption:
		if inner := c.fit(e, t.Elem); inner != nil {
			return apply(ir.OpSome, ir.OptionOf(inner.Type), e.Pos, inner)
		}
	case from.Kind == ir.KindOption && t.Kind != ir.KindOption && !isNullLiteral(e):
		return c.fit(unwrapped(e), t)
	case from.IsInteger() && t.IsNumber():
		return apply(ir.OpConvert, t, e.Pos, e)
	case from.Kind == ir.KindList && t.Kind == ir.KindSet:
		if list := c.fit(e, ir.ListOf(t.Elem)); list != nil {
			return apply(ir.OpElements, t, e.Pos, list)
		}
	}
	return nil
}

// unwrapped reads an optional as its content, which is undefined where it is absent.
func unwrapped(e *ir.Expr) *ir.Expr {
	if e.Type.Kind != ir.KindOption {
		return e
	}
	return apply(ir.OpUnwrap, e.Type.Elem, e.Pos, e)
}

// fitParts hands a type down to the literals that an expression is made of, or gives nil.
func (c *checker) fitParts(e *ir.Expr, t *ir.Type) *ir.Expr {
	loose, sameKind := c.isLoose(e.Type), e.Type.Kind == t.Kind
	switch e.Op { //nolint:exhaustive // anything else has no literal to fit
	case ir.OpConst:
		return fitConstant(e, t)
	case ir.OpRecord:
		if isAnonymous(e.Type) {
			return c.fitRecord(e, t)
		}
	case ir.OpSet, ir.OpList:
		ordered := e.Op == ir.OpList || len(e.Args) <= 1
		switch {
		case t.Kind == ir.KindSet:
			return apply(ir.OpSet, t, e.Pos, c.convertAll(e.Args, t.Elem)...)
		case t.Kind == ir.KindList && ordered:
			return apply(ir.OpList, t, e.Pos, c.convertAll(e.Args, t.Elem)...)
		case t.Kind == ir.KindMap && len(e.Args) == 0:
			return apply(ir.OpMap, t, e.Pos)
		}
	case ir.OpMap:
		if sameKind {
			return c.mapOf(e.Args, t, e.Pos)
		}
	case ir.OpSome:
		if sameKind {
			return c.fitArgs(e, t, t.Elem)
		}
	case ir.OpFill:
		if sameKind {
			return c.fitArgs(e, t, ir.SetOf(t.Key), t.Elem)
		}
	case ir.OpIf:
		if loose {
			return c.fitArgs(e, t, nil, t, t)
		}
	case ir.OpRange:
		if loose && sameKind && t.Elem.IsInteger() {
			return c.fitArgs(e, t, t.Elem, t.Elem)
		}
	case ir.OpUnion, ir.OpConcat:
		if loose && sameKind {
			return c.fitArgs(e, t, t, t)
		}
	case ir.OpNeg, ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpDiv, ir.OpMod, ir.OpMin, ir.OpMax:
		if loose && (t.Kind == ir.KindInt || t.Kind == ir.KindReal && e.Op != ir.OpMod) {
			return c.fitArgs(e, t, t, t)
		}
	}
	return nil
}

// fitArgs rebuilds e with a new type and its operands fitted. A nil type leaves an operand as it is.
func (c *checker) fitArgs(e *ir.Expr, t *ir.Type, argTypes ...*ir.Type) *ir.Expr {
	args := slices.Clone(e.Args)
	for i := range args {
		if argTypes[i] != nil {
			if args[i] = c.fit(args[i], argTypes[i]); args[i] == nil {
				return nil
			}
		}
	}
	return apply(e.Op, t, e.Pos, args...)
}

func fitConstant(e *ir.Expr, t *ir.Type) *ir.Expr {
	switch {
	case e.Type.IsInteger() && t.Kind == ir.KindReal:
		return constant(e.Value.ToReal(ir.ExactReals), t, e.Pos)
	case e.Type.IsInteger() && t.IsInteger() && t.Contains(e.Value), isNullLiteral(e) && t.Kind == ir.KindOption:
		return constant(e.Value, t, e.Pos)
	case e.Type.Kind == ir.KindEnum: // two enums may share the name of a variant, and None may be one
		name := variantName(e)
		if i := slices.Index(t.Variants, name); i >= 0 {
			return constant(ir.IntValue(int64(i)), t, e.Pos)
		}
		if isNull(name) && t.Kind == ir.KindOption && !slices.Contains(t.Elem.Variants, name) {
			return constant(ir.NoneValue(), t, e.Pos)
		}
	}
	return nil
}

func variantName(e *ir.Expr) string {
	index, _ := e.Value.Int64()
	return e.Type.Variants[index]
}

func (c *checker) mapOf(entries []*ir.Expr, t *ir.Type, pos ir.Pos) *ir.Expr {
	var args []*ir.Expr
	for entry := range slices.Chunk(entries, 2) {
		args = append(args, c.convert(entry[0], t.Key), c.convert(entry[1], t.Elem))
	}
	return apply(ir.OpMap, t, pos, args...)
}

// fitRecord makes a record literal a value of a named record, of an open type, or of a map.
func (c *checker) fitRecord(e *ir.Expr, t *ir.Type) *ir.Expr {
	given := e.Type.Fields
	if place := c.types.mapKeys[t]; place != "" && !c.frozen {
		c.types.warnings = append(c.types.warnings, noteAt(e.Pos, "the keys of %s are declared as %s but used as records; the use is believed", place, t))
		*t = ir.Type{Kind: ir.KindOpaque, Name: c.types.freshName(place + "KeyRecord")}
		delete(c.types.mapKeys, t)
		c.types.open[t] = true
	}
	if t.Kind == ir.KindMap {
		var entries []*ir.Expr
		for i, f := range given {
			if c.keys[e.Pos][f.Name] != c.readingOf(f.Name) { // the literal's type was settled in another scope
				return c.fit(c.pseudo(e.Pos, "a map whose key %s is written as a field", f.Name), t)
			}
			entries = append(entries, c.expr(newNode(nodeName, e.Args[i].Pos, f.Name)), e.Args[i])
		}
		return c.mapOf(entries, t, e.Pos)
	}
	for _, f := range given {
		c.learnField(t, f.Name, f.Type)
	}
	if t.Kind != ir.KindRecord {
		return nil
	}
	for _, f := range given {
		if ir.IndexOf(t.Fields, f.Name) < 0 {
			return c.fit(c.pseudo(e.Pos, "a record with the field %s, which %s lacks", f.Name, describe(t)), t)
		}
	}
	c.spend(len(t.Fields))
	var args []*ir.Expr
	for _, f := range t.Fields {
		value := constant(ir.NoneValue(), ir.OptionOf(c.types.unknown), e.Pos)
		if i := ir.IndexOf(given, f.Name); i >= 0 {
			value = e.Args[i]
		} else if f.Type.Kind != ir.KindOption {
			c.learnField(t, f.Name, value.Type)
			value = c.pseudo(e.Pos, "the field %s, which this %s leaves out", f.Name, describe(t))
		}
		args = append(args, c.convert(value, f.Type))
	}
	return apply(ir.OpRecord, t, e.Pos, args...)
}

// unify gives two expressions one type, or reports that they have none in common.
func (c *checker) unify(a, b *ir.Expr) (x, y *ir.Expr, ok bool) {
	candidates := []*ir.Type{c.join(a.Type, b.Type), a.Type, b.Type}
	// A literal adapts to the other side, and a plain value to an optional.
	if a.Type.Kind != ir.KindOption && (isLiteral(a) || b.Type.Kind == ir.KindOption) {
		candidates[1], candidates[2] = b.Type, a.Type
	}
	for _, t := range candidates {
		// An optional may be null here, so it is never read as its content.
		if t == nil || t.Kind != ir.KindOption && (a.Type.Kind == ir.KindOption || b.Type.Kind == ir.KindOption) {
			continue
		}
		if x = c.fit(a, t); x != nil {
			if y = c.fit(b, t); y != nil {
				return x, y, true
			}
		}
	}
	return nil, nil, false
}

func isLiteral(e *ir.Expr) bool {
	return e.Op == ir.OpConst || e.Op == ir.OpSet || e.Op == ir.OpList || e.Op == ir.OpMap || e.Op == ir.OpRecord
}

// describe names a type in a message.
func describe(t *ir.Type) string {
	if isAnonymous(t) {
		return "record"
	}
	return excerpt(t.String())
}
