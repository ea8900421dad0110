package rustc

import (
	"errors"
	"iter"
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
		for i, attributes := range list.Attributed() {
			if !slices.ContainsFunc(attributes, isTestOnly) && !yield(list.Child(i), attributes) {
				return
			}
		}
	}
}

func attributeName(item *rust.Node) string { return rust.Unraw(item.Child(0).Child(0).Text()) }

func isTestOnly(attribute *rust.Node) bool {
	arguments := attribute.Child(0).Field(rust.RoleArguments).Children()
	return attributeName(attribute) == "cfg" && len(arguments) == 1 && arguments[0].Text() == "test"
}

// Name is an item's name, without the r# of a raw identifier.
func Name(item *rust.Node) string { return rust.Unraw(item.Name()) }

// hasMain reports whether a file is meant as a program. A main under a cfg may not be there.
func hasMain(file *rust.File) bool {
	for item, attributes := range Items(file.Root()) {
		if item.Kind() == rust.FunctionItem && Name(item) == "main" && len(item.Field(rust.RoleParameters).Children()) == 0 {
			return !slices.ContainsFunc(attributes, func(a *rust.Node) bool { return attributeName(a) == "cfg" || attributeName(a) == "test" })
		}
	}
	return false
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
