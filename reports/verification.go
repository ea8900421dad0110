package reports

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/crosscheck"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// Verification is what became of some Rust files, and of the specks that they were held against.
type Verification struct {
	Formula    harness.Formula
	Profile    rust.Profile
	Candidates []Candidate // in argument order
	Specks     Check
}

// Candidate is the judgement of one file.
type Candidate struct {
	Path  string
	Speck *ir.Speck // nil where the file never came before one
	harness.Assessment
	Fault      bool               // it could not be judged, for the assessment's reason
	Oracle     string             // what the compiled oracle saw, if it was asked
	CrossCheck *crosscheck.Report // what a second solver made of its proof, if one was asked
}

// CandidateOf is the report on an input of a batch.
func CandidateOf(j harness.Judged) Candidate {
	return Candidate{Path: j.Name, Speck: j.Speck, Assessment: j.Assessment, Fault: j.Fault, Oracle: j.Oracle, CrossCheck: j.CrossCheck}
}

// Trace is the candidate's counterexample.
func (c Candidate) Trace() Trace { return Trace{Speck: c.Speck, Run: c.Result.Trace, Hidden: c.Hidden} }

// MarshalJSON gives the keys of a result of verify.
func (c Candidate) MarshalJSON() ([]byte, error) { return c.members().MarshalJSON() }

func (c Candidate) members() object {
	result := object{
		{"candidate", c.Path}, {"verdict", c.Verdict}, {"depth", c.Depth}, {"cause", c.Cause}, {"reason", c.Reason},
		{"compiled", c.Compiled}, {"complexity", c.Complexity}, {"invariant_distance", c.InvariantDistance},
		{"byte_entropy", c.ByteEntropy}, {"action", c.Action},
	}
	if c.Speck != nil {
		result = append(result, member{"speck", c.Speck.Name})
	}
	if len(c.Fields) > 0 {
		fields := make(object, len(c.Fields))
		for i, field := range c.Fields {
			fields[i] = member{c.Speck.State[i].Name, field}
		}
		result = append(result, member{"fields", fields})
	}
	result = result.with(c.Profile != "", "profile", c.Profile).
		with(c.UpperBound, "upper_bound", true).
		with(c.Location != nil, "location", c.Location).
		with(len(c.Hidden) > 0, "hidden", c.Hidden).
		with(len(c.UncheckedMethods) > 0, "unchecked_methods", c.UncheckedMethods).
		with(len(c.Problems) > 0, "problems", c.Problems).
		with(c.Advice != "", "advice", c.Advice).
		with(c.NotCompiled != "", "not_compiled", c.NotCompiled).
		with(c.TestedCalls > 0, "tested_calls", c.TestedCalls).
		with(c.Fault, "error", c.Reason).
		with(c.Oracle != "", "oracle", c.Oracle).
		with(c.CrossCheck != nil, "cross_check", c.CrossCheck)
	return append(result, c.Trace().members()...)
}

// MarshalJSON gives the keys of verify. "spec_findings" lists the properties that are not proved.
func (v Verification) MarshalJSON() ([]byte, error) {
	findings, warnings, crossChecks := []object{}, []object{}, []object{}
	for _, speck := range v.Specks {
		owner := object{{"speck", speck.Name}}
		for _, property := range speck.unproved() {
			findings = append(findings, slices.Concat(owner, speck.propertyObject(property)))
		}
		if r := speck.CrossCheck; r != nil {
			crossChecks = append(crossChecks, slices.Concat(owner, object{{"outcome", r.Outcome}, {"obligations", r.Results}}))
		}
		for _, warning := range speck.Warnings {
			warnings = append(warnings, slices.Concat(owner, speck.warningObject(warning)))
		}
	}
	return object{{"functional", v.Formula}, {"results", v.Candidates}, {"spec_findings", findings}, {"spec_warnings", warnings}}.
		with(len(crossChecks) > 0, "spec_cross_checks", crossChecks).MarshalJSON()
}

// Document gives a row for each file, then the story of each that is not proved.
func (v Verification) Document() *Document {
	var d Document
	d.scores(v.Formula, v.Candidates)
	for _, c := range v.Candidates {
		d.candidate(c)
	}
	for _, speck := range v.Specks {
		for _, property := range speck.unproved() {
			d.property("The spec's own "+propertyName(speck, property), speck, property)
		}
		d.crossCheck("Cross-check of "+speck.Name+"'s own properties", speck.CrossCheck)
	}
	d.Paragraph("%s", v.conclusion())
	return &d
}

// scores adds a row for each candidate, with its verdict, its three terms and their sum.
func (d *Document) scores(formula harness.Formula, candidates []Candidate) {
	folder := longCommonFolder(lists.Map(candidates, func(c Candidate) string { return c.Path }))
	if folder != "" {
		d.Paragraph("In %s", folder)
	}
	d.Table([]string{"file", "verdict", string(formula.Complexity), "distance", "entropy", "S"}, lists.Map(candidates, func(c Candidate) []string {
		name := strings.TrimPrefix(c.Path, folder)
		if c.Fault {
			return []string{name, "ERROR", absent, absent, absent, absent}
		}
		return []string{name, string(c.Verdict), strconv.Itoa(c.Complexity), strconv.Itoa(c.InvariantDistance), decimal(c.ByteEntropy), decimal(c.Action)}
	}))
}

