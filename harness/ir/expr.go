package ir

// Expr is a typed expression. Operands are evaluated left to right; only the
// operations that say so skip one.
//
// An operation is undefined when it divides by zero or reads what is not there.
// Inside an action it is also undefined when an integer result does not fit its
// Type, but evaluation can then go on with the exact value.
type Expr struct {
	Op    Op
	Type  *Type
	Args  []*Expr
	Name  string // see Op
	Value Value  // OpConst
	Pos   Pos
}

// Op is the operation of an [Expr].
type Op uint8

// Leaves.
const (
	// OpConst is a boolean, a number (a Real is held exactly), a string, a variant or null.
	OpConst   Op = iota
	OpState      // the state variable or free variable Name
	OpLocal      // the innermost parameter, local or bound variable Name
	OpNow        // the clock: a Nat, fixed within a call, never below that of the call before
	OpResult     // in a postcondition: the value that the action returned
	OpUnknown    // pseudo-code, described by Name: some value of its Type
)

// Time, logic and comparison.
const (
	// OpOld is Args[0] read in the state in which the step, or the call of an action, began. In a step
	// property x' is a plain OpState, and x is an OpOld around one.
	OpOld Op = iota + OpUnknown + 1
	OpNot
	OpAnd     // skips Args[1] when Args[0] is false
	OpOr      // skips Args[1] when Args[0] is true
	OpImplies // skips Args[1] when Args[0] is false
	OpIf      // Args[1] if Args[0] holds, else Args[2]; skips the other
	OpLet     // Args[1] with Name bound to Args[0]
	// OpForall is Args[1] for every Name in the set or list Args[0]. Over a list it
	// stops at the first element that decides it. A set has no order, so there an
	// undefined body for any element makes the whole undefined.
	OpForall
	OpExists // as OpForall
	// OpEq and the other comparisons take two integers (Nat and Int mix freely) or
	// two operands of one type. Only numbers and strings have an order.
	OpEq
	OpNe
	OpLt
	OpLe
	OpGt
	OpGe
)

// Arithmetic. Operands are all integers or all Real. An integer operation is Nat
// when all its operands are, and Int otherwise; it is exact, and only its result
// is checked against Type.
const (
	OpNeg Op = iota + OpGe + 1 // never Nat
	OpAdd
	OpSub
	OpMul
	OpDiv // truncates toward zero on integers
	OpMod // integers only; takes the dividend's sign
	OpMin
	OpMax
	OpConvert // an integer as another integer type (which it must fit) or as a Real
)

// Optionals, records and strings.
const (
	OpSome      Op = iota + OpConvert + 1
	OpUnwrap       // the content of an optional; undefined when it is absent
	OpOrElse       // the content of Args[0], or else Args[1]; evaluates both
	OpRecord       // Args are the fields in declaration order
	OpField        // the field Name of Args[0]
	OpWith         // Args[0] with its field Name set to Args[1]
	OpToString     // an integer in decimal, true or false, or a variant's name in snake_case
	OpSubstring    // whether the string Args[1] occurs in Args[0]
)

// Collections.
const (
	OpSet   Op = iota + OpSubstring + 1 // the set of Args, which may be none
	OpList                              // the list of Args
	OpMap                               // Args alternate keys and values; a later key wins
	OpRange                             // the list of integers from Args[0] to Args[1], both included; see also [Expr.IsWholeType]
	OpIndex                             // Args[0][Args[1]] of a map, or of a list counted from 0
	OpIn                                // whether Args[0] is in the set or list, or a key of the map, Args[1]
	OpSize                              // the number of elements, keys or code points
	OpKeys                              // the set of a map's keys
	// OpValues is the set of a map's values. Directly under OpSize, OpSum or a
	// [For] it has one element per key, so equal values count separately.
	OpValues
	OpIndices  // the list 0, 1, ... of a list's indices
	OpElements // the set of a list's elements
	OpUnion    // of two sets
	OpDiff     // the set or map Args[0] without the elements or keys in the set Args[1]
	OpSubset   // whether the set Args[0] lies within the set Args[1]
	OpConcat   // joins two lists or two strings
	OpTake     // the first Args[1] elements of a list: all if it is shorter, none if Args[1] is negative
	OpSum      // of a set or list of numbers; only the total is checked against Type
	OpFill     // the map from each element of the set Args[0] to Args[1]
)
