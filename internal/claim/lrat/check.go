// Package lrat writes and replays propositional refutations in the textual LRAT format.
//
// A formula's clauses are numbered from 1. Each line of a proof adds a clause, with
// the numbers of the clauses that justify it, or deletes some. [Check] trusts none
// of it and shares no code with [Refute]. It takes only steps that follow by unit
// propagation, which are all that Refute writes.
package lrat

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lagrangia/lagrangia/internal/lists"
)

// Literal is a variable's number, or its negative for the negation.
type Literal int

// Clause is a disjunction.
type Clause []Literal

// Formula is a conjunction.
type Formula []Clause

// String gives the formula in DIMACS.
func (f Formula) String() string {
	var clauses strings.Builder
	var variables Literal
	for _, clause := range f {
		for _, literal := range clause {
			variables = max(variables, literal, -literal)
			fmt.Fprintf(&clauses, "%d ", literal)
		}
		clauses.WriteString("0\n")
	}
	return fmt.Sprintf("p cnf %d %d\n%s", variables, len(f), clauses.String())
}

// Check replays a proof, and fails unless it derives the empty clause.
func Check(formula Formula, proof string) error {
	clauses := make(database, len(formula))
	for i, clause := range formula {
		clauses[i+1] = clause
	}
	number := 0
	for line := range strings.Lines(proof) {
		number++
		refuted, err := clauses.step(strings.Fields(line))
		if err != nil {
			return fmt.Errorf("line %d of the proof: %w", number, err)
		}
		if refuted {
			return nil
		}
	}
	return errors.New("the proof does not derive the empty clause")
}

// database holds the live clauses by number.
type database map[int]Clause

// assignment holds the literals that are true.
type assignment map[Literal]bool

func (d database) step(fields []string) (refuted bool, err error) {
	if len(fields) == 0 || fields[0] == "c" {
		return false, nil
	}
	deletion := len(fields) > 1 && fields[1] == "d"
	if deletion {
		fields[1] = "0" // now it reads as a step without literals
	}
	numbers := make([]int, len(fields))
	for i, field := range fields {
		number, err := strconv.ParseInt(field, 10, 32)
		if err != nil {
			return false, fmt.Errorf("%.20q is not a number", field)
		}
		numbers[i] = int(number)
	}
	id, rest := numbers[0], numbers[1:]
	end := slices.Index(rest, 0)
	if end < 0 || end == len(rest)-1 || slices.Index(rest[end+1:], 0) != len(rest)-end-2 {
		return false, errors.New("expected a number, literals, 0, hints, 0")
	}
	hints := rest[end+1 : len(rest)-1]
	if deletion {
		for _, deleted := range hints {
			delete(d, deleted)
		}
		return false, nil
	}
	if _, taken := d[id]; taken || id <= 0 {
		return false, fmt.Errorf("%d cannot number a new clause", id)
	}
	clause := lists.Map(rest[:end], func(number int) Literal { return Literal(number) })
	if conflict, err := d.refutes(clause, hints); !conflict {
		return false, cmp.Or(err, errors.New("the hints lead to no conflict"))
	}
	d[id] = clause
	return len(clause) == 0, nil
}

// refutes assumes a clause false and reports whether the hinted clauses then propagate to a conflict.
func (d database) refutes(clause Clause, hints []int) (bool, error) {
	known := assignment{}
	for _, literal := range clause {
		if known[literal] {
			return true, nil
		}
		known[-literal] = true
	}
	for _, hint := range hints {
		hinted, live := d[hint]
		if !live {
			return false, fmt.Errorf("there is no clause %d", hint)
		}
		var unit Literal
		for _, literal := range hinted {
			if known[-literal] || literal == unit {
				continue
			}
			if unit != 0 {
				return false, fmt.Errorf("clause %d is not a unit", hint)
			}
			unit = literal
		}
		if unit == 0 {
			return true, nil
		}
		known[unit] = true
	}
	return false, nil
}
