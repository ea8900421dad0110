package oracle

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

// Glue is appended to a candidate's own module, where it can see private fields. It
// spells every path in full, since the candidate may have shadowed anything.

//go:embed runtime/clock.rs
var clockModule string

// standInClock gives the module that hides std::time, reading the static that declaration names CLOCK.
func standInClock(declaration string) string {
	return strings.Replace(clockModule, "// CLOCK is declared here.", declaration, 1)
}

// marker spells the runtime's name for a type of the spec.
func marker(speck *ir.Speck, t *ir.Type) string {
	switch t.Kind {
	case ir.KindOpaque:
		return "::oracle::Opaque"
	case ir.KindEnum, ir.KindRecord:
		return fmt.Sprintf("::oracle::Named<%d>", slices.IndexFunc(speck.Types, t.Equal))
	case ir.KindString:
		return "::std::string::String"
	case ir.KindOption:
		return "::std::option::Option<" + marker(speck, t.Elem) + ">"
	case ir.KindSet:
		return "::oracle::Set<" + marker(speck, t.Elem) + ">"
	case ir.KindList:
		return "::oracle::List<" + marker(speck, t.Elem) + ">"
	case ir.KindMap:
		return "::oracle::Map<" + marker(speck, t.Key) + ", " + marker(speck, t.Elem) + ">"
	default:
		return emit.Primitive(t)
	}
}

func (s survey) wire(t *ir.Type) string { return "::oracle::Wire::<" + marker(s.speck, t) + ">" }

func (s survey) get(t *ir.Type) string { return s.wire(t) + "::get(__io)" }

func (s survey) put(t *ir.Type, place string) string {
	return s.wire(t) + "::put(&" + place + ", __io);"
}

// driver is the function that makes one machine and serves one run on it.
func (s survey) driver(fields []string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "pub fn __drive(__io: &mut ::oracle::Io) {\nlet mut __m = %s::new();\nloop { match __io.next() {\n%d => {",
		s.speck.MachineName(), observeState)
	for i, variable := range s.speck.State {
		text.WriteString(s.put(variable.Type, "__m."+emit.Escape(fields[i])))
	}
	text.WriteString("}\n")
	for i, action := range s.speck.Actions {
		switch action.Role {
		case ir.RoleMethod:
			args := []string{"&mut __m"}
			for _, param := range action.Params {
				args = append(args, s.get(param.Type))
			}
			fmt.Fprintf(&text, "%d => ::oracle::Io::returned::<%s, _, _>(%s::%s(%s), __io),\n", firstAction+i,
				marker(s.speck, action.Result), s.speck.MachineName(), emit.Identifier(action.Name), strings.Join(args, ", "))
		case ir.RoleEnvironment:
			move := stageMoveOf(s.speck, action)
			fmt.Fprintf(&text, "%d => ::oracle::Io::shift::<%s, _>(&mut __m.%s, __io),\n", firstAction+i,
				marker(s.speck, s.speck.State[move.variable].Type), emit.Escape(fields[move.variable]))
		}
	}
	return text.String() + "_ => return,\n} }\n}\n"
}

// stageMove is what a step of the environment does: it moves one variable from a value to another.
type stageMove struct {
	variable int
	from, to ir.Value
}

func stageMoveOf(speck *ir.Speck, action *ir.Action) (move stageMove) {
	for _, stmt := range action.Body {
		switch s := stmt.(type) {
		case *ir.Require:
			move.from = s.Cond.Args[1].Root().Value
		case *ir.Assign:
			move.variable, move.to = ir.IndexOf(speck.State, s.Target.Name), s.Value.Root().Value
		}
	}
	return move
}

// wiring teaches the runtime to read and write the candidate's own types.
func (s survey) wiring(pairings []pairing) string {
	var text strings.Builder
	written := map[string]bool{}
	for _, p := range pairings {
		header := fmt.Sprintf("impl ::oracle::Wire<%s> for %s", marker(s.speck, p.t), p.item.Field(rust.RoleName).Text())
		if !written[header] {
			written[header] = true
			get, put := s.conversions(p.t)
			fmt.Fprintf(&text, "%s {\nfn get(__io: &mut ::oracle::Io) -> Self { %s }\nfn put(&self, __io: &mut ::oracle::Io) { %s }\n}\n",
				header, get, put)
		}
	}
	return text.String()
}

func (s survey) conversions(t *ir.Type) (get, put string) {
	for i, name := range memberNames(t) {
		if t.Kind == ir.KindEnum {
			get += fmt.Sprintf("%d => Self::%s,", i, name)
			put += fmt.Sprintf("Self::%s => %d,", name, i)
		} else {
			get += name + ": " + s.get(t.Fields[i].Type) + ","
			put += s.put(t.Fields[i].Type, "self."+name)
		}
	}
	switch t.Kind {
	case ir.KindEnum:
		return "match __io.read() { " + get + " _ => loop {} }", "__io.write(match self { " + put + " })"
	case ir.KindOpaque:
		return "Self(__io.read())", "__io.write(self.0)"
	default:
		return "Self { " + get + " }", put
	}
}
