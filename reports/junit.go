package reports

import (
	"encoding/xml"
	"fmt"
	"io"

	"github.com/lagrangia/lagrangia/falsify"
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
	counts, skipped := junitCounts{Tests: len(cases)}, 0
	for _, c := range cases {
		switch {
		case c.Failure != nil:
			counts.Failures++
		case c.Error != nil:
			counts.Errors++
		case c.Skipped != nil:
			skipped++
		}
	}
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
