package verify

import (
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
)

// A culprit is a constructor that is wrong, or a method that is wrong as the first call of a run. It makes a file wrong
// whatever the other methods do, and most neighbours of a wrong file keep one, so a search need not lift them.
// Culprits are known by hashes: that is safe because they can only say that a file is not proved.

// hasCulprit reports whether a file holds a function that has been found wrong among the same declarations.
func (v *Verifier) hasCulprit(file *rust.File) bool {
	for key, function := range v.machineFunctions(file) {
		if v.culprits[key] && v.standsAlone(file, function) {
			return true
		}
	}
	return false
}

// noteCulprits looks for all the culprits of a wrong file, since the prover stops at the first.
func (v *Verifier) noteCulprits(j judgement) {
	c := j.candidate
	if j.Verdict != Counterexample || j.Depth > 1 || c.build != v.builds[0] || c.only == nil || len(c.Fields) != len(v.State) {
		return // with a choice of fields, or fields of its own, what one method means depends on the others
	}
	for key, function := range v.machineFunctions(c.file) {
		if !v.culprits[key] && v.isCulprit(j, function.Name()) && v.standsAlone(c.file, function) {
			remember(v.culprits, key, true)
		}
	}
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

// machineFunctions yields the functions of the machine's own impl blocks, each with a hash of it and of all the file's
// other items. It yields none where a binding or a view lets one function decide how another is judged.
func (v *Verifier) machineFunctions(file *rust.File) iter.Seq2[uint64, *rust.Node] {
	return func(yield func(uint64, *rust.Node) bool) {
		if binding := v.options.Binding; binding.Type != "" || binding.New != "" || binding.Adapter != "" || len(binding.Hide) > 0 {
			return
		}
		var rest uint64
		for part, isFunction := range v.partsOf(file) {
			if !isFunction {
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
	names, code := make([]string, 0, 16), append(make([]*rust.Node, 0, 16), function.Last())
	for part, isFunction := range v.partsOf(file) {
		if !isFunction {
			code = append(code, part)
		} else if part != function {
			names = append(names, rust.Unraw(part.Name()))
		}
	}
	isNamed := func(n *rust.Node) bool { return n.Text() != "" && slices.Contains(names, rust.Unraw(n.Text())) }
	return !slices.ContainsFunc(code, func(part *rust.Node) bool { return part.Any(isNamed) })
}
