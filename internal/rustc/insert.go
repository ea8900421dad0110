package rustc

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/rust"
)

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

// Offset gives the index in a text of a position.
func Offset(text string, p rust.Position) int {
	start := 0
	for range p.Line - 1 {
		start += strings.IndexByte(text[start:], '\n') + 1
	}
	column := 1
	for i := range text[start:] {
		if column++; column > p.Column {
			return start + i
		}
	}
	return len(text)
}
