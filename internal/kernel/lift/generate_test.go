package lift_test

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// form is one line of testdata/generator/forms.txt, which says how to read them.
type form struct {
	result     *regexp.Regexp
	isGeneral  bool // it has any type that is wanted
	text       string
	words      []string
	hasEffects bool
}

var (
	signedTypes   = strings.Fields("i8 i16 i32 i64 i64 i128 isize")
	unsignedTypes = strings.Fields("u8 u8 u16 u32 u64 u64 u128 usize")
	integerTypes  = slices.Concat(signedTypes, unsignedTypes)
	keyTypes      = strings.Fields("u8 u64 u64 i64 i8 bool char String Point Level")
	orderedTypes  = slices.Concat(keyTypes, strings.Fields("Shape Rest Rest Duration Option<i8> Option<Rest> Vec<i8> (Rest,u8) (u8,bool)"))
	anyTypes      = slices.Concat(integerTypes, orderedTypes, strings.Fields("f32 f64 Vec<u8> Vec<u64> [u64;2] HashSet<u64>"))

	typeClasses = map[string][]string{
		"I": integerTypes, "J": integerTypes, "S": signedTypes, "N": unsignedTypes, "F": {"f32", "f64"}, "K": keyTypes, "O": orderedTypes,
		"T": anyTypes, "U": anyTypes,
	}

	typeVariable = regexp.MustCompile(`\$[IJSNFKOTU]`)
	choices      = regexp.MustCompile(`‹[^›]*›`)
	operand      = regexp.MustCompile(`«[^»]*»`)
	variableList = regexp.MustCompile(`(?:^|,)(&?[a-z]):`)
)

func readForms(t *testing.T, build rust.Build) (forms []form) {
	text, err := os.ReadFile("testdata/generator/forms.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		result, code, isForm := strings.Cut(strings.TrimSpace(line), " :: ")
		code, isRecent := strings.CutPrefix(code, "2024 ")
		if !isForm || isRecent && build.Year() < rust.Edition2024 {
			continue
		}
		f := form{isGeneral: result == "$T", words: regexp.MustCompile(`\b[a-z]\b`).FindAllString(code, -1)}
		f.text, f.hasEffects = strings.CutPrefix(code, "!")
		f.result = regexp.MustCompile("^" + regexp.MustCompile(`\\\$.`).ReplaceAllStringFunc(regexp.QuoteMeta(result), func(name string) string {
			if name = name[2:]; name == "T" {
				return "(?P<T>.+)"
			}
			return "(?P<" + name + ">" + strings.NewReplacer("(", `\(`, ")", `\)`).Replace(strings.Join(typeClasses[name], "|")) + ")"
		}) + "$")
		forms = append(forms, f)
	}
	return forms
}

// writer writes one well-typed body.
type writer struct {
	t       *rapid.T
	forms   []form
	fitting map[string][2][]form // by type, the forms that are particular to it and the general ones
}

// pick is uniform, as rapid's integers are not.
func pick[T any](w writer, options []T) T {
	n := 0
	for range 10 {
		if n *= 2; rapid.Bool().Draw(w.t, "bit") {
			n++
		}
	}
	return options[n*len(options)/1024]
}

// variables maps each name in reach to its type, after an & if it is a reference.
type variables map[string]string

func (w writer) formsOf(want string) [2][]form {
	found, isKnown := w.fitting[want]
	for _, f := range w.forms {
		switch {
		case isKnown || !f.result.MatchString(want):
		case !f.isGeneral:
			found[0] = append(found[0], f)
		case want != "()" && !strings.HasPrefix(want, "Iter<") && !strings.HasPrefix(want, "Result<"): // these have no Default
			found[1] = append(found[1], f)
		}
	}
	w.fitting[want] = found
	return found
}

func (w writer) expression(want string, scope variables, depth int, mayAct bool) string {
	found := w.formsOf(want)
	forms := found[0]
	if len(forms) == 0 || len(found[1]) > 0 && pick(w, []bool{true, false, false}) {
		forms = found[1]
	}
	f := pick(w, forms)
	if depth <= 0 || f.hasEffects && !mayAct {
		return w.leaf(want, scope)
	}
	types := map[string]string{}
	for i, match := range f.result.FindStringSubmatch(want) {
		types["$"+f.result.SubexpNames()[i]] = match
	}
	text := choices.ReplaceAllStringFunc(f.text, func(all string) string { return pick(w, strings.Split(strings.Trim(all, "‹›"), "¦")) })
	text = typeVariable.ReplaceAllStringFunc(text, func(name string) string {
		if types[name] == "" {
			types[name] = pick(w, typeClasses[name[1:]])
		}
		return types[name]
	})
	return "(" + operand.ReplaceAllStringFunc(text, func(hole string) string {
		hole, acts := strings.CutPrefix(strings.Trim(hole, "«»"), "!")
		want, declared, _ := strings.Cut(hole, "|")
		inner := maps.Clone(scope)
		maps.DeleteFunc(inner, func(name, _ string) bool { return slices.Contains(f.words, name) })
		for i, name := range variableList.FindAllStringSubmatch(declared, -1) {
			inner[strings.TrimPrefix(name[1], "&")] = name[1][:len(name[1])-1] + variableList.Split(declared, -1)[i+1]
		}
		return w.expression(want, inner, depth-pick(w, []int{1, 1, 2, 3}), mayAct && acts)
	}) + ")"
}

