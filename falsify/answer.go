package falsify

import (
	"fmt"
	"slices"
	"strings"
)

// addAnswers answers the three questions in words, and joins the answers in one sentence.
func (r *Report) addAnswers(cells []cell) {
	s := cells[0].Settings
	var clauses []string
	ask := func(q Question, tests []Test, findings map[Condition]Finding, yes, open, no string) {
		if len(tests) == 0 {
			return
		}
		for _, test := range tests {
			q.Verdict = worse(q.Verdict, findings[test.Name].Verdict)
		}
		q.Conditions, q.Answer = namesOf(tests), answerOf(q.Verdict, tests, findings)
		clause := map[Verdict]string{Survives: yes, Inconclusive: open, Falsified: no}[q.Verdict]
		if len(s.Only) > 0 && q.Verdict == Survives { // the rows that were left out might not
			clause = listed(q.Conditions, "holds", "hold")
			q.Answer = "As far as was asked: " + clause + "."
		}
		r.Questions, clauses = append(r.Questions, q), append(clauses, clause)
	}
	if r.AsPublished != nil {
		ask(Question{Name: AsPublished, Asks: "Does the claim pass its own test, as published?"}, publishedTests(), r.AsPublished.Conditions,
			"as published the claim SURVIVES", "as published the test is INCONCLUSIVE", "as published the claim is FALSIFIED")
	}
	ask(Question{Name: AboutMinimum, Asks: "Is the minimum of S the simplest right program?"},
		where(s.tests(), func(t Test) bool { return t.Spec != nil }), r.Conditions,
		"the minimum of S is the simplest right program known", "whether the minimum of S is the simplest right program is undecided",
		"the minimum of S is not the simplest right program")
	search := fmt.Sprintf("the search %s with %s moves", r.Search, r.Moves)
	ask(Question{Name: AboutSearch, Asks: "Can " + search + " find it?"},
		where(s.tests(), func(t Test) bool { return t.Trial != nil }), r.Conditions,
		search+" finds it", "whether "+search+" finds it is undecided", search+" does not find it")
	if last := len(r.Questions) - 1; r.Conditions[Convergence].Verdict == Falsified {
		r.Questions[last].Answer += " " + r.blame(cells)
	}
	if len(clauses) == 1 {
		clauses[0] = strings.Replace(clauses[0], "find it", "find the minimum of S", 1)
	}

	switch r.Answer = fmt.Sprintf("For %s on %s: %s.", r.action(), specCount(r.Specs), strings.Join(clauses, "; ")); {
	case r.Specs == 0:
		r.Answer = nothingTested
	case s.Factors != nil:
		r.Answer = r.Effect
	case r.Control != nil:
		r.Answer = r.controlAnswer()
	case s.Control != NoControl:
		r.Answer = fmt.Sprintf("Under the control %s, on %s: %s.", s.Control, specCount(r.Specs), strings.Join(clauses, "; "))
	}
}

const nothingTested = "Nothing was tested: no spec took part."

func (r *Report) action() string {
	if r.Functional.IsExpression() && r.Functional.Name != CustomName {
		return "S = " + r.Functional.Name
	}
	return "the " + r.Functional.Name + " action"
}

func (r *Report) controlAnswer() string {
	c := r.Control
	if c.Caught {
		return fmt.Sprintf("The control %s was caught: %s is FALSIFIED on %s.", c.Name, c.Target, specCount(r.Specs))
	}
	return fmt.Sprintf("The control %s was not caught: the verdict on %s is %s on %s.", c.Name, c.Target, r.Conditions[c.Target].Verdict, specCount(r.Specs))
}

// answerOf says in plain words what fails, or else what is undecided, or else that all holds.
func answerOf(verdict Verdict, tests []Test, findings map[Condition]Finding) string {
	deciding := where(tests, func(t Test) bool { return findings[t.Name].Verdict == verdict })
	switch verdict {
	case Survives:
		return "Yes: " + listed(namesOf(deciding), "holds", "hold") + "."
	case Inconclusive:
		return "Undecided: nothing fails, but " + listed(namesOf(deciding), "is", "are") + " not settled."
	default:
		return "No: " + strings.Join(each(deciding, func(t Test) string {
			f := findings[t.Name]
			if t.Spec != nil {
				return fmt.Sprintf("%s (%s)", f.Reason, t.Name)
			}
			return fmt.Sprintf("%s (%s, %s)", t.denial(), t.Name, join(where(Arms(), f.failsIn), " and "))
		}), "; ") + "."
	}
}

