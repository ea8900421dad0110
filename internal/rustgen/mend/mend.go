// Package mend proposes the edits that may put a wrong function right, the smallest first.
//
// It proposes freely. Most of its edits are wrong and many do not compile: counterexamples and the verifier sort them out.
package mend

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
	"github.com/lagrangia/lagrangia/internal/rustgen/outline"
	"github.com/lagrangia/lagrangia/internal/rustgen/survey"
	"github.com/lagrangia/lagrangia/internal/rustgen/syntax"
)

// Tier is a class of edits, by how much each changes and how many there are.
type Tier int

// The tiers, in the order in which they are tried.
const (
	Slips     Tier = iota // an operator, a name, a constant or a call, or a statement that is misplaced or surplus
	Omissions             // a statement or a condition that is missing, or any expression in place of another
	Rewrite               // a whole method from the spec
)

// Edit is an item after one change.
type Edit struct {
	Node *rust.Node
	What string // such as "changed an operator"
	Line int    // of what was changed, or stands nearest
	Size int    // roughly the tokens that it changes
	// Writes says that it changes which assignments the item makes, or what they write.
	Writes bool
}

// Target is the action that goes wrong, and how the candidate answers to the spec.
type Target struct {
	Vocabulary emit.Vocabulary
	Fields     []string // beside the vocabulary's: the candidate's name for each
	// Action is the vocabulary of the action and Method the function for it. Both are nil where the start is wrong.
	Action *emit.ActionVocabulary
	Method *outline.Item
	Body   *rust.Node // the reference's, for that action
}

// Mender proposes edits of one file.
type Mender struct {
	Target
	*outline.Outline
	declarations *survey.Declarations
}

// New makes a Mender.
func New(o *outline.Outline, target Target) *Mender {
	return &Mender{Target: target, Outline: o, declarations: survey.Declare(o.Flat)}
}

// Edits lists those of one tier for a function or a constant, by ascending size.
func (m *Mender) Edits(item *outline.Item, tier Tier) []Edit {
	w := &workshop{Mender: m, item: item, node: item.Node, seen: map[uint64]bool{item.Node.Hash(): true}, surveyed: &survey.Function{}}
	switch {
	case item.IsFunction():
		w.surveyed = m.declarations.Survey(item.Owner, item.Node)
	case item.Node.Field(rust.RoleValue) == nil || tier != Slips:
		return nil
	}
	w.findSites()
	w.writes, w.idle, w.numbers = writesOf(w.node), syntax.Count(w.node, isIdle), syntax.Count(w.node, isBareNumber)
	switch tier {
	case Slips:
		w.slips()
		w.misplaced()
	case Omissions:
		w.missing()
		w.holes()
	case Rewrite:
		w.rewrite()
	}
	slices.SortStableFunc(w.edits, func(a, b Edit) int { return cmp.Compare(a.Size, b.Size) })
	return w.edits
}

// workshop gathers the edits of one item.
type workshop struct {
	*Mender
	item     *outline.Item
	node     *rust.Node
	surveyed *survey.Function
	// sites leaves out what an error or a panic says, which no verdict turns on. Values are the expressions among them.
	sites, values, blocks []syntax.Site

	errors        []errorChoice // made on first use
	writes        uint64
	idle, numbers int
	seen          map[uint64]bool
	edits         []Edit
}

func isWithin(path, outer rust.Path) bool {
	return outer != nil && len(path) >= len(outer) && slices.Equal(path[:len(outer)], outer)
}

func (w *workshop) findSites() {
	var payload, notValue rust.Path
	for _, s := range syntax.Sites(w.node) {
		if s.Node.Kind() == rust.Arguments && syntax.TakesPayload(s.Parent) && !isWithin(s.Path, payload) {
			payload = s.Path
		}
		if isWithin(s.Path, payload) {
			continue
		}
		w.sites = append(w.sites, s)
		index := int(s.Path[len(s.Path)-1])
		role, parent := s.Parent.RoleOf(index), s.Parent.Kind()
		if !isWithin(s.Path, notValue) && (role == rust.RolePattern && parent != rust.MatchArm || parent == rust.MatchPattern && index == 0 ||
			role == rust.RoleType || role == rust.RoleParameters || parent == rust.ScopedIdentifier || parent == rust.MacroInvocation) {
			notValue = s.Path
		}
		switch {
		case isWithin(s.Path, notValue) || role == rust.RoleFunction:
		case s.Node.Kind() == rust.Block:
			w.blocks = append(w.blocks, s)
		case s.Node.Kind().IsExpression():
			w.values = append(w.values, s)
		}
	}
}

func (w *workshop) offer(edited *rust.Node, what string, near *rust.Node, size int) {
	if !w.seen[edited.Hash()] && syntax.Count(edited, isIdle) <= w.idle {
		w.seen[edited.Hash()] = true
		size += 8 * max(syntax.Count(edited, isBareNumber)-w.numbers, 0)
		w.edits = append(w.edits, Edit{Node: edited, What: what, Line: cmp.Or(near.Position().Line, w.node.Position().Line), Size: size, Writes: writesOf(edited) != w.writes})
	}
}

func (w *workshop) replace(s syntax.Site, what string, size int, others ...*rust.Node) {
	for _, other := range others {
		if other != nil {
			w.offer(w.node.Replace(s.Path, other), what, s.Node, size)
		}
	}
}

// weight is a node's size for the purpose of ranking edits.
func weight(n *rust.Node) int {
	return syntax.Count(n, func(part *rust.Node) bool { return part.Text() != "" || part.Kind() == rust.BinaryExpression })
}

// distinct drops the nodes that equal an earlier one.
func distinct(nodes []*rust.Node) []*rust.Node {
	return syntax.Distinct(nodes, func(n *rust.Node) *rust.Node { return n })
}

// writesOf is a hash of the assignments within a node, in any order.
func writesOf(n *rust.Node) (hash uint64) {
	for part := range n.All() {
		if syntax.IsAssignment(part) {
			hash += part.Hash()
		}
	}
	return hash
}

// isIdle reports whether n is an operation, such as x * 1, x - x or !(x < y), that nobody would write. A patch should
// delete what it does not want.
func isIdle(n *rust.Node) bool {
	left, operator, right := n.Child(0), n.Operator(), n.Last()
	switch method := syntax.MethodOf(n); {
	case syntax.IsNot(n):
		return left.Unparenthesized().Kind() == rust.BinaryExpression && syntax.Opposite(left).Kind() == rust.BinaryExpression
	case n.Kind() != rust.BinaryExpression && !syntax.IsAssignment(n):
		return strings.HasSuffix(method, "_mul") && right.String() == "(1)" || strings.Contains(method, "ing_") && right.String() == "(0)"
	}
	return strings.ContainsAny(operator, "+-*/%") && right.Text() == "0" || strings.ContainsAny(operator, "*/%") && right.Text() == "1" ||
		left.Equal(right) && !strings.ContainsAny(operator, "+*") || n.Kind() == rust.BinaryExpression && right.Kind() == rust.BooleanLiteral
}

// isBareNumber reports whether n is a literal other than 0 and 1. One that is copied from the spec may stand for a
// setting, which a name would follow.
func isBareNumber(n *rust.Node) bool {
	return n.Kind() == rust.IntegerLiteral && n.Text() != "0" && n.Text() != "1"
}
