package verify

import (
	"cmp"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

// culprit is a constructor that is wrong, or a method that is wrong as the first call of a run. It makes a file wrong
// whatever the other methods do, and most neighbours of a wrong file keep one, so a search need not lift them.
// Culprits are found by hashes, which is safe because they can only say that a file is not proved.
type culprit struct {
	fields []*rust.Node // the declarations of the machine's fields on which its fault depends
}

// hasCulprit reports whether a file holds a function that has been found wrong among the same declarations.
func (v *Verifier) hasCulprit(file *rust.File) bool {
	for key, function := range v.machineFunctions(file) {
		if v.isKnownCulprit(key, file) && v.standsAlone(file, function) {
			return true
		}
	}
	return false
}

func (v *Verifier) isKnownCulprit(key uint64, file *rust.File) bool {
	known, found := v.culprits[key]
	if !found {
		return false
	}
	fields := v.machineFields(file).Children()
	return !slices.ContainsFunc(known.fields, func(field *rust.Node) bool { return !slices.ContainsFunc(fields, field.Equal) })
}

// noteCulprits looks for all the culprits of a wrong file, since the prover stops at the first.
func (v *Verifier) noteCulprits(j judgement) {
	c := j.candidate
	if j.Verdict != Counterexample || j.Depth > 1 || c.build != v.builds[0] || len(c.Fields) != len(v.State) {
		return // through a field of the candidate's own, one method could mend another
	}
	for key, function := range v.machineFunctions(c.file) {
		if v.isKnownCulprit(key, c.file) || !v.isCulprit(j, function.Name()) || !v.standsAlone(c.file, function) {
			continue
		}
		if fields, known := v.fieldsBehind(j, function); known {
			remember(v.culprits, key, culprit{fields})
		}
	}
}

// fieldsBehind gives the fields that a function names. If one is not named like its state variable,
// what it stands for depends on all the others.
func (v *Verifier) fieldsBehind(j judgement, function *rust.Node) (fields []*rust.Node, known bool) {
	all := v.machineFields(j.candidate.file).Children()
	if len(all) != len(v.State) || usesWholeSelf(function.Last(), j.Fields) {
		return nil, false
	}
	named := map[string]bool{}
	for n := range function.Last().All() {
		if n.Kind() == rust.FieldIdentifier || n.Kind() == rust.Identifier {
			named[rust.Unraw(n.Text())] = true
		}
	}
	for _, field := range all {
		name := rust.Unraw(field.Name())
		if !named[name] {
			continue
		}
		if i := slices.Index(j.Fields, name); i < 0 || name != ir.SnakeCase(v.Speck.State[i].Name) {
			return all, j.candidate.only != nil
		}
		fields = append(fields, field)
	}
	return fields, true
}

func usesWholeSelf(n *rust.Node, fields []string) bool {
	if n.Kind() == rust.FieldExpression && n.Child(0).Kind() == rust.Self && slices.Contains(fields, n.Last().Text()) {
		return false
	}
	return n.Kind() == rust.Self || slices.ContainsFunc(n.Children(), func(child *rust.Node) bool { return usesWholeSelf(child, fields) })
}

func (v *Verifier) isCulprit(j judgement, name string) bool {
	if name == "new" {
		return j.Depth == 0
	}
	if v.firstCalls == nil {
		v.sampleFirstCalls()
	}
	first, isAction := v.firstCalls[name]
	if !isAction || j.candidate.Methods[first.step].Fault != nil {
		return false
	}
	b := j.matching.breachOf(first.step, j.candidate.Methods[first.step])
	if !b.triedFirst {
		b.triedFirst = true
		b.failsFirst = b.inSpec && slices.ContainsFunc(first.trials, func(t trial) bool { return v.breaks(b, first.step, t) })
	}
	return b.failsFirst
}

// firstCalls are some calls of one step in the initial state.
type firstCalls struct {
	step   int
	trials []trial
}

func (v *Verifier) sampleFirstCalls() {
	const callsPerParameter = 8
	v.firstCalls = map[string]firstCalls{}
	start, rng := v.evaluator.Init(), rand.New(rand.NewPCG(1, 2))
	for i, step := range v.Steps {
		if start.Status != ir.Succeeded || step.Action.Role != ir.RoleMethod {
			continue
		}
		trials := make([]trial, 1+callsPerParameter*len(step.Params))
		for n := range trials {
			trials[n] = trial{start.State, v.sampler.Call(rng, step.Action, start.State, 0)}
		}
		v.firstCalls[ir.SnakeCase(step.Action.Name)] = firstCalls{i, trials}
	}
}

// machineFunctions yields the functions of the machine's own impl blocks, each with a hash of it, of the number of fields
// and of the file's other items. It yields none where a binding or a view lets one function decide how another is judged.
func (v *Verifier) machineFunctions(file *rust.File) iter.Seq2[uint64, *rust.Node] {
	return func(yield func(uint64, *rust.Node) bool) {
		if binding := v.options.Binding; binding.Type != "" || binding.New != "" || binding.Adapter != "" || len(binding.Hide) > 0 {
			return
		}
		var rest uint64
		for part, isFunction := range v.partsOf(file) {
			if fields := v.fieldsIn(part); fields != nil {
				rest = rust.Mix(rest, uint64(len(fields.Children())))
			} else if !isFunction {
				rest = rust.Mix(rest, part.Hash())
			} else if strings.HasPrefix(part.Name(), "view") {
				return
			}
		}
		for part, isFunction := range v.partsOf(file) {
			if isFunction && !yield(rust.Mix(rest, part.Hash()), part) {
				return
			}
		}
	}
}

// fieldsIn gives the list of fields if an item is the machine's struct, and has no generics.
func (v *Verifier) fieldsIn(item *rust.Node) *rust.Node {
	if item.Kind() != rust.StructItem || item.Name() != v.machineName || item.Field(rust.RoleTypeParameters) != nil {
		return nil
	}
	return item.Find(rust.FieldDeclarationList)
}

func (v *Verifier) machineFields(file *rust.File) (fields *rust.Node) {
	for _, item := range file.Root().Children() {
		fields = cmp.Or(fields, v.fieldsIn(item))
	}
	return fields
}

// partsOf yields the pieces of a file, and says of each whether it is a function of the machine without attributes.
func (v *Verifier) partsOf(file *rust.File) iter.Seq2[*rust.Node, bool] {
	return func(yield func(*rust.Node, bool) bool) {
		for _, item := range file.Root().Children() {
			var members []*rust.Node
			if item.Kind() == rust.ImplItem && len(item.Children()) == 2 && item.Child(0).Text() == v.machineName {
				item, members = item.Child(0), item.Child(1).Children()
			}
			if !yield(item, false) {
				return
			}
			for i, member := range members {
				if !yield(member, member.Kind() == rust.FunctionItem && (i == 0 || members[i-1].Kind() != rust.AttributeItem)) {
					return
				}
			}
		}
	}
}

// standsAlone reports whether a function of the machine can run no other: neither it nor the rest of the file names one.
func (v *Verifier) standsAlone(file *rust.File, function *rust.Node) bool {
	others, code := make([]string, 0, 16), append(make([]*rust.Node, 0, 16), function.Last())
	for part, isFunction := range v.partsOf(file) {
		if isFunction && part != function {
			others = append(others, rust.Unraw(part.Name()))
		} else if !isFunction && v.fieldsIn(part) == nil {
			code = append(code, part)
		}
	}
	isOther := func(n *rust.Node) bool { return n.Text() != "" && slices.Contains(others, rust.Unraw(n.Text())) }
	return !slices.ContainsFunc(code, func(part *rust.Node) bool { return part.Any(isOther) })
}