// blame says whose failure to converge it is. It is the functional's only if every built-in search fails in some arm.
func (r *Report) blame(cells []cell) string {
	rivals := where(r.Cells, func(c Cell) bool {
		return r.Conditions[Convergence].failsIn(c.Arm) && !slices.ContainsFunc(r.Factors, func(f Factor) bool {
			return f.Name != "search" && f.Name != armFactor && c.Levels[f.Name] != f.Levels[0]
		})
	})
	failsIn := func(arm Arm, search string) bool {
		return slices.ContainsFunc(rivals, func(c Cell) bool {
			return c.Arm == arm && c.Levels["search"] == search && c.Verdicts[Convergence] == Falsified
		})
	}
	for _, arm := range cells[0].arms() {
		if !slices.ContainsFunc(Settings{}.searchNames(), func(search string) bool { return !failsIn(arm, search) }) {
			return fmt.Sprintf("In the arm %s every search fails at this budget, so the failure is the functional's.", arm)
		}
	}
	if _, tried := cells[0].levels["search"]; tried || cells[0].Factors != nil || cells[0].Control != NoControl {
		return "That is a failure of this search, and not shown to be one of S."
	}
	return "That is a failure of this search, and not shown to be one of S: --baselines tries the others."
}

// listed joins names as the subject of a verb.
func listed[T ~string](names []T, one, many string) string {
	if last := len(names) - 1; last > 0 {
		return fmt.Sprintf("%s and %s %s", join(names[:last], ", "), names[last], many)
	}
	return join(names, "") + " " + one
}

func (r *Report) notes(cells []cell) []string {
	s := cells[0].Settings
	var notes []string
	note := func(holds bool, format string, args ...any) {
		if holds {
			notes = append(notes, fmt.Sprintf(format, args...))
		}
	}
	_, selects := r.Conditions[Selection]
	note(selects, "The action contains the verdict, so some selection signal is there by construction. "+
		"The compiled oracle (--oracle) and the baselines (--baselines) give comparisons that are not circular.")
	note(r.Specs < enough, "With fewer than %d specs, n counts trials and the verdicts speak of these specs only.", enough)
	if c := r.Control; c != nil {
		note(c.Plain[c.Target].Verdict == Falsified, "On these specs %s is FALSIFIED without the control too, so catching it shows little.", c.Target)
	}
	note(len(r.LeftOut) > 0, "Left out: %s.", specCount(len(r.LeftOut)))
	trials := s.Trials * len(s.seeds())
	note(trials > 0 && (trials < TrialsPerSpec || trials*r.Specs < enough) || s.Rounds != defaultRounds, "--trials or --rounds departs from the protocol's effort.")
	noTruth := s.GroundTruth && len(r.GroundTruth) == 0
	if s.Protocol == 1 {
		note(noTruth, "No spec was tiny enough for a ground truth.")
		return notes
	}
	note(s.Templates, "The release that made this run generated its specs from templates. The command repeats the run only with that release.")
	note(noTruth, "No spec has both a proved winner and a ground truth.")
	key := find(cells, func(c cell) bool { return c.moves().AnswerKey })
	note(key.Moves != "", "The moves %s may paste the spec's own guards and assignments. That is an answer key.", key.Moves)
	repairs := where(Arms(), func(arm Arm) bool { return r.Conditions[Selection].Arms[arm].RepairRate })
	note(len(repairs) > 0, "In %s every draw is wrong, so selection is the repair rate, and no second piece of evidence.", join(repairs, " and "))
	note(s.HasPlugins(), "The run used Go code of its own, so no command repeats it or its falsifiers.")
	return notes
}

func specCount(n int) string {
	if n == 1 {
		return "1 spec"
	}
	return fmt.Sprintf("%d specs", n)
}
