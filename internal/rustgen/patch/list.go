package patch

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// pair is an element of a list before and after an edit. One that is deleted or inserted lacks a side.
type pair struct{ old, edited *rust.Node }

func holdsItems(list *rust.Node) bool {
	return list.Kind() == rust.SourceFile || list.Kind() == rust.DeclarationList
}

// isVertical reports whether a list has its first element on a line of its own.
func (w *writer) isVertical(list *rust.Node) bool {
	return list.Kind() == rust.SourceFile || strings.Contains(w.source[w.spans[list].start:w.spans[list.Child(0)].start], "\n")
}

// canEditList reports whether elements can be added to a list, or taken from it, one at a time.
func (w *writer) canEditList(old, edited *rust.Node) bool {
	opening, _ := brackets(old)
	if old.Kind() != edited.Kind() || old.Child(0) == nil || old.Find(rust.Label) != nil || edited.Find(rust.Label) != nil {
		return false
	}
	return old.Kind() == rust.Block || holdsItems(old) || opening == "{" && old.Kind() != rust.UseList && w.isVertical(old)
}

// align pairs the elements that are equal, then those that were copied from one another, then the rest by their order.
func (w *writer) align(list *rust.Node, old, edited []*rust.Node, keys ...func(*rust.Node) string) (pairs []pair) {
	if len(keys) == 0 {
		for len(old) > 0 || len(edited) > 0 {
			switch {
			case len(edited) == 0 || len(old) > 0 && (w.surviving[old[0]] || holdsItems(list)):
				pairs, old = append(pairs, pair{old: old[0]}), old[1:]
			case len(old) == 0:
				pairs, edited = append(pairs, pair{edited: edited[0]}), edited[1:]
			default:
				pairs, old, edited = append(pairs, pair{old[0], edited[0]}), old[1:], edited[1:]
			}
		}
		return pairs
	}

	i, j := 0, 0
	end := lcs.Diff{Start: len(old), End: len(old), ReplStart: len(edited), ReplEnd: len(edited)}
	for _, d := range append(lcs.DiffLines(lists.Map(old, keys[0]), lists.Map(edited, keys[0])), end) {
		for ; i < d.Start; i, j = i+1, j+1 {
			pairs = append(pairs, pair{old[i], edited[j]})
		}
		pairs = append(pairs, w.align(list, old[i:d.End], edited[j:d.ReplEnd], keys[1:]...)...)
		i, j = d.End, d.ReplEnd
	}
	return pairs
}

func byIdentity(n *rust.Node) string { return fmt.Sprintf("%p", n) }
func byOrigin(n *rust.Node) string   { return fmt.Sprint(n.Kind(), n.Position()) }

// margin is what belongs to an element outside its span: the white space and comments before it, and the comma and
// comments after it on its line.
type margin struct{ lead, trail span }

// margins gives those of a list's elements, with the rest of the line of its opening bracket and what ends it.
func (w *writer) margins(list *rust.Node) (head span, margins map[*rust.Node]margin, foot span) {
	whole := w.spans[list]
	restOfLine := func(from, limit int) span {
		end := from
		for at := from; at < limit && w.source[at] != '\n'; {
			step := max(commentLength(w.source[at:limit]), 1)
			if at += step; step > 1 || w.source[at-1] == ',' {
				end = at
			}
		}
		return span{from, end}
	}
	margins, head = map[*rust.Node]margin{}, span{whole.start, whole.start}
	if list.Kind() != rust.SourceFile {
		head.end = restOfLine(whole.start+1, w.spans[list.Child(0)].start).end
	}
	at := head.end
	for i, element := range list.Children() {
		limit := whole.end
		if next := list.Child(i + 1); next != nil {
			limit = w.spans[next].start
		}
		margins[element] = margin{span{at, w.spans[element].start}, restOfLine(w.spans[element].end, limit)}
		at = margins[element].trail.end
	}
	return head, margins, span{at, whole.end}
}

var outerDoc = regexp.MustCompile(`(?m)^(\s*)(?:(//)/|(/\*)\*)([^/*]|$)`)

// undocumenting turns doc comments into plain ones. Without their item they would fall to the next, or not compile.
func undocumenting(comments string) string { return outerDoc.ReplaceAllString(comments, "$1$2$3$4") }

// listWriter writes the elements of one list.
type listWriter struct {
	*writer
	list      *rust.Node
	margins   map[*rust.Node]margin
	separator string              // before an element that has no lead of its own
	pending   string              // what deleted elements have left behind
	bereft    bool                // that holds a comment which stood directly above a deleted statement
	moving    map[*rust.Node]bool // the old elements that the edited list has too
	previous  *rust.Node
}

func (w *writer) list(old, edited *rust.Node) {
	head, margins, foot := w.margins(old)
	l := listWriter{writer: w, list: old, margins: margins, separator: " ", moving: map[*rust.Node]bool{}}
	for _, element := range edited.Children() {
		_, l.moving[element] = margins[element]
	}
	if w.isVertical(old) {
		l.separator = "\n" + indentAt(w.source, w.spans[old.Child(0)].start)
	}
	w.write(w.take(head))
	for _, p := range w.align(old, old.Children(), edited.Children(), byIdentity, byOrigin) {
		if p.old != nil && (p.edited == nil || p.old != p.edited && l.moving[p.edited]) {
			l.delete(p.old)
			p.old = nil
		}
		if p.edited != nil {
			l.element(p, p.edited == edited.Last())
		}
	}
	w.orphaned = w.orphaned || l.bereft
	end := w.take(foot)
	if kept := strings.TrimRight(l.pending, " \t\n"); kept != "" {
		end = afterComments(kept, end)
	}
	w.write(end)
}

