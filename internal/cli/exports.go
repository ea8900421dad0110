package cli

import (
	"bytes"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/reports"
)

// exportFlags belong to verify and check.
type exportFlags struct {
	ITF  string `group:"Output:" name:"itf" placeholder:"DIR" help:"Write each trace into DIR in the Informal Trace Format."`
	Emit string `group:"Output:" placeholder:"DIR" help:"Write the obligations behind each proof into DIR as SMT-LIB files."`
}

// export writes what the flags ask for, of the candidates and of the specks of a spec file.
func (f exportFlags) export(env *environment, spec string, judged []harness.Judged, checked []harness.CheckedSpeck) error {
	if f.ITF != "" {
		if err := exportTraces(env, f.ITF, spec, judged, checked); err != nil {
			return err
		}
	}
	if f.Emit == "" {
		return nil
	}
	folder, err := openOutputFolder(f.Emit, ".smt2", "-")
	if err != nil {
		return err
	}
	write := func(input, part, label string, obligations []harness.Obligation) error {
		paths, err := folder.replace(input, part, lists.Map(obligations, func(o harness.Obligation) output {
			return output{label + "-" + o.Name, []byte(o.Script + "; " + blankStamp + "\n")}
		}))
		if len(paths) > 0 {
			env.note("wrote the obligations of %s to %s: %d in all", label, f.Emit, len(paths))
		}
		return err
	}
	for _, j := range judged {
		if err := write(j.Name, "", stem(j.Name), j.Obligations); err != nil {
			return err
		}
	}
	for _, s := range checked {
		if err := write(spec, s.Name, s.Name, s.Obligations); err != nil {
			return err
		}
	}
	return nil
}

// describedTrace is a trace with the label of its file.
type describedTrace struct {
	label, description string
	reports.Trace
}

func exportTraces(env *environment, dir, spec string, judged []harness.Judged, checked []harness.CheckedSpeck) error {
	folder, err := openOutputFolder(dir, ".itf.json", "-")
	if err != nil {
		return err
	}
	write := func(input, part string, traces ...describedTrace) error {
		var outputs []output
		for _, t := range lists.Filter(traces, func(t describedTrace) bool { return t.Run != nil }) {
			var text bytes.Buffer
			if err := t.WriteITF(&text, t.description, blankStamp); err != nil {
				return err
			}
			outputs = append(outputs, output{t.label, text.Bytes()})
		}
		return announce(env)(folder.replace(input, part, outputs))
	}
	for _, j := range judged {
		c := reports.CandidateOf(j)
		if err := write(j.Name, "", describedTrace{stem(j.Name), j.Name + ": " + c.Headline(), c.Trace()}); err != nil {
			return err
		}
	}
	for _, s := range checked {
		var traces []describedTrace
		for _, p := range s.Properties {
			traces = append(traces, describedTrace{s.Name + "-" + p.Name, p.Name + ": " + string(p.Verdict), reports.Trace{Speck: s.Speck, Run: p.Trace}})
		}
		for _, w := range s.Warnings {
			traces = append(traces, describedTrace{s.Name + "-warning", w.Message, reports.Trace{Speck: s.Speck, Run: w.Trace}})
		}
		if err := write(spec, s.Name, traces...); err != nil {
			return err
		}
	}
	return nil
}

func announce(env *environment) func([]string, error) error {
	return func(paths []string, err error) error {
		for _, path := range paths {
			env.note("wrote %s", path)
		}
		return err
	}
}

// exportTests writes each counterexample as a Rust test. The test of a candidate that has been mended stays: it guards the fix.
func exportTests(env *environment, dir string, judged []harness.Judged, binding verify.Binding) error {
	folder, err := openOutputFolder(dir, "_counterexample.rs", "_")
	if err != nil {
		return err
	}
	for _, j := range lists.Filter(judged, func(j harness.Judged) bool { return j.Verdict == verify.Counterexample }) {
		test, err := j.WriteTest(dir, binding)
		if err != nil {
			return err
		}
		if err := announce(env)(folder.replace(j.Name, "", []output{{stem(j.Name), []byte(test + "// " + blankStamp + "\n")}})); err != nil {
			return err
		}
	}
	return nil
}
