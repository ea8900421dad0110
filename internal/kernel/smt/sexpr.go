package smt

import (
	"fmt"
	"strings"
)

// Limits on what [ParseSexps] accepts, far above any honest reply.
const (
	MaxReplyBytes = 16 << 20
	MaxReplyDepth = 10_000
)

// Sexp is an S-expression: an atom, or a list when Atom is empty.
type Sexp struct {
	// Atom is a token as it was written, with a string's quotes and a symbol's bars.
	Atom string
	List []Sexp
}

// IsList reports whether s is a list, possibly the empty one.
func (s Sexp) IsList() bool { return s.Atom == "" }

// Head is the atom that a list begins with, or "" if there is none.
func (s Sexp) Head() string {
	if len(s.List) == 0 {
		return ""
	}
	return s.List[0].Atom
}

// Text is an atom without its quotes or bars.
func (s Sexp) Text() string {
	switch {
	case strings.HasPrefix(s.Atom, `"`):
		return strings.ReplaceAll(s.Atom[1:len(s.Atom)-1], `""`, `"`)
	case strings.HasPrefix(s.Atom, "|"):
		return s.Atom[1 : len(s.Atom)-1]
	default:
		return s.Atom
	}
}

// String prints s as SMT-LIB with single spaces.
func (s Sexp) String() string {
	var out strings.Builder
	s.write(&out)
	return out.String()
}

func (s Sexp) write(out *strings.Builder) {
	if !s.IsList() {
		out.WriteString(s.Atom)
		return
	}
	out.WriteByte('(')
	for i, item := range s.List {
		if i > 0 {
			out.WriteByte(' ')
		}
		item.write(out)
	}
	out.WriteByte(')')
}

// ParseSexps reads a sequence of S-expressions and skips comments. Its errors wrap [ErrNonsense].
func ParseSexps(text string) ([]Sexp, error) {
	if len(text) > MaxReplyBytes {
		return nil, errReplyTooLong
	}
	var (
		items []Sexp // the finished items of every open list, outermost first
		opens []int  // where each open list's items begin
	)
	for at := 0; at < len(text); {
		switch text[at] {
		case ' ', '\t', '\r', '\n':
			at++
		case ';':
			for at < len(text) && text[at] != '\n' {
				at++
			}
		case '(':
			if len(opens) == MaxReplyDepth {
				return nil, fmt.Errorf("%w: lists nested more than %d deep", ErrNonsense, MaxReplyDepth)
			}
			opens = append(opens, len(items))
			at++
		case ')':
			if len(opens) == 0 {
				return nil, fmt.Errorf("%w: unmatched ) in %s", ErrNonsense, excerpt(text))
			}
			first := opens[len(opens)-1]
			opens = opens[:len(opens)-1]
			list := append([]Sexp(nil), items[first:]...)
			items = append(items[:first], Sexp{List: list})
			at++
		default:
			length := atomLength(text[at:])
			if length == 0 {
				return nil, fmt.Errorf("%w: cannot read %s", ErrNonsense, excerpt(text[at:]))
			}
			items = append(items, Sexp{Atom: text[at : at+length]})
			at += length
		}
	}
	if len(opens) > 0 {
		return nil, fmt.Errorf("%w: unmatched ( in %s", ErrNonsense, excerpt(text))
	}
	return items, nil
}

// atomLength is the length of the token that text begins with, or 0 if it is malformed.
func atomLength(text string) int {
	if quote := text[0]; quote == '"' || quote == '|' {
		for at := 1; at < len(text); at++ {
			if text[at] != quote {
				continue
			}
			if quote == '|' || !strings.HasPrefix(text[at:], `""`) {
				return at + 1
			}
			at++
		}
		return 0
	}
	for at := range len(text) {
		switch c := text[at]; {
		case c <= ' ', c > '~', c == '(', c == ')', c == '"', c == '|', c == ';':
			return at
		}
	}
	return len(text)
}

// excerpt quotes the beginning of untrusted text for a message.
func excerpt(text string) string { return fmt.Sprintf("%.80q", text) }
