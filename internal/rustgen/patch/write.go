package patch

import (
	"bytes"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustgen/syntax"
)

// Write gives the text of an edited root. It also says whether some comment has lost the code that it stood by.
// Whoever relies on the text must parse it again.
func (t *Text) Write(edited *rust.Node) (text string, orphaned bool) {
	w := &writer{Text: t, surviving: map[*rust.Node]bool{}, copied: make([]bool, len(t.comments))}
	edited.Walk(func(n *rust.Node) bool {
		w.surviving[n] = true
		_, isOld := t.spans[n]
		return !isOld
	})
	// The first pass finds the comments that no copied text carries, and the second gives them a place.
	w.over(t.File.Root(), edited)
	if slices.Contains(w.copied, false) {
		w.out, w.rescuing = nil, true
		w.over(t.File.Root(), edited)
	}
	return string(w.out), w.orphaned || w.rescuing
}

type writer struct {
	*Text
	out                []byte
	surviving          map[*rust.Node]bool // the outermost old nodes that the edited tree still has
	copied             []bool              // beside the comments
	rescuing, orphaned bool
}

func (w *writer) write(text string) { w.out = append(w.out, text...) }

func (w *writer) indent() string {
	line := string(w.out[bytes.LastIndexByte(w.out, '\n')+1:])
	return indentAt(line, len(line))
}

// commentsIn gives the range of indices of the comments within a span.
func (w *writer) commentsIn(s span) (from, to int) {
	after := func(offset int) int {
		return sort.Search(len(w.comments), func(i int) bool { return w.comments[i].start >= offset })
	}
	return after(s.start), after(s.end)
}

// take gives a span's text, and counts its comments as copied.
func (w *writer) take(s span) string {
	for i, to := w.commentsIn(s); i < to; i++ {
		w.copied[i] = true
	}
	return w.source[s.start:s.end]
}

// shifted moves the lines of a text from one indentation to another.
func shifted(text, from, to string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if rest, indented := strings.CutPrefix(line, from); i > 0 && indented && (line != "" || i == len(lines)-1) {
			lines[i] = to + rest
		}
	}
	return strings.Join(lines, "\n")
}

func hasLongString(n *rust.Node) bool {
	return n.Any(func(part *rust.Node) bool { return strings.Contains(part.Text(), "\n") })
}

// moved writes a node over an old one that may have stood at another depth.
func (w *writer) moved(old, edited *rust.Node) {
	from, to, start := indentAt(w.source, w.spans[old].start), w.indent(), len(w.out)
	if from == to || hasLongString(edited) {
		w.over(old, edited)
		return
	}
	w.write("\n" + from)
	w.over(old, edited)
	w.out = append(w.out[:start], shifted(string(w.out[start+1+len(from):]), from, to)...)
}

// over writes a node in the place of an old one, with as much of that one's text as still fits.
func (w *writer) over(old, edited *rust.Node) {
	_, isOld := w.spans[edited]
	switch {
	case old.Equal(edited):
		w.write(w.take(w.spans[old]))
	case !isOld && w.canEditList(old, edited):
		w.list(old, edited)
	case !isOld && w.sameFrame(old, edited):
		at := w.spans[old].start
		for i, child := range old.Children() {
			gap := w.take(span{at, w.spans[child].start})
			if old.Operator() != edited.Operator() {
				gap = strings.Replace(gap, old.Operator(), edited.Operator(), 1)
			}
			w.write(gap)
			w.over(child, edited.Child(i))
			at = w.spans[child].end
		}
		w.write(w.take(span{at, w.spans[old].end}))
	default:
		w.anew(edited)
	}
}

func tokensOf(n *rust.Node) (tokens []string) {
	for token := range n.Parts() {
		tokens = append(tokens, token)
	}
	return tokens
}

// sameFrame reports whether the text between the children of one node serves for the other.
func (w *writer) sameFrame(old, edited *rust.Node) bool {
	switch {
	case old.Kind() != edited.Kind() || old.Text() != "" || len(old.Children()) != len(edited.Children()):
		return false
	case (old.Kind() == rust.BinaryExpression || old.Kind() == rust.CompoundAssignmentExpr) && old.Operator() != edited.Operator():
		from, to := w.commentsIn(span{w.spans[old.Child(0)].end, w.spans[old.Child(1)].start})
		return from == to
	}
	return slices.Equal(tokensOf(old), tokensOf(edited))
}

// anew writes a node that has no counterpart where it now stands.
func (w *writer) anew(n *rust.Node) {
	from := w.origins[origin{n.Kind(), n.Position()}]
	switch _, isOld := w.spans[n]; {
	case isOld:
		w.moved(n, n)
	case from != nil && n.Position().Line != 0 && (w.canEditList(from, n) || w.sameFrame(from, n)):
		w.moved(from, n)
	case n.Kind() == rust.ExpressionStatement && !n.Child(0).Kind().EndsInBlock():
		if w.anew(n.Child(0)); n.HasToken(";") {
			w.write(";")
		}
	default:
		w.print(n)
	}
}

// print formats a node, but copies the old blocks within it.
func (w *writer) print(n *rust.Node) {
	const mark = "__old_block"
	var blocks []*rust.Node
	text := n.Rewrite(func(part *rust.Node) *rust.Node {
		if _, isOld := w.spans[part]; isOld && part.Kind() == rust.Block {
			blocks = append(blocks, part)
			return syntax.Identifier(mark + strconv.Itoa(len(blocks)))
		}
		if part.Kind() == rust.ExpressionStatement && part.Child(0).Kind() == rust.Block {
			return part
		}
		return nil
	}).String()
	if !hasLongString(n) {
		lines, indent := strings.Split(text, "\n"), w.indent()
		for i, line := range lines {
			if rest := strings.TrimLeft(line, " "); i > 0 && rest != "" {
				lines[i] = indent + strings.Repeat(w.unit, (len(line)-len(rest))/len(printedUnit)) + rest
			}
		}
		text = strings.Join(lines, "\n")
	}
	for i, block := range blocks {
		var before string
		before, text, _ = strings.Cut(text, mark+strconv.Itoa(i+1))
		w.write(before)
		w.moved(block, block)
	}
	w.write(text)
}
