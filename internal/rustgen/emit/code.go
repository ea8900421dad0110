package emit

import "strings"

// precedence is how tightly a Rust expression binds.
type precedence uint8

const (
	precBlock precedence = iota // blocks, if, ranges and struct literals: bracketed as any operand
	precOr
	precAnd
	precCompare
	precSum
	precProduct
	precCast
	precUnary
	precAtom
)

// code is a Rust expression.
type code struct {
	text string
	prec precedence
	// place is set where the expression names a stored value, which must be cloned to be kept.
	place bool
	// pointer is set where the expression is *pointer.
	pointer string
}

func atom(text string) code { return code{text: text, prec: precAtom} }

func place(text string) code { return code{text: text, prec: precAtom, place: true} }

func dereference(pointer string) code {
	return code{text: "*" + pointer, prec: precUnary, place: true, pointer: pointer}
}

// block is the expression that runs some statements and then gives result.
func block(result string, statements ...string) code {
	return code{text: "{\n" + strings.Join(statements, "\n") + "\n" + result + "\n}"}
}

// at gives the text as an operand that must bind at least as tightly as need.
func (c code) at(need precedence) string {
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
	return c.at(precAtom)
}

func (c code) call(method string, args ...string) code {
	return atom(c.receiver() + "." + method + "(" + strings.Join(args, ", ") + ")")
}

// borrowed gives a reference, to stand as an argument or an index.
func (c code) borrowed() string {
	switch {
	case c.pointer != "":
		return c.pointer
	case c.prec == precBlock:
		return "&" + c.text
	default:
		return "&" + c.at(precUnary)
	}
}

func (c code) cast(to string) code { return code{text: c.at(precCast) + " as " + to, prec: precCast} }

func prefix(operator string, c code) code {
	return code{text: operator + c.at(precUnary), prec: precUnary}
}

func infix(left code, operator string, prec precedence, right code) code {
	leftNeed := prec
	if prec == precCompare {
		leftNeed++ // comparisons do not chain
	}
	text := left.at(leftNeed)
	if operator == "<" && !strings.HasSuffix(text, ")") && strings.Contains(text, " as ") {
		text = "(" + text + ")" // a type before < would open generic arguments
	}
	return code{text: text + " " + operator + " " + right.at(prec+1), prec: prec}
}
