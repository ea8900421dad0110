package rustc

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// BatchModule names the module, and with ".rs" the file, of a member of a batch.
func BatchModule(slot int) string { return fmt.Sprint("candidate", slot) }

// CompileBatch has together compile members as the modules of one crate. After a [*Rejection], those that rustc
// blames go to alone, and the rest are tried again: the errors may have hidden others, of a later pass.
func CompileBatch[T any](members []T, alone func(T) error, together func([]T) error) error {
	if len(members) == 0 {
		return nil
	}
	err := together(members)
	rejection, rejected := errors.AsType[*Rejection](err)
	if !rejected {
		return err
	}
	var rest []T
	for slot, member := range members {
		blames := func(d Diagnostic) bool { return d.File == BatchModule(slot)+".rs" }
		if len(members) > 1 && !slices.ContainsFunc(rejection.Errors, blames) {
			rest = append(rest, member)
		} else if err := alone(member); err != nil {
			return err
		}
	}
	if len(rest) == len(members) { // the error lies in the standard library's code, say
		if err := CompileBatch(rest[:len(rest)/2], alone, together); err != nil {
			return err
		}
		rest = rest[len(rest)/2:]
	}
	return CompileBatch(rest, alone, together)
}

// FitsModule reports whether a file, as one module among others, means what it means as a
// whole crate, and changes the meaning of none of the others. In doubt it says no.
func FitsModule(file *rust.File) bool { return fitsModule(file.Root()) }

var (
	// crateWideWords name something outside the module, or its place in the crate.
	crateWideWords = []string{"crate", "$crate", "super", "extern", "module_path", "file", "Location", "type_name", "asm", "global_asm"}
	// localAttributes affect only their item. Lints that deny are not among them, since dead code depends on the whole crate.
	localAttributes = []string{"allow", "cfg", "cold", "default", "derive", "doc", "inline", "must_use", "non_exhaustive", "repr", "test", "track_caller", "warn"}
)

func fitsModule(n *rust.Node) bool {
	switch n.Kind() {
	case rust.VisibilityModifier:
		if n.Child(0).Kind() == rust.Crate && !n.HasToken("in") {
			return true
		}
	case rust.ExternCrateDeclaration, rust.ForeignModItem:
		return false
	case rust.ModItem:
		if n.Field(rust.RoleBody) == nil {
			return false
		}
	case rust.InnerAttributeItem:
		return attributeName(n) == "allow"
	case rust.Token: // in a macro, where an attribute or an impl cannot be examined
		if n.Text() == "#" || n.Text() == "impl" || n.Text() == "mod" {
			return false
		}
	}
	if slices.Contains(crateWideWords, rust.Unraw(n.Text())) {
		return false
	}
	for child, attributes := range Items(n) {
		if slices.ContainsFunc(attributes, func(a *rust.Node) bool { return !slices.Contains(localAttributes, attributeName(a)) }) ||
			extendsForeignType(child, n) || !fitsModule(child) {
			return false
		}
	}
	return true
}

// extendsForeignType finds an impl such as Add<Mine> for bool, which type inference in other modules could pick.
func extendsForeignType(item, list *rust.Node) bool {
	if item.Kind() != rust.ImplItem || item.Field(rust.RoleTrait).Kind() != rust.GenericType {
		return false
	}
	return !slices.ContainsFunc(list.Children(), func(other *rust.Node) bool {
		return (other.Kind() == rust.StructItem || other.Kind() == rust.EnumItem) && Name(other) == item.Field(rust.RoleType).Text()
	})
}
