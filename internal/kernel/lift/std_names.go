package lift

import (
	_ "embed"
	"strings"
)

// stdMethods names every method of every type and trait in the documentation of std, stable or not, one on a line.
// The first line gives the version. To renew it: go test ./internal/kernel/lift -run StdMethods -methods.update
//
//go:embed std_methods.txt
var stdMethods string

// stdMayHave reports whether a name, called with a dot on a type of the library, may mean a method that is not the file's.
// It may wherever t does not tell which of Rust's types it is, and on a Box, which can be the receiver of any type's method.
func stdMayHave(t *typ, name string) bool {
	return t.def == std().box || strings.Contains(stdMethods, "\n"+name+"\n") || t.mentions(func(part *typ) bool {
		return part.isVariable() || part.isStandIn() || part.isObject() || part.def == std().anyError || part.is(formOpaque) || part.is(formForeign)
	})
}
