package rustc

import (
	"errors"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// Outline parses a text for the names and places of its items. Lines that our parser cannot read are left out
// of the tree, so it says nothing about what the text means. The text comes back as rustc counts its positions.
func Outline(text string) (file *rust.File, normal string, err error) {
	const mostGaps = 50
	normal = strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
	rest := normal
	for range mostGaps {
		file, err = rust.Parse([]byte(rest))
		syntax, unreadable := errors.AsType[*rust.SyntaxError](err)
		if !unreadable {
			break
		}
		lines := strings.Split(rest, "\n")
		line := &lines[min(syntax.Position.Line, len(lines))-1]
		kept := ""
		if opens := strings.Count(*line, "{") - strings.Count(*line, "}"); opens != 0 { // so that blocks still close
			kept = strings.Repeat("{", max(opens, 0)) + strings.Repeat("}", max(-opens, 0))
		}
		if *line == kept {
			break
		}
		*line = kept
		rest = strings.Join(lines, "\n")
	}
	return file, normal, err
}

// Items yields the children of a list with the outer attributes of each, but for those that only tests have.
func Items(list *rust.Node) iter.Seq2[*rust.Node, []*rust.Node] {
	return func(yield func(*rust.Node, []*rust.Node) bool) {
		children, start := list.Children(), 0
		for i, child := range children {
			if child.Kind() == rust.AttributeItem {
				continue
			}
			attributes := children[start:i]
			if start = i + 1; !slices.ContainsFunc(attributes, isTestOnly) && !yield(child, attributes) {
				return
			}
		}
	}
}

func attributeName(item *rust.Node) string {
	return strings.TrimPrefix(item.Child(0).Child(0).Text(), "r#")
}

func isTestOnly(attribute *rust.Node) bool {
	arguments := attribute.Child(0).Field(rust.RoleArguments).Children()
	return attributeName(attribute) == "cfg" && len(arguments) == 1 && arguments[0].Text() == "test"
}

// Name is an item's name, without the r# of a raw identifier.
func Name(item *rust.Node) string {
	return strings.TrimPrefix(item.Field(rust.RoleName).Text(), "r#")
}

// hasMain reports whether a file is meant as a program. A main under a cfg may not be there.
func hasMain(file *rust.File) bool {
	for item, attributes := range Items(file.Root()) {
		if item.Kind() == rust.FunctionItem && Name(item) == "main" && len(item.Field(rust.RoleParameters).Children()) == 0 {
			return !slices.ContainsFunc(attributes, func(a *rust.Node) bool { return attributeName(a) == "cfg" || attributeName(a) == "test" })
		}
	}
	return false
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
	if slices.Contains(crateWideWords, strings.TrimPrefix(n.Text(), "r#")) {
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

// These are matched against the text, comments and all, so that they hold whatever our parser makes of it.
const (
	readers = `\b(include|include_str|include_bytes|asm|global_asm|debugger_visualizer)\b`
	space   = `[\s\v\x{85}\x{200e}\x{200f}\x{2028}\x{2029}]*`
)

var (
	readerWord    = regexp.MustCompile(readers)
	readerUse     = regexp.MustCompile(readers + space + `([!/(]|as\b)`)
	pathWord      = regexp.MustCompile(`\bpath\b`)
	pathAttribute = regexp.MustCompile(`\bpath\b` + space + `[=/]`)
	modWord       = regexp.MustCompile(`\bmod\b`)
	environment   = regexp.MustCompile(`\b(option_)?env` + space + `!`)
)

// namesFile reports whether a text could make rustc read a file outside its own folder. In doubt it says yes.
func namesFile(text string) bool {
	reader, path := readerUse, pathAttribute
	if strings.Contains(text, "macro_rules") { // which can put a word before any other
		reader, path = readerWord, pathWord
	}
	return reader.MatchString(text) || path.MatchString(text) && modWord.MatchString(text)
}

// AddedFile is the name, in [Job.Files], of the file that [IncludeAdded] reads.
const AddedFile = "added.rs"

// IncludeAdded is an item that stands for those of [AddedFile].
const IncludeAdded = `include!(concat!(env!("` + FolderVariable + `"), "/` + AddedFile + `"));`

// Insertion is some items for a module. They must be on one line, unless the module is the root.
type Insertion struct {
	Module []string
	Items  string
}

// Insert adds items to the modules of a text, whose outline is the file. No line of the text moves.
func Insert(text string, file *rust.File, insertions ...Insertion) string {
	text += "\n"
	at := map[int]string{}
	for _, each := range insertions {
		at[endOf(file, text, each.Module)] += each.Items
	}
	for _, offset := range slices.Backward(slices.Sorted(maps.Keys(at))) {
		text = text[:offset] + at[offset] + text[offset:]
	}
	return text
}

// Module gives the list of the items of the module at a path.
func Module(file *rust.File, path []string) *rust.Node {
	list := file.Root()
	for _, name := range path {
		for item := range Items(list) {
			if item.Kind() == rust.ModItem && Name(item) == name {
				list = item.Field(rust.RoleBody)
				break
			}
		}
	}
	return list
}

// endOf gives the offset at which items join a module. A tree does not say where one ends, so they go before its last item.
func endOf(file *rust.File, text string, module []string) int {
	if len(module) == 0 {
		return len(text)
	}
	list := Module(file, module)
	last := len(list.Children()) - 1
	for list.Child(last-1).Kind() == rust.AttributeItem {
		last--
	}
	return Offset(text, list.Child(last).Position())
}

var innerComment = regexp.MustCompile(`(?m)^(\s*/[/*])!`)

// AsItems makes the text of a file fit to be included, which allows no byte order mark and no inner doc comment.
func AsItems(text string) string {
	return innerComment.ReplaceAllString(strings.TrimPrefix(text, "\ufeff"), "$1 ") + "\n"
}
