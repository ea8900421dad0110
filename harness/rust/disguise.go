package rust

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// Tree-sitter stumbles over a few tokens that rustc reads without trouble. It is given a text of the same length in
// which each is replaced by one that it does read, in the same places of the grammar:
//
//	break 'label   yield     or else `break (a, b)` is a call of break
//	..=            ..        or else `..=b` is an assignment
//	<=             ==        or else `a as T <= b` starts type arguments
//	&raw           &ra_      unless it makes a raw pointer
//	..[            - [       or else `a..[i]` is an index; not after a comma or a brace, where it may be a struct's base
//	\u{1_0}        \u{100}   since it allows no underscore there
//	a letter whose code ends in the byte of * or /   another, since it takes these for the marks of a comment
//
// Nodes take their text from the source itself, so a replacement inside a string or a comment does no harm.

var (
	labelAfterBreak = regexp.MustCompile(`^[ \t]*('(?:r#)?[\pL_][\pL\pN_]*)(['#:]?)`)
	pointerAfterRaw = regexp.MustCompile(`^\s+(const|mut)\b`)
	arrayAfterRange = regexp.MustCompile(`^(\.\.=?)\s*\[`)
	unicodeEscape   = regexp.MustCompile(`^\\u\{[[:xdigit:]][[:xdigit:]_]*\}`)
)

func isWordByte(c byte) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// labelAt finds the label of a break that ends at offset. Its ends are equal if there is none. It looks at
// that line only, since the word may be the last of a comment.
func labelAt(text string, offset int) (start, end int) {
	if strings.HasSuffix(text[:offset], "r#break") || strings.HasSuffix(text[:offset], "$break") {
		return offset, offset
	}
	if at := labelAfterBreak.FindStringSubmatchIndex(text[offset:]); at != nil && at[4] == at[5] {
		return offset + at[2], offset + at[3]
	}
	return offset, offset
}

// rangeBeforeArray gives the length of the `..` or `..=` at offset if it is disguised as a minus, and otherwise 0.
func rangeBeforeArray(text string, offset int) int {
	if !strings.HasPrefix(text[offset:], "..") {
		return 0
	}
	// A line break or a comment before it might follow a comma.
	found, before := arrayAfterRange.FindStringSubmatch(text[offset:]), strings.TrimRight(text[:offset], " \t")
	if found == nil || before == "" || strings.ContainsAny(before[len(before)-1:], ",{./\n") {
		return 0
	}
	return len(found[1])
}

// unlikeCommentMarks gives a letter as long as r, if r would be taken for one.
func unlikeCommentMarks(r rune) rune {
	if low := byte(r); r >= utf8.RuneSelf && (low == '*' || low == '/' || low == '!') {
		return [...]rune{2: 'é', 3: 'あ', 4: '𐐀'}[utf8.RuneLen(r)]
	}
	return r
}

func disguised(text string) string {
	out := []byte(strings.Map(unlikeCommentMarks, text))
	for i := 0; i < len(text); {
		end := i + 1
		switch {
		case isWordByte(text[i]):
			for end < len(text) && isWordByte(text[end]) {
				end++
			}
			if word := text[i:end]; word == "break" {
				copy(out[i:], "yield")
				start, stop := labelAt(text, end)
				copy(out[start:], strings.Repeat(" ", stop-start))
				end = stop
			} else if word == "raw" && !pointerAfterRaw.MatchString(text[end:]) {
				out[end-1] = '_'
			}
		case text[i] == '\\':
			escape := unicodeEscape.FindString(text[i:])
			copy(out[i:], strings.ReplaceAll(escape, "_", "0"))
		case rangeBeforeArray(text, i) > 0:
			end = i + copy(out[i:], "-  "[:rangeBeforeArray(text, i)])
		case strings.HasPrefix(text[i:], "..."):
			end = i + len("...")
		case strings.HasPrefix(text[i:], "..="):
			out[i+2], end = ' ', i+3
		case strings.HasPrefix(text[i:], "<=") && i > 0 && (isWordByte(text[i-1]) || text[i-1] <= ' '):
			out[i] = '='
		}
		i = end
	}
	return string(out)
}

// undisguised gives the records of text, from those of its disguise.
func undisguised(text string, records []record) []record {
	restored := make([]record, 0, len(records))
	for _, r := range records {
		token := text[r.start:r.end]
		if token == ".." && r.kind.isLeaf() && strings.HasPrefix(text[r.end:], "=") {
			r.end++
		}
		if length := rangeBeforeArray(text, int(r.start)); token == "." && r.kind == Token && length > 0 {
			r.end = r.start + int32(length)
			parent := len(restored) - 1
			for restored[parent].depth >= r.depth {
				parent--
			}
			if kind := &restored[parent].kind; *kind == BinaryExpression || *kind == UnaryExpression {
				*kind = RangeExpression
			}
		}
		if token != "break" || !r.kind.isLeaf() || len(restored) == 0 {
			restored = append(restored, r)
			continue
		}
		parent := &restored[len(restored)-1]
		isExpression := parent.kind == YieldExpression && parent.start == r.start
		if isExpression {
			parent.kind = BreakExpression
		}
		restored = append(restored, r)
		switch start, end := labelAt(text, int(r.end)); {
		case start == end:
		case isExpression:
			restored = append(restored, record{start: int32(start), end: int32(end), depth: r.depth, kind: Label})
		default: // in a token tree a label is two tokens
			restored = append(restored,
				record{start: int32(start), end: int32(start + 1), depth: r.depth, kind: Token},
				record{start: int32(start + 1), end: int32(end), depth: r.depth, kind: Identifier})
		}
	}
	return restored
}

// plainShebang matches a first line that rustc surely skips. Where a `[` follows `#!`, even after a comment, it reads an attribute.
var plainShebang = regexp.MustCompile(`^#![ \t]*/?[\w.]`)

// misreadForms matches valid Rust that tree-sitter refuses, and that has no disguise: an attribute where it expects
// none, a negative const argument, a range before an array, the where clause of a unit struct, and the try! of
// edition 2015. The groups are what is left without that part.
var misreadForms = regexp.MustCompile(`#\[[^\]]*\]|([<,]\s*)-(\s*\d)|\.\.=?(\s*\[)|\bwhere\b[^{;]*(;)|\btry(!)`)

// mayBeRust reports whether a text that tree-sitter refuses is read once those forms are taken out.
func mayBeRust(text string) bool {
	plainer := misreadForms.ReplaceAllString(text, "$1$2$3$4$5")
	if plainer == text {
		return false
	}
	_, err := flatten(disguised(plainer))
	return err == nil
}
