package lower

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/internal/kernel/term"
)

// code is a model's value for a string, in decimal.
type code string

func codeOf(v ir.Value) code { return code(v.Big().String()) }

// questions lists the scalars from whose values [newSpelling] learns what the model does with strings.
func (u *textUse) questions() []*term.Term {
	var questions []*term.Term
	for _, call := range u.calls {
		questions = append(append(questions, call), call.Args...)
	}
	return questions
}

// shortTexts limits the strings whose length matters.
func (c *closure) shortTexts(bytes int, ascii bool) *term.Term {
	var limits []*term.Term
	for _, call := range c.texts.calls {
		if c.symbols[call].text.Op == term.OpBytes {
			limits = append(limits, c.Le(call, c.Int(int64(bytes))))
			if ascii {
				limits = append(limits, c.Eq(call, c.measure(term.OpChars, call.Args[0])))
			}
		}
	}
	return c.And(limits...)
}

// spelling finds strings that do what a model says of their codes. It is a best
// effort: what it cannot satisfy shows when the run is replayed.
type spelling struct {
	texts        map[code]string
	taken        map[string]bool
	open         []code // those that the model says something about
	chars, bytes map[code]int64
	ranks        map[code]ir.Value
	joins        []joining
	containments []containment
}

type joining struct{ whole, front, back code }

type containment struct {
	op          term.Op
	whole, part code
	holds       bool
}

// newSpelling takes the answers to the closure's questions, or none if no string is wanted.
func newSpelling(c *closure, answers []ir.Value) *spelling {
	s := &spelling{
		texts: map[code]string{}, taken: map[string]bool{},
		chars: map[code]int64{}, bytes: map[code]int64{}, ranks: map[code]ir.Value{},
	}
	s.assign("0", "")
	for _, literal := range c.texts.literals {
		s.assign(codeOf(c.literal(literal).Value), literal.Value.Text())
	}
	for _, call := range c.texts.calls {
		if len(answers) == 0 {
			break
		}
		s.learn(c.symbols[call].text.Op, answers[0], answers[1:][:len(call.Args)])
		answers = answers[1+len(call.Args):]
	}
	return s
}

func (s *spelling) learn(op term.Op, result ir.Value, args []ir.Value) {
	first, last := codeOf(args[0]), codeOf(args[len(args)-1])
	switch op { //nolint:exhaustive // a spelling is only a guess, which is replayed
	case term.OpDecimal:
		s.assign(codeOf(result), string(first))
		return
	case term.OpChars:
		s.chars[first], _ = result.Int64()
	case term.OpBytes:
		s.bytes[first], _ = result.Int64()
	case term.OpCall:
		s.ranks[first] = result
	case term.OpJoin:
		s.joins = append(s.joins, joining{codeOf(result), first, last})
	default:
		s.containments = append(s.containments, containment{op, first, last, result.Bool()})
	}
	s.open = append(s.open, first, last)
}

// isModest reports whether the strings to be invented are short and plain.
func (s *spelling) isModest() bool {
	const longest = 16
	return !slices.ContainsFunc(s.open, func(c code) bool {
		_, spelled := s.texts[c]
		return !spelled && (s.bytes[c] > longest || s.bytes[c] != s.chars[c])
	})
}

func (s *spelling) assign(c code, text string) bool {
	if _, spelled := s.texts[c]; spelled {
		return false
	}
	s.texts[c], s.taken[text] = text, true
	return true
}

// solve spells the codes that the model constrains: in their order, and parts before wholes.
func (s *spelling) solve() {
	slices.SortStableFunc(s.open, func(x, y code) int {
		return cmp.Or(ir.Compare(s.ranks[x], s.ranks[y]), cmp.Compare(s.chars[x], s.chars[y]))
	})
	s.propagate()
	for _, c := range s.open {
		if !slices.ContainsFunc(s.joins, func(j joining) bool { return j.whole == c && j.front != c && j.back != c }) {
			s.of(c)
		}
	}
}

// of is the string for a code, invented if need be.
func (s *spelling) of(c code) string {
	if _, spelled := s.texts[c]; !spelled {
		s.assign(c, s.invent(c))
		s.propagate()
	}
	return s.texts[c]
}

// propagate spells whatever the joins determine.
func (s *spelling) propagate() {
	for progress := true; progress; {
		progress = false
		for _, j := range s.joins {
			whole, hasWhole := s.texts[j.whole]
			front, hasFront := s.texts[j.front]
			back, hasBack := s.texts[j.back]
			switch runes := []rune(whole); {
			case hasFront && hasBack:
				progress = s.assign(j.whole, front+back) || progress
			case hasWhole && hasFront:
				progress = s.assign(j.back, strings.TrimPrefix(whole, front)) || progress
			case hasWhole && hasBack:
				progress = s.assign(j.front, strings.TrimSuffix(whole, back)) || progress
			case hasWhole:
				progress = s.assign(j.front, string(runes[:min(int(s.chars[j.front]), len(runes))])) || progress
			}
		}
	}
}

