package emit

import (
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// code is a Rust expression.
type code struct {
	text string
	prec rust.Precedence // the zero value, for a block, an if, a range or a struct literal, is bracketed as any operand
	// place is set where the expression names a stored value, which must be cloned to be kept.
	place bool
	// pointer is set where the expression is *pointer.
	pointer string
}

func atom(text string) code { return code{text: text, prec: rust.Primary} }

func place(text string) code { return code{text: text, prec: rust.Primary, place: true} }

func dereference(pointer string) code {
	return code{text: "*" + pointer, prec: rust.Prefixing, place: true, pointer: pointer}
}

// block is the expression that runs some statements and then gives result.
func block(result string, statements ...string) code {
	return code{text: "{\n" + strings.Join(statements, "\n") + "\n" + result + "\n}"}
}

// at gives the text as an operand that must bind at least as tightly as need.
func (c code) at(need rust.Precedence) string {
	if c.prec < need {
		return "(" + c.text + ")"
	}
	return c.text
}

// receiver gives the text before a dot or a bracket, where Rust dereferences by itself.
func (c code) receiver() string {
	if c.pointer != "" {
		return c.pointer
	}
	return c.at(rust.Primary)
}

func (c code) call(method string, args ...string) code {
	return atom(c.receiver() + "." + method + "(" + strings.Join(args, ", ") + ")")
}

// borrowed gives a reference, to stand as an argument or an index.
func (c code) borrowed() string {
	switch {
	case c.pointer != "":
		return c.pointer
	case c.prec == rust.Jumping:
		return "&" + c.text
	default:
		return "&" + c.at(rust.Prefixing)
	}
}

func (c code) cast(to string) code {
	return code{text: c.at(rust.Casting) + " as " + to, prec: rust.Casting}
}

func prefix(operator string, c code) code {
	return code{text: operator + c.at(rust.Prefixing), prec: rust.Prefixing}
}

func infix(left code, operator string, right code) code {
	prec := rust.BinaryPrecedence(operator)
	least := prec.LeastOperands()
	text := left.at(least[0])
	if operator == "<" && !strings.HasSuffix(text, ")") && strings.Contains(text, " as ") {
		text = "(" + text + ")" // a type before < would open generic arguments
	}
	return code{text: text + " " + operator + " " + right.at(least[1]), prec: prec}
}
