package edits

import (
	"math/rand/v2"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// List is a list of edits of one file, in an order that depends only on the file and the spec. No two give the same
// file, and none gives the file itself. It is safe for concurrent use.
type List struct {
	root  *rust.Node
	edits []entry
}

// entry is an edit of the function at unit or, where unit is nil, one that build makes.
type entry struct {
	kind  Kind
	unit  *unit
	edit  *functionEdit
	build func() *rust.Node
}

// Len returns the number of edits.
func (l List) Len() int { return len(l.edits) }

// Kind returns the kind of the i-th edit.
func (l List) Kind(i int) Kind { return l.edits[i].kind }

// At builds the file that the i-th edit gives.
func (l List) At(i int) *rust.File {
	e := l.edits[i]
	switch {
	case e.build != nil:
		return rust.NewFile(e.build())
	case e.edit.helper == nil:
		return rust.NewFile(l.root.Replace(e.unit.path, e.edit.function))
	}
	list, at := e.unit.place()
	return rust.NewFile(l.root.Replace(list, l.root.At(list).Splice(at, at+1, e.edit.function, e.edit.helper)))
}

// Filter returns the edits whose kind keep accepts.
func (l List) Filter(keep func(Kind) bool) List {
	l.edits = lists.Filter(l.edits, func(e entry) bool { return keep(e.kind) })
	return l
}

// offer receives an edit of items, as a function that builds the new root.
type offer func(build func() *rust.Node)

// Moves lists the edits of every kind among MoveKinds.
func (c *Candidate) Moves() List {
	size := 0
	for _, u := range c.functions {
		size += len(c.workbench(u).moves())
	}
	list := List{root: c.root, edits: make([]entry, 0, size+len(c.units)+2*len(c.fields))}
	for _, u := range c.functions {
		c.addEdits(&list, u, c.workbench(u).moves())
	}
	for k := Gut + 1; k < kindCount; k++ {
		c.addItemEdits(&list, k)
	}
	return list
}

// Mutations lists the edits of the given kinds that moves can undo. Since the vocabulary speaks only of actions,
// that spares the statements of other functions, and the items that the vocabulary needs.
func (c *Candidate) Mutations(kinds ...Kind) List {
	list := List{root: c.root}
	for _, k := range kinds {
		if k > Gut {
			sparing := *c
			sparing.sparesVocabulary = true
			sparing.addItemEdits(&list, k)
			continue
		}
		for _, u := range c.functions {
			if u.action != nil || k != DropGuard && k != DropStatement && k != RemoveRedundantAssignment {
				c.addEdits(&list, u, c.workbench(u).edits(k))
			}
		}
	}
	return list
}

func (c *Candidate) addEdits(list *List, u *unit, edits []functionEdit) {
	for i := range edits {
		if e := &edits[i]; e.helper == nil || c.helpers[e.helper.Name()] == nil {
			list.edits = append(list.edits, entry{kind: e.kind, unit: u, edit: e})
		}
	}
}

func (c *Candidate) addItemEdits(list *List, k Kind) {
	families[k].amongItems(c, func(build func() *rust.Node) {
		list.edits = append(list.edits, entry{kind: k, build: build})
	})
}

// Of lists what the edits of some kinds make of one of the file's functions. The kinds must stay within a function.
func (c *Candidate) Of(function *rust.Node, kinds ...Kind) (edited []*rust.Node) {
	for _, u := range c.functions {
		if u.node != function {
			continue
		}
		for _, k := range kinds {
			for _, e := range c.workbench(u).edits(k) {
				edited = append(edited, e.function)
			}
		}
	}
	return edited
}

// Draw makes one random move without listing the others: it draws a function or the list of items, then a kind of
// move, and then one of that kind there. Every move can be drawn, but not all are equally likely. It returns nil if
// there is no move.
func (c *Candidate) Draw(random *rand.Rand) *rust.File {
	const attempts = 64 // before the whole neighbourhood is listed after all
	for range attempts {
		list := List{root: c.root}
		if at := random.IntN(len(c.functions) + 1); at == len(c.functions) {
			c.addItemEdits(&list, Gut+1+Kind(random.IntN(int(kindCount-Gut-1))))
		} else if k := Kind(random.IntN(int(Gut) + 1)); k.isMove() {
			c.addEdits(&list, c.functions[at], c.workbench(c.functions[at]).edits(k))
		}
		if list.Len() > 0 {
			return list.At(random.IntN(list.Len()))
		}
	}
	if list := c.Moves(); list.Len() > 0 {
		return list.At(random.IntN(list.Len()))
	}
	return nil
}