// longCommonFolder gives the folder that all paths share, if some path is too long for one line of the table.
func longCommonFolder(paths []string) string {
	const room = 27 // beside the other columns, for a counterexample
	paths = slices.DeleteFunc(paths, func(path string) bool { return path == winnerName })
	if !slices.ContainsFunc(paths, func(path string) bool { return textWidth(path) > room }) {
		return ""
	}
	folder, _ := filepath.Split(paths[0])
	for _, path := range paths {
		for !strings.HasPrefix(path, folder) {
			folder, _ = filepath.Split(folder[:len(folder)-1])
		}
	}
	return folder
}

// Headline says what became of the file in a few words.
func (c Candidate) Headline() string {
	switch {
	case c.Fault:
		return "ERROR"
	case c.Verdict == verify.Counterexample && c.Profile == rust.Release:
		return fmt.Sprintf("%s %s (%s, in a release build)", c.Verdict, when(c.Depth), c.Cause)
	case c.Verdict == verify.Counterexample:
		return fmt.Sprintf("%s %s (%s)", c.Verdict, when(c.Depth), c.Cause)
	case c.Cause != "":
		return fmt.Sprintf("%s (%s)", c.Verdict, c.Cause)
	default:
		return string(c.Verdict)
	}
}

func when(depth int) string {
	if depth == 0 {
		return "in the initial state"
	}
	return "after " + counted(depth, "call")
}

func (d *Document) candidate(c Candidate) {
	remarks := c.remarks()
	if c.Verdict == verify.Proved && len(remarks) == 0 && c.CrossCheck == nil {
		return
	}
	d.Heading("%s: %s", c.Path, c.Headline())
	if len(remarks) > 0 {
		d.Paragraph("%s", strings.Join(remarks, "\n"))
	}
	for _, problem := range c.Problems {
		d.Paragraph("%s", place(problem.Location)+problem.Message)
		if problem.Mend != "" {
			d.Code(problem.Mend)
		}
	}
	d.trace(c.Trace())
	d.crossCheck("Cross-check", c.CrossCheck)
}

func place(l *verify.Location) string {
	if l == nil {
		return ""
	}
	return fmt.Sprintf("%s:%d: ", l.File, l.Line)
}

// remarks are the lines that stand under a candidate's headline.
func (c Candidate) remarks() (lines []string) {
	add := func(present bool, line string) {
		if present {
			lines = append(lines, line)
		}
	}
	if c.Verdict == verify.Counterexample {
		add(c.Reason != "", place(c.Location)+c.Reason)
	} else {
		add(c.Reason != "" && len(c.Problems) == 0, c.Reason)
	}
	add(len(c.Hidden) > 0, "Not compared: "+strings.Join(c.Hidden, ", ")+".")
	add(len(c.UncheckedMethods) > 0, "Outside the spec, yet able to change its state: "+strings.Join(c.UncheckedMethods, ", ")+".")
	add(c.Oracle != "", "Compiled oracle: "+c.Oracle)
	add(c.Advice != "", "Next, "+c.Advice+".")
	return lines
}

// crossCheck says what a second solver confirmed, and tells of each obligation that it did not.
func (d *Document) crossCheck(title string, r *crosscheck.Report) {
	if r == nil {
		return
	}
	d.Paragraph("%s: cvc5 confirmed %d of %s.", title, r.Count(crosscheck.Confirmed), counted(len(r.Results), "obligation"))
	for _, opinion := range r.Results {
		if opinion.Outcome != crosscheck.Confirmed {
			d.Paragraph("%s on %s: %s", opinion.Outcome, opinion.Name, opinion.Reason)
		}
		if opinion.Shrunk != "" {
			d.Code(opinion.Shrunk)
		}
	}
}

func (v Verification) conclusion() string {
	proved := lists.Count(v.Candidates, func(c Candidate) bool { return c.Verdict == verify.Proved })
	uncompiled := lists.Filter(v.Candidates, func(c Candidate) bool { return c.NotCompiled != "" })
	var always, eventually struct{ proved, all int }
	for _, speck := range v.Specks {
		for _, p := range speck.Properties {
			tally := &always
			if p.Kind == ir.Eventually {
				tally = &eventually
			}
			if tally.all++; p.Verdict == verify.Proved {
				tally.proved++
			}
		}
	}
	text := fmt.Sprintf("Proved for runs of every length: %s of %s", grouped(proved), counted(len(v.Candidates), "file"))
	if always.all > 0 {
		text += fmt.Sprintf(", %d of %s", always.proved, counted(always.all, "property"))
	}
	if text += "."; proved > 0 && v.Profile != rust.Dev {
		text += "\nIn a release build, the proofs cover runs of up to 2^40 calls."
	}
	if eventually.all > 0 {
		text += fmt.Sprintf("\nReached by some run: %d of %s.", eventually.proved, counted(eventually.all, "property"))
	}
	switch {
	case len(uncompiled) == 0:
	case slices.ContainsFunc(v.Candidates, func(c Candidate) bool { return c.Compiled }):
		text += fmt.Sprintf("\n%s could not be compiled: %s", counted(len(uncompiled), "file"), uncompiled[0].NotCompiled)
	default:
		text += "\nNothing was compiled: " + uncompiled[0].NotCompiled
	}
	return text
}
