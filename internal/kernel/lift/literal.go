package lift

import (
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

func (c *checker) constantOf(t *typ, value ir.Value) *expr {
	e := c.node(opLiteral, t)
	e.literal = value
	return e
}

var strRefType = refTo(strType, false)

func (c *checker) literal(n *rust.Node, negated bool) *expr {
	switch text := n.Text(); n.Kind() { //nolint:exhaustive // the other literals are numbers
	case rust.BooleanLiteral:
		return c.constantOf(boolType, ir.BoolValue(text == "true"))
	case rust.StringLiteral, rust.RawStringLiteral:
		if text[0] == 'b' {
			return c.byteString(text[1:])
		}
		return c.constantOf(strRefType, ir.StringValue(c.stringOf(n)))
	case rust.CharLiteral:
		t := charType
		if text[0] == 'b' {
			t, text = u8Type, text[1:]
		}
		char, _ := utf8.DecodeRuneInString(c.unescape(text[1 : len(text)-1]))
		return c.constantOf(t, ir.IntValue(int64(char)))
	default:
		return c.number(n.Number(), n.Kind() == rust.FloatLiteral, negated)
	}
}

func (c *checker) byteString(quoted string) *expr {
	var bytes []*expr
	for _, char := range c.stringOf(rust.NewLeaf(rust.StringLiteral, quoted)) {
		bytes = append(bytes, c.constantOf(u8Type, ir.IntValue(int64(char))))
	}
	return c.borrow(c.build(sizedBy(u8Type, constType(len(bytes))), 0, bytes...), false)
}

func (c *checker) number(written rust.Number, isFloat, negated bool) *expr {
	text, t := written.Digits, primitive(written.Suffix)
	if written.Suffix != "" {
		if t == nil || isFloat && t.kind != kindFloat {
			decline(c.pos, "a literal of type `%s`", written.Suffix)
		}
		isFloat = t.kind == kindFloat
	}
	if negated {
		text = "-" + text
	}
	const longest = 400
	if len(text) > longest {
		decline(c.pos, "a number of more than %d digits", longest)
	}
	value, class, valid := ir.Value{}, classInt, true
	if isFloat {
		f, err := strconv.ParseFloat(text, 64)
		value, class, valid = ir.FloatValue(f), classFloat, err == nil
	} else if small, err := strconv.ParseInt(text, written.Base, 64); err == nil {
		value = ir.IntValue(small)
	} else if wide, isNumber := new(big.Int).SetString(text, written.Base); isNumber {
		value = ir.BigValue(wide)
	} else {
		valid = false
	}
	if !valid {
		decline(c.pos, "the number `%s`", text)
	}
	if t == nil {
		t = c.variable(class)
	}
	e := c.constantOf(t, value)
	if isFloat {
		e.text = text
	}
	return e
}

func (c *checker) stringOf(n *rust.Node) string {
	text := n.Text()
	switch text[0] {
	case '"':
		return c.unescape(text[1 : len(text)-1])
	case 'r':
		quoted := strings.Trim(text[1:], "#")
		return quoted[1 : len(quoted)-1]
	}
	decline(c.pos, "a C string")
	return ""
}

func (c *checker) unescape(text string) string {
	var out strings.Builder
	for {
		before, after, escaped := strings.Cut(text, `\`)
		if !escaped && out.Len() == 0 {
			return text
		}
		if out.WriteString(before); !escaped || after == "" {
			return out.String()
		}
		digits := ""
		switch simple := strings.IndexByte(`nrt0\'"`, after[0]); {
		case simple >= 0:
			out.WriteByte("\n\r\t\x00\\'\""[simple])
			text = after[1:]
			continue
		case after[0] == '\n':
			text = strings.TrimLeft(after, " \t\r\n")
			continue
		case after[0] == 'x' && len(after) >= 3 && after[1] < '8':
			digits, text = after[1:3], after[3:]
		case strings.HasPrefix(after, "u{"):
			digits, text, _ = strings.Cut(after[2:], "}")
		}
		code, err := strconv.ParseInt(strings.ReplaceAll(digits, "_", ""), 16, 32)
		if err != nil || !utf8.ValidRune(rune(code)) {
			decline(c.pos, "this escape in a literal")
		}
		out.WriteRune(rune(code))
	}
}

// foldInteger works out a constant that the checker itself needs: a length or a discriminant.
func foldInteger(e *expr) ir.Value {
	steps := 0
	var fold func(e *expr) ir.Value
	fold = func(e *expr) ir.Value {
		var value ir.Value
		switch steps++; {
		case steps > maxDepth*maxDepth/10:
			decline(e.pos, "a constant that takes this many steps")
		case e.op == opLiteral:
			return e.literal
		case e.op == opConstant && (e.constant.impl == nil || !e.constant.impl.declares):
			return fold(e.constant.check(e.pos).value)
		case e.op == opCast && e.args[0].t.kind == kindInt, e.op == opBlock && len(e.args) == 1:
			value = fold(e.args[0])
		case e.op == opUnary && e.text == "-":
			value = value.Sub(fold(e.args[0]))
		case e.op == opBinary && e.t.kind == kindInt:
			value = foldBinary(e, fold(e.args[0]), fold(e.args[1]))
		default:
			decline(e.pos, "this expression as a length or a discriminant")
		}
		if e.t.kind != kindInt || !e.t.holds(value) {
			decline(e.pos, "a constant that overflows")
		}
		return value
	}
	return fold(e)
}

func foldBinary(e *expr, x, y ir.Value) ir.Value {
	switch shift, _ := y.Int64(); {
	case e.text == "+":
		return x.Add(y)
	case e.text == "-":
		return x.Sub(y)
	case e.text == "*":
		return x.Mul(y)
	case e.text == "/" && y.Sign() != 0:
		quotient, _ := x.QuoRem(y)
		return quotient
	case e.text == "%" && y.Sign() > 0:
		_, remainder := x.QuoRem(y)
		return remainder
	case e.text == "|" && x.Sign() >= 0 && y.Sign() >= 0:
		return ir.BigValue(new(big.Int).Or(x.Big(), y.Big()))
	case e.text == "<<" && shift > 0 && shift < int64(e.t.n):
		return x.Mul(powersOfTwo()[shift])
	case e.text == "<<" && y.Sign() == 0:
		return x
	}
	decline(e.pos, "`%s` in a length or a discriminant", e.text)
	return x
}
