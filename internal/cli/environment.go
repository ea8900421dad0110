package cli

import (
	"fmt"
	"io"

	"github.com/lagrangia/lagrangia/reports"
)

// environment is what every command is given: the global flags and the streams.
type environment struct {
	stdout, stderr io.Writer
	json           bool   // --json
	z3             string // --z3
	answered       bool   // standard output holds the command's answer
}

// answer prints a command's result: with --json the struct value, to which it
// adds "schema", and otherwise the document.
func (e *environment) answer(value any, document func() *reports.Document) error {
	return e.answerWith(value, textFormat.writer(document))
}

// answerWith is answer for a result that is not a document.
func (e *environment) answerWith(value any, write func(io.Writer) error) error {
	e.answered = true
	if e.json {
		return reports.WriteJSON(e.stdout, value)
	}
	return write(e.stdout)
}

// warn tells the user something on standard error.
func (e *environment) warn(format string, args ...any) {
	e.note("warning: "+format, args...)
}

func (e *environment) note(format string, args ...any) {
	fmt.Fprintln(e.stderr, "lagrangia: "+reports.Printable(fmt.Sprintf(format, args...)))
}

// fail reports the error that ends the program. With --json it is also the
// answer, unless there already is one.
func (e *environment) fail(err error) ExitCode {
	e.note("%v", err)
	if e.json && !e.answered {
		failure := struct {
			Error string `json:"error"`
		}{err.Error()}
		_ = reports.WriteJSON(e.stdout, failure) // standard error has the message anyway
	}
	return ExitFault
}
