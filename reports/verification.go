package reports

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/crosscheck"
)

// Verification is what became of some Rust files, and of the specks that they were held against.
type Verification struct {
	Formula    harness.Formula
	Candidates []Candidate // in argument order
	Specks     Check
}

// Candidate is the judgement of one file.
type Candidate struct {
	Path  string
	Speck *ir.Speck // nil where the file never came before one
	harness.Assessment
	Fault      bool               // it could not be judged, for the assessment's reason
	Compiled   bool               // rustc has accepted it
	Oracle     string             // what the compiled oracle saw, if it was asked
	CrossCheck *crosscheck.Report // what a second solver made of its proof, if one was asked
}

// Trace is the candidate's counterexample.
func (c Candidate) Trace() Trace { return Trace{c.Speck, c.Result.Trace} }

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
	if c.UpperBound {
		result = append(result, member{"upper_bound", true})
	}
	if c.Fault {
		result = append(result, member{"error", c.Reason})
	}
	if c.Oracle != "" {
		result = append(result, member{"oracle", c.Oracle})
	}
	if c.CrossCheck != nil {
		result = append(result, member{"cross_check", c.CrossCheck})
	}
	return append(result, c.Trace().members()...)
}

// MarshalJSON gives the keys of verify. "spec_findings" lists the properties that are not proved.
func (v Verification) MarshalJSON() ([]byte, error) {
	findings, warnings := []object{}, []object{}
	for _, speck := range v.Specks {
		owner := object{{"speck", speck.Name}}
		for _, property := range speck.unproved() {
			findings = append(findings, slices.Concat(owner, speck.propertyObject(property)))
		}
		for _, warning := range speck.Warnings {
			warnings = append(warnings, slices.Concat(owner, speck.warningObject(warning)))
		}
	}
	return object{{"functional", v.Formula}, {"results", v.Candidates}, {"spec_findings", findings}, {"spec_warnings", warnings}}.MarshalJSON()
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
	}
	d.Paragraph("%s", v.conclusion())
	return &d
}

// scores adds a row for each candidate, with its verdict, its three terms and their sum.
func (d *Document) scores(formula harness.Formula, candidates []Candidate) {
	folder := longCommonFolder(mapped(candidates, func(c Candidate) string { return c.Path }))
	if folder != "" {
		d.Paragraph("In %s", folder)
	}
	d.Table([]string{"file", "verdict", string(formula.Complexity), "distance", "entropy", "S"}, mapped(candidates, func(c Candidate) []string {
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
	if c.Verdict == verify.Proved && c.Oracle == "" && c.CrossCheck == nil {
		return
	}
	d.Heading("%s: %s", c.Path, c.Headline())
	var lines []string
	if c.Reason != "" {
		lines = append(lines, c.Reason)
	}
	if c.Oracle != "" {
		lines = append(lines, "Compiled oracle: "+c.Oracle)
	}
	if r := c.CrossCheck; r != nil {
		lines = append(lines, fmt.Sprintf("Cross-check: cvc5 confirmed %d of %s.", r.Count(crosscheck.Confirmed), counted(len(r.Results), "obligation")))
	}
	d.Paragraph("%s", strings.Join(lines, "\n"))
	d.trace(c.Trace())
	for _, doubt := range c.doubts() {
		d.Paragraph("%s on %s: %s", doubt.Outcome, doubt.Name, doubt.Reason)
		if doubt.Shrunk != "" {
			d.Code(doubt.Shrunk)
		}
	}
}

// doubts lists the obligations that a second solver was given and did not confirm.
func (c Candidate) doubts() []crosscheck.Result {
	if c.CrossCheck == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(c.CrossCheck.Results), func(r crosscheck.Result) bool { return r.Outcome == crosscheck.Confirmed })
}

func (v Verification) conclusion() string {
	proved, properties, unproved := 0, 0, 0
	for _, c := range v.Candidates {
		if c.Verdict == verify.Proved {
			proved++
		}
	}
	for _, speck := range v.Specks {
		properties, unproved = properties+len(speck.Properties), unproved+len(speck.unproved())
	}
	text := fmt.Sprintf("Proved for runs of every length: %s of %s", grouped(proved), counted(len(v.Candidates), "file"))
	if properties > 0 {
		text += fmt.Sprintf(", %d of %s", properties-unproved, countedProperties(properties))
	}
	return text + "."
}

// WriteJUnit writes a test case for each file and for each property of the spec.
// A finding fails; what is undecided is an error, so that it cannot pass a gate.
func (v Verification) WriteJUnit(w io.Writer) error {
	var cases []junitCase
	add := func(class, name string, verdict verify.Verdict, message string, story *Document) error {
		var detail strings.Builder
		err := story.WriteTerminal(&detail)
		c, problem := junitCase{Class: class, Name: Printable(name)}, &junitProblem{string(verdict), Printable(message), detail.String()}
		switch verdict {
		case verify.Proved:
		case verify.Counterexample, verify.Invalid:
			c.Failure = problem
		default:
			c.Error = problem
		}
		cases = append(cases, c)
		return err
	}
	for _, c := range v.Candidates {
		var story Document
		story.candidate(c)
		verdict := c.Verdict
		if c.Fault {
			verdict = "ERROR"
		} else if c.CrossCheck != nil && c.CrossCheck.Outcome == crosscheck.BugCandidate {
			verdict = verify.Verdict(crosscheck.BugCandidate)
		}
		if err := add("conformance", c.Path, verdict, cmp.Or(c.Reason, string(verdict)), &story); err != nil {
			return err
		}
	}
	for _, speck := range v.Specks {
		for _, property := range speck.Properties {
			var story Document
			story.property(propertyName(speck, property), speck, property)
			if err := add(speck.Name, property.Name, property.Verdict, cmp.Or(property.Reason, string(property.Verdict)), &story); err != nil {
				return err
			}
		}
	}
	return writeJUnit(w, "lagrangia verify", cases)
}
