package harness

import (
	"cmp"
	"iter"
	"math"
	"math/rand/v2"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
)

// subject is a file as a functional sees it. It notes whether a verdict was asked for.
type subject struct {
	ledger *Ledger
	file   *rust.File
	asked  bool
}

func (s *subject) File() *rust.File { return s.file }

func (s *subject) Distance(limit int) int {
	s.asked = true
	return s.ledger.Distance(s.file, max(0, min(limit, Exactly)))
}

func (s *subject) Verdict() verify.Verdict {
	s.asked = true
	return s.ledger.Verdict(s.file)
}

func (s *subject) Disagreement() float64 {
	s.asked = true
	return s.ledger.Disagreement(s.file)
}

func (s *subject) Faults() int {
	s.asked = true
	return s.ledger.Faults(s.file)
}

// Landscape is the [Space] of a speck's Rust candidates under one functional.
type Landscape struct {
	Ledger     *Ledger
	Functional Functional
	Neighbours func(*rust.File) Moves[*rust.File]
	// Neighbour, if set, makes one random move without listing them all, or gives nil if there is none.
	Neighbour func(*rust.File, *rand.Rand) *rust.File
}

// Key is the file's content hash.
func (Landscape) Key(file *rust.File) rust.ID { return file.ID() }

// Compare orders content hashes, so a tie favours no candidate for its origin.
func (Landscape) Compare(a, b rust.ID) int { return a.Compare(b) }

// Score is the file's action. A file that would not compile lies outside the
// landscape and scores infinity, whatever the functional makes of it.
func (l Landscape) Score(file *rust.File, ceiling float64) float64 {
	ledger := l.Ledger
	if ledger.Err() != nil {
		return math.Inf(1)
	}
	s := subject{ledger: ledger, file: file}
	score := l.Functional.Action(&s, ceiling)

	id := file.ID()
	if e := ledger.entries[id]; !e.weighed || s.asked && !e.judged {
		if !e.weighed {
			ledger.considered++
		}
		if s.asked && !e.judged {
			ledger.judged++
		}
		e.weighed, e.judged = true, e.judged || s.asked
		ledger.record(id, e)
	}
	if math.IsNaN(score) || score <= ceiling && !ledger.Valid(file) {
		return math.Inf(1)
	}
	return score
}

// Moves is the file's neighbourhood.
func (l Landscape) Moves(file *rust.File) Moves[*rust.File] { return l.Neighbours(file) }

// Draw makes one random move, or gives the file itself if there is none.
func (l Landscape) Draw(file *rust.File, random *rand.Rand) *rust.File {
	if l.Neighbour == nil {
		return drawListed(l.Moves(file), file, random)
	}
	return cmp.Or(l.Neighbour(file, random), file)
}

// Cross gives the first file with each of its methods taken, by an even chance, from the second.
func (Landscape) Cross(first, second *rust.File, random *rand.Rand) *rust.File {
	theirs := map[string]*rust.Node{}
	for _, method := range methods(second) {
		theirs[method.Field(rust.RoleName).Text()] = method
	}
	child := first
	for path, method := range methods(first) {
		if other := theirs[method.Field(rust.RoleName).Text()]; other != nil && !other.Equal(method) && random.IntN(2) == 0 {
			child = child.Replace(path, other)
		}
	}
	return child
}

// methods yields the functions of a file's impl blocks.
func methods(file *rust.File) iter.Seq2[rust.Path, *rust.Node] {
	return func(yield func(rust.Path, *rust.Node) bool) {
		for i, item := range file.Root().Children() {
			if item.Kind() != rust.ImplItem {
				continue
			}
			for j, member := range item.Field(rust.RoleBody).Children() {
				if member.Kind() == rust.FunctionItem && !yield(rust.Path{}.To(i).To(item.IndexOf(rust.RoleBody)).To(j), member) {
					return
				}
			}
		}
	}
}

// Halted reports whether the judge has failed or the context has ended.
func (l Landscape) Halted() bool { return l.Ledger.Err() != nil }

// Among restricts a functional to the proved candidates, or to those with a counterexample.
type Among struct {
	Functional Functional
	Right      bool
}

// Action is infinite for every other candidate.
func (a Among) Action(subject Subject, ceiling float64) float64 {
	score := a.Functional.Action(subject, ceiling)
	if score > ceiling || a.admits(subject) {
		return score
	}
	return math.Inf(1)
}

func (a Among) admits(subject Subject) bool {
	if a.Right {
		return subject.Distance(0) == 0
	}
	return subject.Verdict() == verify.Counterexample
}