// invent tries plain strings, then strings built around those that c must follow or contain.
func (s *spelling) invent(c code) string {
	var prefix, middle, suffix, below string
	endsFirst := func(x, y containment) int { return cmp.Compare(y.op, x.op) }
	for _, in := range slices.SortedStableFunc(slices.Values(s.containments), endsFirst) {
		if part, spelled := s.texts[in.part]; spelled && in.whole == c && in.holds {
			switch {
			case in.op == term.OpPrefix && len(part) > len(prefix):
				prefix = part
			case in.op == term.OpSuffix && len(part) > len(suffix):
				suffix = part
			case in.op == term.OpSubstring && !strings.Contains(prefix+middle+suffix, part):
				middle += part
			}
		}
	}
	for _, other := range s.open {
		if text, spelled := s.texts[other]; spelled && s.isOrdered(other, c) {
			below = max(below, text)
		}
	}
	best, fewest := "", -1
	for _, stem := range s.stems(c, prefix+middle, below) {
		for n := range 2*len(alphabet) + len(s.taken) {
			text := s.padded(c, stem, filler(n), suffix)
			if faults := s.faults(c, text); faults == 0 {
				return text
			} else if fewest < 0 || faults < fewest {
				best, fewest = text, faults
			}
		}
	}
	return best
}

// stems lists the beginnings to try: what c must contain, each start of the string
// that it must follow, and each end of a string that must contain it.
func (s *spelling) stems(c code, contained, below string) []string {
	stems := []string{contained}
	for at := range below {
		stems = append(stems, below[:at])
	}
	stems = append(stems, below)
	for _, in := range s.containments {
		if whole := s.texts[in.whole]; in.part == c && in.holds {
			for at := range whole {
				stems = append(stems, whole[at:])
			}
		}
	}
	return stems
}

const alphabet = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ!~"

// filler counts through the strings over the alphabet, shortest first.
func filler(n int) string {
	if n < len(alphabet) {
		return alphabet[n : n+1]
	}
	return alphabet[n%len(alphabet):][:1] + filler(n/len(alphabet)-1)
}

// padded puts a filler between stem and suffix, and brings the whole to the lengths that c must have.
func (s *spelling) padded(c code, stem, fill, suffix string) string {
	chars, measured := s.chars[c]
	if !measured {
		return stem + fill + suffix
	}
	room := max(0, int(chars)-utf8.RuneCountInString(suffix))
	runes := []rune(stem + fill + strings.Repeat("a", room))[:room]
	missing := int(s.bytes[c]) - len(string(runes)) - len(suffix)
	for i := room - 1; i >= 0 && missing > 0; i-- {
		if runes[i] < utf8.RuneSelf {
			extra := min(missing, utf8.UTFMax-1)
			runes[i] += [...]rune{0, 'é' - 'a', 'あ' - 'a', '😀' - 'a'}[extra]
			missing -= extra
		}
	}
	return string(runes) + suffix
}

// isOrdered reports whether the model puts x before y.
func (s *spelling) isOrdered(x, y code) bool {
	first, hasFirst := s.ranks[x]
	second, hasSecond := s.ranks[y]
	return hasFirst && hasSecond && ir.Compare(first, second) < 0
}

// faults counts what the model says of c and the strings spelled so far that text would not do.
func (s *spelling) faults(c code, text string) int {
	const repeated = 1000 // nothing is worse than two codes for one string
	faults := 0
	if s.taken[text] {
		faults = repeated
	}
	for _, other := range s.open {
		if known, spelled := s.texts[other]; spelled && (s.isOrdered(other, c) && known >= text || s.isOrdered(c, other) && text >= known) {
			faults++
		}
	}
	s.texts[c] = text
	defer delete(s.texts, c)
	for _, in := range s.containments {
		whole, hasWhole := s.texts[in.whole]
		if part, hasPart := s.texts[in.part]; hasWhole && hasPart && (in.whole == c || in.part == c) && contains(in.op, whole, part) != in.holds {
			faults++
		}
	}
	return faults
}

func contains(op term.Op, whole, part string) bool {
	switch op { //nolint:exhaustive // a spelling is only a guess, which is replayed
	case term.OpPrefix:
		return strings.HasPrefix(whole, part)
	case term.OpSuffix:
		return strings.HasSuffix(whole, part)
	default:
		return strings.Contains(whole, part)
	}
}
