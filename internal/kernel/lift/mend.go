package lift

import (
	"fmt"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

// What a user can do about a part that does not bind. No verdict depends on these texts.

// suggested spells a Rust type that stands for one of the spec.
func suggested(t *ir.Type) string {
	parts := ""
	for _, part := range []*ir.Type{t.Key, t.Elem} {
		if part != nil {
			parts += ", " + suggested(part)
		}
	}
	name := map[ir.Kind]string{
		ir.KindUnit: "()", ir.KindBool: "bool", ir.KindNat: "u64", ir.KindInt: "i64", ir.KindByte: "u8", ir.KindReal: "f64",
		ir.KindString: "String", ir.KindOpaque: "u64", ir.KindEnum: t.Name, ir.KindRecord: t.Name, ir.KindOption: "Option",
		ir.KindSet: "std::collections::BTreeSet", ir.KindMap: "std::collections::BTreeMap", ir.KindList: "Vec",
	}[t.Kind]
	if parts == "" {
		return name
	}
	return name + "<" + parts[len(", "):] + ">"
}

// guessedInstance gives a generic type some arguments.
func guessedInstance(def *typeDef) *typ {
	var args []*typ
	for _, param := range def.node.Field(rust.RoleTypeParameters).Children() {
		if param.Kind() == rust.ConstParameter {
			args = append(args, constType(1))
		} else if param.Kind() == rust.TypeParameter {
			args = append(args, u64Type)
		}
	}
	return def.of(args...)
}

// machineType spells the machine's type as an impl would, with the arguments that the start gave it.
func (sh *shape) machineType() string {
	if sh.self != nil && len(sh.self.args) > 0 {
		return sh.self.String()
	}
	return sh.site.Type
}

func (s *session) startMend(sh *shape, def *typeDef) string {
	prefix := sh.site.Type + "::"
	if sh.isGuess {
		prefix += "<" + strings.Join(def.generics, ", ") + ">::"
	}
	var flags []string
	for _, f := range s.crate.functions {
		makes := f.impl != nil && f.receiver == noReceiver && lastName(f.impl.node.Field(rust.RoleType)) == def.name
		if result := f.node.Field(rust.RoleReturnType); makes && (strings.Contains(result.String(), "Self") || strings.Contains(result.String(), def.name)) {
			call := prefix + f.name + "(" + strings.Join(parameterNames(f), ", ") + ")"
			if name := lastName(result); name == "Result" || name == "Option" {
				call += ".unwrap()"
			}
			flags = append(flags, "--new '"+call+"'")
		}
	}
	if flags == nil {
		return "say how it starts with --new 'EXPRESSION'"
	}
	return "say how it starts, with your own arguments: " + strings.Join(flags, " or ")
}

func parameterNames(f *function) (names []string) {
	for _, param := range f.node.Field(rust.RoleParameters).Children() {
		if param.Kind() == rust.Parameter {
			names = append(names, param.Field(rust.RolePattern).String())
		}
	}
	return names
}

func madeMend(made *typ) string {
	switch {
	case made.def == std().result || made.def == std().option:
		return "end the expression of --new with .unwrap()"
	case made.isOwn():
		return "--type " + made.def.name
	}
	return "give --new an expression that makes the machine"
}

func signatureOf(action *ir.Action) string {
	params := "&mut self"
	for _, param := range action.Params {
		params += ", " + ir.SnakeCase(param.Name) + ": " + suggested(param.Type)
	}
	return fmt.Sprintf("fn %s(%s) -> Result<%s, ()>", ir.SnakeCase(action.Name), params, suggested(action.Result))
}

func methodMend(sh *shape, action *ir.Action) string {
	return fmt.Sprintf("if it has another name, call it from a file given to --adapter:\nimpl %s {\n    %s { todo!() }\n}", sh.machineType(), signatureOf(action))
}

func wrapperMend(speck *ir.Speck, sh *shape, action *ir.Action, f *function) string {
	wrapper, flags := speck.MachineName(), "--adapter"
	if wrapper == sh.site.Type {
		wrapper, flags = "Wrapper", "--type Wrapper --adapter"
	}
	return fmt.Sprintf("wrap the machine in a file given to %[1]s, with new(), every action and a view of each variable:\n"+
		"struct %[2]s(%[3]s);\nimpl %[2]s {\n    %[4]s { self.0.%[5]s(%[6]s) }\n}",
		flags, wrapper, sh.machineType(), signatureOf(action), f.name, strings.Join(parameterNames(f), ", "))
}

func viewLines(sh *shape, variable ir.Var) string {
	return fmt.Sprintf("impl %s {\n    fn view_%s(&self) -> %s { todo!() }\n}", sh.machineType(), ir.SnakeCase(variable.Name), suggested(variable.Type))
}

func variableMend(sh *shape, variable ir.Var) string {
	return fmt.Sprintf("add a field `%s: %s`, or leave it uncompared with --hide %s, or compute it in a file given to --adapter:\n%s",
		ir.SnakeCase(variable.Name), suggested(variable.Type), variable.Name, viewLines(sh, variable))
}
