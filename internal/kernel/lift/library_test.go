package lift

import (
	"slices"
	"strings"
	"testing"
)

// A mistake in the library would otherwise show only when a candidate calls the function, as the candidate's fault.
func TestEveryLibraryFunctionIsWellTyped(t *testing.T) {
	owners := slices.Concat(primitives, []*typ{sliceOf(firstParam), arrayOf(firstParam, 1)})
	for _, def := range std().names {
		owners = append(owners, def.of())
	}
	l := library()
	for family, entries := range l.families {
		for name := range entries {
			fault := attempt(func() {
				found := []*function{l.universal(name)}
				if strings.HasSuffix(family, "::") {
					found = append(found, l.free(family+name), l.free(family+name+"::fmt"))
				}
				for _, owner := range owners {
					found = append(found, l.find(owner, name))
				}
				if found = slices.DeleteFunc(found, func(f *function) bool { return f == nil }); len(found) == 0 {
					t.Errorf("nothing has %s of %s", name, family)
				}
				for _, f := range found {
					if f.intrinsic == nil {
						f.libraryBody()
					}
				}
			})
			if fault != nil {
				t.Errorf("%s of %s: %v", name, family, fault)
			}
		}
	}
}
