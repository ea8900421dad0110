package oracle

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/rustc"
)

// wiring teaches the runtime to read and make one of the candidate's own types. It stands
// in the type's own module, where it can see private fields.
type wiring struct {
	declared
	impls string // on one line
}

var word = regexp.MustCompile(`[\pL_][\pL\pN_]*`)

// wire gives the wiring of every type that the places, the methods or the start may lead to, going by names.
// Each impl holds only where the fields' types fit, so one too many does no harm.
func (s outline) wire(places [][]string) (all []wiring) {
	seen := map[string]bool{}
	var visit func(*rust.Node)
	follow := func(name string) {
		if seen[name] {
			return
		}
		seen[name] = true
		for _, d := range s.types[name] {
			if aliased(d.item) != nil {
				visit(aliased(d.item))
			} else if impls := s.implsOf(d); impls != "" {
				all = append(all, wiring{d, impls})
				visit(d.item.Field(rust.RoleBody))
			}
		}
	}
	visit = func(written *rust.Node) {
		for n := range written.All() {
			if n.Kind() == rust.TypeIdentifier || n.Kind() == rust.Identifier {
				follow(rust.Unraw(n.Text()))
			}
		}
	}
	seen[rustc.Name(s.machine())] = s.machine().Kind() == rust.StructItem
	for _, name := range word.FindAllString(s.site.Type+" "+s.site.New, -1) {
		follow(name)
	}
	for _, place := range slices.Concat(places...) {
		visit(s.typeOfPlace(place))
	}
	for _, action := range s.speck.Steps() {
		method := s.function(s.methodName(action))
		visit(method.Field(rust.RoleParameters))
		visit(method.Field(rust.RoleReturnType))
	}
	return all
}

// implsOf lets a type stand for each enum or record of the spec whose members it has. A struct with one field
// stands for whatever that field does, which includes a record of one field, unless it has that record's name for it.
func (s outline) implsOf(d declared) string {
	var impls string
	fields := fieldsOf(d.item)
	wraps := d.item.Kind() == rust.StructItem && len(fields) == 1
	for _, t := range s.speck.Types {
		members := membersFor(d.item, t)
		switch {
		case members == nil, wraps && fields[0].name == "0" && !strings.EqualFold(rustc.Name(d.item), t.Name):
		case t.Kind == ir.KindEnum:
			impls += enumImpls(d, marker(s.speck, t), members)
		default:
			markers := lists.Map(t.Fields, func(field ir.Var) string { return marker(s.speck, field.Type) })
			impls += structImpls(d, "", marker(s.speck, t), members, markers)
		}
	}
	if impls == "" && wraps {
		impls = structImpls(d, "__S", "__S", fields, []string{"__S"})
	}
	return strings.ReplaceAll(impls, "\n", " ")
}

const (
	putHeader = "fn put(&self, __io: &mut ::oracle::Io)"
	getHeader = "fn get(__io: &mut ::oracle::Io) -> ::oracle::Option<Self>"
)

func enumImpls(d declared, marker string, variants []member) string {
	var get, put string
	for i, variant := range variants {
		get += fmt.Sprintf("%d => ::oracle::Some(Self::%s),", i, variant.name)
		put += fmt.Sprintf("Self::%s => %d,", variant.name, i)
	}
	return implHeader(d, "", "Put<"+marker+">", "") + "{" + putHeader + "{ __io.write_integer(match *self {" + put + "}) } }" +
		implHeader(d, "", "Get<"+marker+">", "") + "{" + getHeader + "{ match __io.read_integer() {" + get + "_ => ::oracle::None } } }"
}

func structImpls(d declared, parameter, marker string, fields []member, markers []string) string {
	var canPut, canGet, put, get, bounds string
	for i, field := range fields {
		// Without the lifetime, a bound that names no parameter and does not hold would be an error.
		written := field.written.String()
		canPut += fmt.Sprintf("for<'__any> (%s): ::oracle::Put<%s>,", written, markers[i])
		canGet += fmt.Sprintf("for<'__any> (%s): ::oracle::Get<%s>,", written, markers[i])
		put += fmt.Sprintf("<%s as ::oracle::Put<%s>>::put(&self.%s, __io);", written, markers[i], field.name)
		get += fmt.Sprintf("%s: <%s as ::oracle::Get<%s>>::get(__io)?,", field.name, written, markers[i])
		bounds += fmt.Sprintf("<%s as ::oracle::Get<%s>>::bounds(__io);", written, markers[i])
	}
	return implHeader(d, parameter, "Put<"+marker+">", canPut) + "{" + putHeader + "{" + put + "} }" +
		implHeader(d, parameter, "Get<"+marker+">", canGet+"for<'__any> Self: ::oracle::Sized,") +
		"{" + getHeader + "{ ::oracle::Some(Self {" + get + "}) } fn bounds(__io: &mut ::oracle::Io) {" + bounds + "} }"
}

// implHeader repeats a type's cfg, generic parameters and bounds, and adds a parameter and bounds of ours.
func implHeader(d declared, parameter, trait, bounds string) string {
	var header string
	for _, attribute := range d.attributes {
		if attribute.Child(0).Child(0).Text() == "cfg" {
			header += attribute.String()
		}
	}
	var parameters, arguments string
	for p := range rustc.Items(d.item.Field(rust.RoleTypeParameters)) {
		name := p.Name()
		if arguments += name + ","; p.Kind() == rust.ConstParameter {
			parameters += "const " + name + ": " + p.Field(rust.RoleType).String() + ","
		} else {
			parameters += name + p.Field(rust.RoleBounds).String() + ","
		}
	}
	for _, predicate := range d.item.Find(rust.WhereClause).Children() {
		bounds += predicate.String() + ","
	}
	return fmt.Sprintf("%s impl<%s%s> ::oracle::%s for %s<%s> where %s ", header, parameters, parameter, trait, d.item.Name(), arguments, bounds)
}
