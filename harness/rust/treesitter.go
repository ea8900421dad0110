package rust

// #include <stdlib.h>
// #include "flatten.h"
import "C"

import (
	"fmt"
	"math"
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
	language *sitter.Language
	kinds    []Kind
	roles    []Role
}

var rustGrammar = sync.OnceValue(func() *grammar {
	C.flat_use_libc_allocator()
	language := sitter.NewLanguage(sitterrust.Language())
	g := &grammar{
		language: language,
		kinds:    make([]Kind, language.NodeKindCount()),
		roles:    make([]Role, language.FieldCount()+1),
	}
	byName := make(map[string]Kind, len(kindNames))
	for kind, name := range kindNames {
		byName[name] = Kind(kind)
	}
	for symbol := range g.kinds {
		switch name := language.NodeKindForId(uint16(symbol)); {
		case language.NodeKindIsNamed(uint16(symbol)):
			g.kinds[symbol] = byName[name]
		case name == "_":
			g.kinds[symbol] = Wildcard
		default:
			g.kinds[symbol] = Token
		}
	}
	for role, name := range roleNames[1:] {
		g.roles[language.FieldIdForName(name)] = Role(role + 1)
	}
	return g
})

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
