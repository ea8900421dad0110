package rust

// #include <stdlib.h>
// #include "flatten.h"
import "C"

import (
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strings"
	"sync"
	"unsafe"

	sitter "github.com/tree-sitter/go-tree-sitter"
	sitterrust "github.com/tree-sitter/tree-sitter-rust/bindings/go"
)

// record is a node of tree-sitter's tree, in preorder.
type record struct {
	start, end int32
	depth      uint16
	kind       Kind // Token for a keyword or punctuation, None for a comment or a piece of a string
	role       Role
}

// grammar translates tree-sitter's numbering into this package's.
type grammar struct {
	language             *sitter.Language
	kinds                []Kind // by symbol
	roles                []Role // by field
	kindNames, roleNames []string
}

// What the grammar names and a tree leaves out: comments, the pieces of a string, and the roles of tokens.
var (
	omittedKinds = strings.Fields("line_comment block_comment doc_comment inner_doc_comment_marker outer_doc_comment_marker shebang string_content escape_sequence")
	omittedRoles = strings.Fields("doc inner outer operator")
)

// namesChecksum is that of the grammar which the constants of Kind and Role were written for.
const namesChecksum = 0x0a852edb

var rustGrammar = sync.OnceValue(func() *grammar {
	C.flat_use_libc_allocator()
	g := &grammar{language: sitter.NewLanguage(sitterrust.Language())}
	var kinds, roles []string // by symbol and by field
	for symbol := range uint16(g.language.NodeKindCount()) {
		name := g.language.NodeKindForId(symbol)
		if name == "_" {
			name = "wildcard"
		} else if !g.language.NodeKindIsNamed(symbol) {
			name = "token"
		}
		kinds = append(kinds, name)
	}
	for field := range uint16(g.language.FieldCount() + 1) {
		roles = append(roles, g.language.FieldNameForId(field))
	}
	g.kinds, g.kindNames = numbered[Kind](kinds, omittedKinds, "none", "token", "wildcard")
	g.roles, g.roleNames = numbered[Role](roles, omittedRoles, "")
	if crc32.ChecksumIEEE([]byte(strings.Join(slices.Concat(g.kindNames, g.roleNames), " "))) != namesChecksum {
		panic("rust: this version of tree-sitter-rust has other kinds of node than the one in Lagrangia's go.mod")
	}
	return g
})

// numbered puts the distinct names in order, after some first ones, and gives each its place there. An omitted one has 0.
func numbered[N Kind | Role](names, omitted []string, first ...string) (numbers []N, ordered []string) {
	ordered = first
	for _, name := range slices.Sorted(slices.Values(names)) {
		if !slices.Contains(ordered, name) && !slices.Contains(omitted, name) {
			ordered = append(ordered, name)
		}
	}
	for _, name := range names {
		numbers = append(numbers, N(max(slices.Index(ordered, name), 0)))
	}
	return numbers, ordered
}

// flatten runs tree-sitter on text. It fails on the first node that error recovery invented or skipped, but
// still returns what records there are, with a skipped stretch as a SourceFile.
func flatten(text string) ([]record, error) {
	g := rustGrammar()
	flat := C.flat_parse(unsafe.Pointer(g.language.Inner), (*C.char)(unsafe.Pointer(unsafe.StringData(text))),
		C.uint32_t(len(text)), MaxNesting)
	defer C.free(unsafe.Pointer(flat.nodes))

	switch flat.status {
	case C.FLAT_TOO_DEEP:
		return nil, &LimitError{
			Position: positionAt(text, int(flat.offset)),
			Message:  fmt.Sprintf("syntax is nested more than %d levels deep", MaxNesting),
		}
	case C.FLAT_TOO_SLOW:
		return nil, &LimitError{Message: "the file takes too long to parse; it is probably not Rust"}
	case C.FLAT_NO_MEMORY:
		return nil, &LimitError{Message: "not enough memory to parse the file"}
	}

	const errorSymbol = math.MaxUint16
	var fault error
	records := make([]record, flat.count)
	for i, n := range unsafe.Slice(flat.nodes, flat.count) {
		records[i] = record{start: int32(n.start), end: int32(n.end), depth: uint16(n.depth), kind: SourceFile, role: g.roles[n.field]}
		if n.symbol != errorSymbol {
			records[i].kind = g.kinds[n.symbol]
		}
		switch {
		case fault != nil:
		case n.symbol == errorSymbol:
			fault = syntaxErrorAt(text, int(n.start), "cannot read this as Rust")
		case n.missing != 0:
			fault = syntaxErrorAt(text, int(n.start), "expected `"+g.language.NodeKindForId(uint16(n.symbol))+"`")
		}
	}
	if fault == nil && flat.status == C.FLAT_GAVE_UP {
		fault = syntaxErrorAt(text, int(flat.offset), "cannot read this as Rust")
	}
	return records, fault
}
