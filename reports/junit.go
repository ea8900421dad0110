package reports

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"

	"github.com/lagrangia/lagrangia/falsify"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/crosscheck"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/runs"
)

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Skipped int         `xml:"skipped,attr"` // Jenkins' schema allows it here, and not on the root
	Cases   []junitCase `xml:"testcase"`
}

// junitCase passes unless one of its problems is set.
type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Skipped *junitProblem `xml:"skipped"`
}

type junitProblem struct {
	Type    string `xml:"type,attr,omitempty"`
	Message string `xml:"message,attr"`
	Detail  string `xml:",chardata"`
}

func writeJUnit(w io.Writer, name string, cases []junitCase) error {
	counts := junitCounts{
		Tests:    len(cases),
		Failures: lists.Count(cases, func(c junitCase) bool { return c.Failure != nil }),
		Errors:   lists.Count(cases, func(c junitCase) bool { return c.Error != nil }),
	}
	skipped := lists.Count(cases, func(c junitCase) bool { return c.Skipped != nil })
	text, err := xml.MarshalIndent(struct {
		XMLName xml.Name `xml:"testsuites"`
		junitCounts
		Suite junitSuite `xml:"testsuite"`
	}{junitCounts: counts, Suite: junitSuite{name, counts, skipped, cases}}, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	return err
}

// WriteRunJUnit writes a test case for each question, condition and arm of a run. One that is
// falsified fails, one that is inconclusive is skipped, and an unfinished run is an error.
func WriteRunJUnit(w io.Writer, s runs.Summary) error {
	var cases []junitCase
	for _, row := range s.AllRows() {
		c, message := junitCase{Class: string(row.Condition), Name: rowName(row)}, row.Reason
		if row.Question != falsify.OfProtocol1 {
			c.Class = string(row.Question) + "." + c.Class
		}
		if row.Estimated {
			message = fmt.Sprintf("the estimate is %s (%s) against a bar of %s", decimal(row.Estimate), span(row.Interval), decimal(row.Bar))
		}
		switch row.Verdict {
		case falsify.Falsified:
			c.Failure = &junitProblem{Type: string(row.Verdict), Message: message, Detail: s.Command}
		case falsify.Inconclusive:
			c.Skipped = &junitProblem{Message: string(row.Verdict) + ": " + message}
		case falsify.Survives:
		}
		cases = append(cases, c)
	}
	if !s.Finished {
		cases = append(cases, junitCase{Class: "run", Name: "finished", Error: &junitProblem{Type: "UNFINISHED", Message: caveat(s)}})
	}
	return writeJUnit(w, "lagrangia falsify", cases)
}

// WriteJUnit writes a test case for each file and for each property of the spec.
// A finding fails; what is undecided is an error, so that it cannot pass a gate.
func (v Verification) WriteJUnit(w io.Writer) error {
	var cases []junitCase
	add := func(class, name string, verdict verify.Verdict, reason string, tell func(*Document)) {
		var story Document
		tell(&story)
		c, problem := junitCase{Class: class, Name: Printable(name)}, &junitProblem{string(verdict), Printable(cmp.Or(reason, string(verdict))), story.text(false)}
		switch verdict {
		case verify.Proved:
		case verify.Counterexample, verify.Invalid:
			c.Failure = problem
		default:
			c.Error = problem
		}
		cases = append(cases, c)
	}
	for _, c := range v.Candidates {
		verdict := c.Verdict
		if c.Fault {
			verdict = "ERROR"
		} else if c.CrossCheck != nil && c.CrossCheck.Outcome == crosscheck.BugCandidate {
			verdict = verify.Verdict(crosscheck.BugCandidate)
		}
		add("conformance", c.Path, verdict, c.Reason, func(d *Document) { d.candidate(c) })
	}
	for _, speck := range v.Specks {
		for _, p := range speck.Properties {
			add(speck.Name, p.Name, p.Verdict, p.Reason, func(d *Document) { d.property(propertyName(speck, p), speck, p) })
		}
		if speck.Disputed() {
			add(speck.Name, "cross-check", verify.Verdict(crosscheck.BugCandidate), "", func(d *Document) { d.crossCheck("Cross-check", speck.CrossCheck) })
		}
	}
	return writeJUnit(w, "lagrangia verify", cases)
}