// leaf is a variable, a literal, or a short way from the arguments and the state to a value of the type.
func (w writer) leaf(want string, scope variables) string {
	var near []string
	for _, name := range slices.Sorted(maps.Keys(scope)) {
		read := name + ".clone()"
		held, isReference := strings.CutPrefix(scope[name], "&")
		if isReference {
			read = "(*" + name + ").clone()"
		}
		switch isInteger := slices.Contains(integerTypes, held); {
		case held == want:
			near = append(near, read)
		case isInteger && slices.Contains(integerTypes, want):
			near = append(near, "("+read+" as "+want+")")
		case want == "bool" && slices.Contains(orderedTypes, held):
			near = append(near, "("+read+" > "+w.leaf(held, nil)+")")
		}
	}
	if len(near) > 0 && pick(w, []bool{true, true, true, false}) {
		return pick(w, near)
	}
	head, rest, _ := strings.Cut(want, "<")
	elem := strings.TrimSuffix(rest, ">")
	of := func(t string) string { return w.leaf(t, scope) }
	switch {
	case slices.Contains(integerTypes, want):
		return fmt.Sprintf(pick(w, []string{"(a as %s)", "(b as %s)", "(b as %s)", "(self.n as %s)", "0%s", "1%s", "2%s", "100%s"}), want)
	case want == "Vec<u64>", want == "HashSet<u64>", want == "HashMap<u64,u64>", want == "Option<u64>":
		return "self." + map[string]string{"Vec": "list", "HashSet": "set", "HashMap": "map", "Option": "opt"}[head] + ".clone()"
	case head == "Vec":
		if pick(w, []bool{true, false}) {
			return "vec![" + of(elem) + ", " + of(elem) + ", " + of(elem) + "]"
		}
		return "self.list.iter().map(|&b| " + w.leaf(elem, nil) + ").collect::<" + want + ">()"
	case head == "Iter":
		return of("Vec<"+elem+">") + ".into_iter()"
	case head == "Option":
		return "(b % 3 > 0).then_some(" + of(elem) + ")"
	case head == "Result":
		return of("Option<"+strings.TrimSuffix(elem, ",u8")+">") + ".ok_or(a as u8)"
	case strings.HasSuffix(head, "Map"):
		key, value, _ := strings.Cut(elem, ",")
		return head + "::from([(" + of(key) + ", " + of(value) + "), (" + of(key) + ", " + of(value) + ")])"
	case rest != "" && head[0] != '(' && head[0] != '[':
		return "<" + want + ">::from_iter(" + of("Vec<"+elem+">") + ")"
	case want[0] == '[':
		return "[" + of(want[1:len(want)-3]) + ", " + of(want[1:len(want)-3]) + "]"
	case want[0] == '(' && want != "()":
		comma := strings.LastIndexByte(want, ',')
		return "(" + of(want[1:comma]) + ", " + of(want[comma+1:len(want)-1]) + ")"
	}
	return pick(w, map[string][]string{
		"()": {"()"}, "bool": {"(a > 0)", "(b % 2 == 1)", "(b < 3)", "true"}, "char": {"(b as u8 as char)", "'7'", "'é'"},
		"f32": {"(a as i32 as f32 / 3.0)", "(b as u8 as f32)", "0.1f32"}, "f64": {"(a as f64 / 3.0)", "(b as f64)", "0.5f64"},
		"String": {"self.text.clone()", `String::from("a")`, "b.to_string()"}, "Point": {"(Point { x: a as i8, y: b })", "(Point { x: b as i8, y: 2 })"},
		"Level": {"[Level::Mid, Level::High, Level::Low][b as usize % 3]", "Level::Low"}, "Rest": {"Rest(b)", "Rest(a as u64)"},
		"Shape":    {"Shape::Line(b as u8)", "Shape::Dot", "(Shape::Box { wide: a > 0, at: Point { x: 1, y: b } })"},
		"Duration": {"Duration::from_millis(b)", "Duration::from_secs(b)", "Duration::new(1, a as u32)"},
	}[want])
}

// shown turns a value of some type into what the probe can hold.
var shown = []struct{ t, code string }{
	{"i64", "Ok(%s)"}, {"u64", "Ok(%s as i64)"}, {"u8", "Ok(%s as i64)"}, {"i8", "Ok(%s as i64)"}, {"u32", "Ok(%s as i64)"},
	{"usize", "Ok(%s as i64)"}, {"u128", "Ok((%s %% 1000003) as i64)"}, {"bool", "Ok(%s as i64)"}, {"bool", "Ok(%s as i64)"},
	{"f32", "Ok((%s as f64 * 1e9) as i64)"}, {"f64", "Ok((%s * 1e9) as i64)"}, {"Rest", "Ok(%s.0 as i64)"},
	{"Duration", "Ok(%s.as_nanos() as i64)"}, {"String", "self.text = %s; Ok(0)"}, {"Option<u64>", "self.opt = %s; Ok(0)"},
	{"Option<u64>", "self.opt = %s; Ok(0)"}, {"Option<usize>", "Ok(%s.map_or(-1, |n| n as i64))"}, {"Option<Rest>", "self.opt = %s.map(|r| r.0); Ok(0)"},
	{"Vec<u64>", "self.list = %s; Ok(0)"}, {"Vec<u64>", "self.list = %s; Ok(0)"}, {"Iter<u64>", "self.list = %s.collect(); Ok(0)"},
	{"Vec<Rest>", "self.list = %s.iter().map(|r| r.0).collect(); Ok(0)"}, {"HashSet<u64>", "self.set = %s; Ok(0)"},
	{"HashMap<u64,u64>", "self.map = %s; Ok(0)"}, {"()", "%s; Ok(0)"},
}

// bodies generates well-typed bodies for the probe's action.
func bodies(forms []form) *rapid.Generator[string] {
	fitting := map[string][2][]form{}
	return rapid.Custom(func(t *rapid.T) string {
		w := writer{t, forms, fitting}
		result := pick(w, shown)
		return fmt.Sprintf(result.code, w.expression(result.t, variables{}, pick(w, []int{1, 2, 2, 3}), true))
	})
}