// afterComments joins two margins, so that the second does not run on in a comment of the first.
func afterComments(comments, next string) string {
	if comments == "" || strings.HasPrefix(strings.TrimLeft(next, " \t"), "\n") {
		return comments + next
	}
	return comments + "\n" + next
}

// split parts a lead into its comments and the white space after them.
func split(lead string) (comments, space string) {
	comments = strings.TrimRight(lead, " \t\n")
	return comments, lead[len(comments):]
}

func hasBlankLine(space string) bool { return strings.Count(space, "\n") > 1 }

func (l *listWriter) delete(old *rust.Node) {
	m := l.margins[old]
	comments, space := split(l.take(m.lead))
	if l.moving[old] {
		return
	}
	trailing := strings.TrimLeft(l.take(m.trail), " \t,")
	if trailing != "" {
		l.orphaned, trailing = true, l.separator+trailing
	}
	l.bereft = l.bereft || comments != "" && !hasBlankLine(space) && old.Kind() != rust.AttributeItem
	earlier, gap := split(l.pending)
	if left := comments + l.rescued(old, nil) + trailing; left != "" {
		earlier, gap = afterComments(earlier, left), ""
	}
	if old.Kind() != rust.AttributeItem {
		earlier = undocumenting(earlier)
	}
	if hasBlankLine(space) || l.previous == nil && earlier == "" && gap == "" {
		gap = space
	}
	l.pending = earlier + gap
}

// lead gives what stands before an element: its own margin, joined with what deleted ones have left.
func (l *listWriter) lead(owner, edited *rust.Node) string {
	lead := l.separator
	switch follows := l.previous.Kind(); {
	case owner != nil && follows == rust.AttributeItem && l.spans[l.previous] == (span{}):
		comments, _ := split(l.take(l.margins[owner].lead)) // a new attribute stays close to its item
		lead = afterComments(strings.ReplaceAll(comments, "\n\n", "\n"), l.separator)
	case owner != nil:
		lead = l.take(l.margins[owner].lead)
	case holdsItems(l.list) && follows != rust.None && follows != rust.AttributeItem:
		lead = "\n" + lead
	}
	if rescued := l.rescued(owner, edited); rescued != "" {
		lead = afterComments(strings.TrimSuffix(strings.TrimRight(lead, " \t"), "\n")+rescued, l.separator)
	}
	comments, space := split(lead)
	left, gap := split(l.pending)
	l.orphaned = l.orphaned || l.bereft && (comments != "" || hasBlankLine(space) || l.list.Kind() != rust.Block)
	l.pending, l.bereft = "", false
	rest := strings.TrimLeft(lead, " \t\n")
	switch opening := lead[:len(lead)-len(rest)]; {
	case l.previous == nil && owner == l.list.Child(0):
		gap = opening
	case l.previous == nil && left == "" && l.list.Kind() == rust.SourceFile:
		gap = ""
	case l.previous == nil && left == "":
		gap = l.separator
	case !hasBlankLine(gap) && (opening != "" || l.list.Kind() != rust.SourceFile):
		gap = opening
	case gap == "":
		gap = l.separator
	}
	return afterComments(left, gap+rest)
}

func (l *listWriter) element(p pair, isLast bool) {
	owner := p.old
	if l.moving[p.edited] {
		owner = p.edited
	}
	l.write(l.lead(owner, p.edited))
	trail := l.take(l.margins[owner].trail)
	if owner == nil {
		l.anew(p.edited)
	} else {
		l.over(owner, p.edited)
	}
	if l.list.TakesComma(p.edited) && !strings.HasPrefix(strings.TrimSpace(trail), ",") && (!isLast || owner != p.edited) {
		l.write(",")
	}
	if p.edited.Kind() == rust.BaseFieldInitializer {
		trail = strings.TrimPrefix(trail, ",")
	}
	l.write(trail)
	l.previous = p.edited
}

// rescued gives, each after a separator, the comments of an element that nothing else carries.
func (l *listWriter) rescued(old, edited *rust.Node) (text string) {
	for i, to := l.commentsIn(l.spans[old]); l.rescuing && i < to; i++ {
		if !l.copied[i] && !l.rescuedWithin(old, edited, l.comments[i]) {
			text += "\n" + indentAt(l.source, l.spans[old].start) + undocumenting(l.take(l.comments[i]))
		}
	}
	return text
}

// rescuedWithin reports whether a comment lies in a list that is edited in place, and so will find room there.
func (w *writer) rescuedWithin(old, edited *rust.Node, comment span) bool {
	if _, isOld := w.spans[edited]; edited == nil || isOld {
		return false
	}
	if w.canEditList(old, edited) {
		return true
	}
	for i, child := range old.Children() {
		if s := w.spans[child]; s.start <= comment.start && comment.end <= s.end && w.sameFrame(old, edited) {
			return w.rescuedWithin(child, edited.Child(i), comment)
		}
	}
	return false
}
