package structure

import (
	"strings"
	"unicode"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// space is a kind of name that can be renamed.
type space int

const (
	localSpace space = iota
	helperSpace
	fieldSpace
	spaces
)

// The letters that start a numbered name.
const (
	localLetter  = 'l'
	binderLetter = 'b'
	helperLetter = 'h'
	fieldLetter  = 'f'
)

// member is a function of a type or, without an owner, of the file.
type member struct{ owner, name string }

// names knows which names are renamed, and to what.
//
// Helpers and fields are renamed throughout the file or not at all. A local is
// named by its depth among those in scope. A pinned name stays as written.
type names struct {
	keep   func(string) bool
	pinned [spaces]map[string]bool
	fixed  [spaces]bool // every name of the space is pinned
	stale  bool         // something was pinned after it may have been renamed

	declared                    map[member]bool
	helperOrder, declaredFields []string
	fieldOrder                  []string
	helpers, fields             map[string]int

	locals  map[string]int // to the depth, counting from 1
	shadows []shadow       // the locals in scope, innermost last
}

// shadow is a local, with the depth of the one that it hides, or 0.
type shadow struct {
	name   string
	hidden int
}

func nameOf(n *rust.Node) string { return rust.Unraw(n.Text()) }

// isPlain reports whether a name may be renamed at all. One that starts with a capital
// may be a variant or a constant of std, and rustc normalises those that are not ASCII.
func isPlain(name string) bool {
	for i := range len(name) {
		if name[i] > unicode.MaxASCII {
			return false
		}
	}
	return name != "" && name != "_" && (name[0] == '_' || 'a' <= name[0] && name[0] <= 'z')
}

func isNotOfName(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func (n *names) keeps(name string) bool { return n.keep != nil && n.keep(name) }

func (n *names) isPinned(s space, name string) bool { return n.fixed[s] || n.pinned[s][name] }

// number starts a pass, with numbers for the helpers and fields that are not pinned by now.
func (n *names) number() {
	n.stale = false
	n.helpers, _ = n.numbered(helperSpace, n.helperOrder)
	n.fields, n.fieldOrder = n.numbered(fieldSpace, n.declaredFields)
}

func (n *names) numbered(s space, declared []string) (numbers map[string]int, order []string) {
	numbers = make(map[string]int, len(declared))
	for _, name := range declared {
		if _, seen := numbers[name]; !seen && !n.isPinned(s, name) {
			numbers[name], order = len(order), append(order, name)
		}
	}
	return numbers, order
}

// pin keeps a name as it is written, in every space.
func (n *names) pin(name string) {
	if !isPlain(name) || n.pinned[localSpace][name] {
		return
	}
	for s := range spaces {
		n.pinned[s][name] = true
	}
	n.stale = true
}

// pinHelper notes a use of a name that may or may not mean a helper.
func (n *names) pinHelper(name string) {
	if _, renamed := n.helpers[name]; renamed {
		n.pinned[helperSpace][name], n.stale = true, true
	}
}

// pinWords pins whatever in a text could be a name.
func (n *names) pinWords(text string) {
	for word := range strings.FieldsFuncSeq(text, isNotOfName) {
		n.pin(word)
	}
}

// fix gives up renaming in some spaces.
func (n *names) fix(given ...space) {
	for _, s := range given {
		n.stale = n.stale || !n.fixed[s]
		n.fixed[s] = true
	}
}

// bind brings locals into scope.
func (n *names) bind(bound []string) {
	for _, name := range bound {
		n.shadows = append(n.shadows, shadow{name, n.locals[name]})
		n.locals[name] = len(n.shadows)
	}
}

// leave ends the scope of all locals beyond a depth.
func (n *names) leave(depth int) {
	for i := len(n.shadows) - 1; i >= depth; i-- {
		n.locals[n.shadows[i].name] = n.shadows[i].hidden
	}
	n.shadows = n.shadows[:depth]
}
