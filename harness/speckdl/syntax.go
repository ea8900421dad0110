package speckdl

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/ir"
)

// node is an expression as it was written.
type node struct {
	kind    nodeKind
	grouped bool // stands in parentheses
	method  bool // a call written x.f(a)
	primed  bool // has a prime somewhere within
	hasOld  bool // likewise old
	spans   bool // speaks of two states, by a prime or by old
	height  int
	text    string
	args    []*node
	names   []string
	typ     *typeNode // nodeLet, if it is written
	pos     ir.Pos
}

type nodeKind uint8

const (
	nodeName nodeKind = iota
	nodeNumber
	nodeString
	nodePseudo     // text describes it; names are those that it calls
	nodeUnary      // text is the operator
	nodeBinary     // text is the operator as spelt
	nodeCall       // text is the function; a receiver is the first of args
	nodeField      // args[0].text
	nodeIndex      // args[0][args[1]]
	nodePrime      // args[0]'
	nodeSet        // {args}
	nodeList       // [args]
	nodeRange      // [args[0]..args[1]]
	nodeMap        // args alternate keys and values
	nodeRecord     // text is the type, if it is named; names stand beside args
	nodeQuantifier // text names[0] in args[0]: args[1]
	nodeIf         // if args[0]: args[1] else args[2]
	nodeLet        // args[1] with text bound to args[0]
)

// spread stands among the names of a record for the record that it copies.
const spread = "..."

func newNode(kind nodeKind, pos ir.Pos, text string, args ...*node) *node {
	n := &node{kind: kind, pos: pos, text: text, args: args, primed: kind == nodePrime}
	n.hasOld = kind == nodeCall && text == "old"
	for _, arg := range args {
		n.height = max(n.height, arg.height)
		n.primed, n.hasOld = n.primed || arg.primed, n.hasOld || arg.hasOld
	}
	n.spans = n.primed || n.hasOld
	n.height++
	checkDepth(pos, n.height)
	return n
}

// mentions reports whether a name is read within n, or may be as the key of a map.
func (n *node) mentions(name string) bool {
	return n.kind == nodeName && n.text == name || slices.Contains(n.names, name) ||
		slices.ContainsFunc(n.args, func(arg *node) bool { return arg.mentions(name) })
}

func checkDepth(pos ir.Pos, depth int) {
	if depth > MaxDepth {
		fail(pos, "expected at most %d levels in an expression or a chain; split this one", MaxDepth)
	}
}

// statement is a statement as it was written.
type statement struct {
	kind            statementKind
	name            string
	typ             *typeNode // statementLet, if it is written
	target, value   *node
	body, otherwise []*statement
	pos             ir.Pos
}

type statementKind uint8

const (
	statementRequire statementKind = iota
	statementPostcondition
	statementLet
	statementAssign
	statementIf
	statementFor
	statementReturn // value may be nil
	statementEmit   // value is a record
	statementCall
	statementPseudo // name describes it
)

// typeNode is a type as it was written.
type typeNode struct {
	kind      typeNodeKind
	qualified bool // as in a.Name
	name      string
	args      []*typeNode
	fields    []field
	pos       ir.Pos
}

type typeNodeKind uint8

const (
	typeNamed  typeNodeKind = iota // name, with args if it is generic
	typeRecord                     // fields
	typeEnum                       // args are the variants
	typeUnion                      // args
	typeText                       // a string literal
	typeOpaque
)

// field is a name with a type: a state variable, a parameter or a field of a record or an event.
type field struct {
	name    string
	typ     *typeNode
	initial *node // the default of a state variable
	pos     ir.Pos
}

type typeDecl struct {
	name string
	typ  *typeNode
	pos  ir.Pos
}

type actionDecl struct {
	name   string
	params []field
	result *typeNode // if it is written
	body   []*statement
	pos    ir.Pos
}

type propertyDecl struct {
	keyword string // invariant, constraint or verify
	name    string // empty if it has none
	formula *node
	pos     ir.Pos
}

// transition is one "on" line of an await.
type transition struct {
	name     string
	variable token
	from, to *node
	pos      ir.Pos
}

type speckDecl struct {
	name        string
	types       []*typeDecl
	state, free []field
	init        []*statement
	actions     []*actionDecl
	transitions []transition
	next        []token // empty where every action is a step
	events      map[string][]field
	properties  []*propertyDecl
	warnings    []ir.Note
	pos         ir.Pos
}
