package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

// body is a checked function or constant. It is immutable, and all its types are known.
type body struct {
	params []*pattern
	value  *expr
	exit   *target // of return
	slots  int     // how many variables and temporaries it has, those of its closures included
	// pins are the references that a closure reads late, though Rust may have followed them when it was made.
	pins []*expr
}

// target is somewhere that control can jump to: the end of a function, of a block, of a loop or of one pass.
type target struct {
	label string
	t     *typ
	taken bool
}

// expr is a typed expression in which every borrow, dereference and coercion is explicit.
type expr struct {
	op   op
	t    *typ
	pos  rust.Position
	args []*expr
	n    int    // see op
	text string // an operator, the digits of a float, or the trait behind an opDeref

	literal   ir.Value
	function  *function
	generics  []*typ
	constant  *constant
	target    *target
	patterns  []*pattern
	order     []int // the fields that opBuild sets; the span of the slots inside a loop
	inLibrary bool  // set on arithmetic, which there panics on overflow in every build, and on borrows
	closure   *closure
	pieces    []piece
}

type op uint8

const (
	// The first five are places.
	opLocal op = iota // slot n
	opField           // field n of args[0]
	opDeref
	opIndex // of a sequence or a map
	opView  // a String as a str, or a Vec or an array as a slice

	opLiteral
	opConstant  // constant, with generics
	opParameter // the const parameter n
	opBorrow    // n is the slot for a temporary that is borrowed mutably
	opBuild     // variant n, a tuple or an array: args fill the fields in order; one more is the base
	opRepeat    // an array of copies of args[0]
	opUnary     // text
	opBinary    // text; both operands are values of primitive types
	opCompare   // text; operands other than numbers and booleans are borrowed
	opAnd       // short-circuits
	opOr        // likewise
	opCast      // to t
	opErase     // args[0] as the trait object t
	opAssign    // args[0] = args[1]
	opCompound  // args[0] text= args[1]; n is 1 where the place is found first
	opCall      // function, with generics
	opApply     // the closure args[0] to the other args
	opFunction  // function, with generics, as a value
	opClosure
	opIterate // into_iter
	opBlock   // args in order, with the value of the last; target if it has a label
	opLet     // patterns[0] = args[0] else args[1]; either may be left out
	opIf
	opMatch   // on args[0]; then a guard, which may be nil, and a value for each of patterns
	opLoop    // runs args[0] until it jumps to target; n is 1 for a while loop
	opFor     // runs args[1] for patterns[0] in the iterator args[0]
	opJump    // to target with args[0]
	opTry     // returns to target, converting the error to generics[0]
	opFormat  // pieces of args; without pieces, some text
	opPerhaps // evaluates args, or does not
	opPanic   // after evaluating args
)

func (e *expr) isPlace() bool { return e.op <= opView }

// closure is a function that can see the slots below first of the body around it.
type closure struct {
	body
	first   int
	isMove  bool
	changes []int // the outer slots that it writes to, which it shares; it copies the rest
}

// piece is a part of a format string: literal text, or else args[arg].
type piece struct {
	text  string
	arg   int
	trait traitSet // Display or Debug; 0 for text
	plain bool     // it has no width, precision or radix
}

// pattern is a typed pattern in which default binding modes are explicit.
type pattern struct {
	op   patternOp
	t    *typ // of the value that it is matched against
	pos  rust.Position
	subs []*pattern
	n    int // see op

	mode      receiver // how a binding takes its value
	low, high *expr    // either may be nil
	inclusive bool
}

type patternOp uint8

const (
	patternAny   patternOp = iota
	patternBind            // slot n, and subs[0] if there is one
	patternDeref           // subs[0] behind a reference
	patternParts           // variant n, a tuple or an array, with a pattern for every field
	patternEqual           // to low
	patternRange
	patternOr
	patternRest  // subs[0] for the elements of an array from n on; it follows the subs of a patternParts
	patternSlice // n is the index of the sub that stands for the rest, or -1
)

func (p *pattern) binds() bool {
	return p.op == patternBind || slices.ContainsFunc(p.subs, (*pattern).binds)
}
