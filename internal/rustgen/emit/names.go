package emit

import (
	"strconv"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// Identifier is the Rust name of an action, a variable or a field: its snake_case, escaped.
func Identifier(name string) string { return Escape(ir.SnakeCase(name)) }

// Escape makes a name legal in Rust: type becomes r#type, and self, which cannot be raw, self_.
func Escape(name string) string {
	switch {
	case name == "" || name == "_":
		return "unnamed"
	case name == "self" || name == "Self" || name == "super" || name == "crate":
		return name + "_"
	case rust.IsKeyword(name):
		return "r#" + name
	case '0' <= name[0] && name[0] <= '9':
		return "_" + name
	default:
		return name
	}
}

// FieldNames gives the reference's field for each state variable, or each field of a record.
func FieldNames(vars []ir.Var) []string {
	names := newNamer()
	return lists.Map(vars, func(variable ir.Var) string { return names.fresh(Identifier(variable.Name)) })
}

// namer hands out the names of one Rust scope, each once.
type namer struct {
	taken    map[string]bool
	bySource map[string]string
}

func newNamer(reserved ...string) *namer {
	n := &namer{taken: map[string]bool{}, bySource: map[string]string{}}
	for _, name := range reserved {
		n.taken[name] = true
	}
	return n
}

// fresh gives the wanted name, with a number if that is taken.
func (n *namer) fresh(wanted string) string {
	name := wanted
	for number := 2; n.taken[name]; number++ {
		name = rust.Unraw(wanted) + strconv.Itoa(number)
	}
	n.taken[name] = true
	return name
}

// of gives the same Rust name whenever it is asked about the same name of the spec.
func (n *namer) of(source, wanted string) string {
	if _, named := n.bySource[source]; !named {
		n.bySource[source] = n.fresh(wanted)
	}
	return n.bySource[source]
}

// reservedNames are what the reference itself needs from the prelude and std, and the
// prelude's functions, which a local's readers would fall back on if an edit removed it.
const reservedNames = `Result Option Ok Err Some None Vec String HashMap HashSet BTreeMap BTreeSet
	SystemTime UNIX_EPOCH Clone Copy Debug PartialEq Eq Hash PartialOrd Ord T
	drop size_of size_of_val align_of align_of_val
	std bool str u8 u64 i64 i128 usize f64 ` + clockFunction + " " + divideFunction + " " + distinctFunction
