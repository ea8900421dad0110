package falsify

import (
	"cmp"
	"slices"
)

// curvesShown is the number of specs whose searches a report draws.
const curvesShown = 12

// Summarize judges the claim on any set of a run's results, given in any order.
// It starts no solver. Its falsifiers are as they were found: see [Shrink].
func Summarize(settings Settings, results []SpecResult) Report {
	cells, err := settings.cells()
	if err != nil { // no result can come of such settings
		cells = []cell{{Settings: settings}}
	}
	s := cells[0].Settings
	report := Report{
		Protocol: cmp.Or(s.Protocol, Protocol), Command: settings.Command(), Seed: s.Seed, Functional: s.formula(),
		Search: s.search().Name, Moves: s.moves().Name, Figures: map[Arm]Figures{}, PerSpec: []SpecRow{}, LeftOut: []LeftOutSpec{},
	}
	var taking []SpecResult
	for _, result := range slices.SortedFunc(slices.Values(results), func(a, b SpecResult) int { return a.Index - b.Index }) {
		report.Timing.Seconds += result.Timing.Seconds
		report.Timing.Queries += result.Timing.Queries
		report.Timing.Rechecks += result.Timing.Rechecks
		switch {
		case result.Unfinished != "":
			report.Unfinished = append(report.Unfinished, LeftOutSpec{result.SpecInfo, result.Unfinished})
		case result.LeftOut != "":
			report.LeftOut = append(report.LeftOut, LeftOutSpec{result.SpecInfo, result.LeftOut})
		default:
			if s.Protocol == 1 {
				result.Measurement = result.checkedAsProtocol1()
			}
			taking = append(taking, result)
			report.add(s.tests(), result)
			report.addTrials(cells, result)
		}
	}

	measurements := inCell(taking, 0)
	report.Conditions = s.judge(s.tests(), measurements)
	report.Dominance, report.Pools = dominanceFigures(taking), ownPoolsOf(results)
	if stray, _ := s.strayFolders(); len(stray) > 0 {
		report.Notes = append(report.Notes, "These folders of --pools are named like no spec of this run: "+join(stray, ", ")+".")
	}
	if s.needs(walking) && s.needs(targeting) {
		for _, arm := range s.arms() {
			report.Figures[arm] = figuresOf(measurements, arm)
		}
	}
	if target := s.Control.Target(); report.Conditions[target].Verdict != "" {
		plain := s
		plain.Control, plain.Arms = NoControl, s.arms()
		report.Control = &ControlReport{
			Name: s.Control, Target: target, Caught: report.Conditions[target].Verdict == Falsified,
			Plain: plain.judge(s.tests(), each(taking, func(r SpecResult) Measurement { return *cmp.Or(r.Plain, &Measurement{}) })),
		}
	}
	for _, finding := range report.Conditions {
		report.Verdict = worse(report.Verdict, finding.Verdict)
	}
	report.Falsifiers = smallestFalsifiers(s.tests(), report.Conditions, taking)
	if s.Protocol == 1 {
		report.finishAsProtocol1(s, taking)
	} else {
		report.addPublished(s, taking)
		report.addStudy(cells, taking)
		report.addAnswers(cells)
	}
	report.Notes = append(report.notes(cells), report.Notes...)
	return report
}

// inCell gives each spec's measurement in one cell.
func inCell(results []SpecResult, cell int) []Measurement {
	return each(results, func(r SpecResult) Measurement { return r.inCell(cell) })
}

func (r SpecResult) inCell(cell int) Measurement {
	switch {
	case cell == 0:
		return r.Measurement
	case cell <= len(r.Cells):
		return r.Cells[cell-1]
	default:
		return Measurement{}
	}
}

func (r *Report) addPublished(s Settings, results []SpecResult) {
	if len(s.Only) > 0 {
		return
	}
	s.Arms = []Arm{WithReference}
	trials := each(results, func(r SpecResult) Measurement { return Measurement{Trials: r.Published} })
	r.AsPublished = &Published{Conditions: s.judge(publishedTests(), trials)}
	for _, finding := range r.AsPublished.Conditions {
		r.AsPublished.Verdict = worse(r.AsPublished.Verdict, finding.Verdict)
	}
	r.Verdict = worse(r.Verdict, r.AsPublished.Verdict)
}

// add takes in what is merely counted or listed.
func (r *Report) add(tests []Test, result SpecResult) {
	r.Specs++
	r.Notes = append(r.Notes, result.Remarks...)
	r.Considered += result.Considered
	r.Candidates += result.Candidates
	r.Spread.merge(result.Spread)
	r.Audit.add(result.Audit)
	for _, outcome := range result.Mutations {
		r.Mutations = addOutcome(r.Mutations, outcome)
	}
	if result.GroundTruth != nil {
		r.GroundTruth = append(r.GroundTruth, *result.GroundTruth)
	}
	row := SpecRow{
		SpecInfo: result.SpecInfo, Considered: result.Considered, Arms: map[Arm]Tally{}, Failed: map[Condition]int{},
		Ordering: result.Ordering, Yardstick: result.Yardstick,
	}
	for _, test := range tests {
		failed := count(result.Checks[test.Name].Failure != "")
		if test.Trial != nil {
			failed = len(where(result.Trials, func(t Trial) bool { return test.Trial(t) != "" }))
		}
		if failed > 0 {
			row.Failed[test.Name] = failed
		}
	}
	for _, trial := range result.Trials {
		tally := row.Arms[trial.Arm]
		tally.Trials++
		tally.Landscape += count(trial.Passes(Flatness))
		tally.ProvedDraws += count(trial.Draw.proved())
		tally.ProvedWinners += count(trial.repaired())
		tally.Converged += count(trial.repaired() && trial.Passes(Convergence))
		row.Arms[trial.Arm], row.Target = tally, trial.Target
		if r.Specs <= curvesShown && tally.Trials <= TrialsPerSpec && trial.Curve != nil {
			r.Curves = append(r.Curves, Curve{Spec: result.Name, Arm: trial.Arm, Proved: trial.repaired(), Points: trial.Curve})
		}
	}
	r.PerSpec = append(r.PerSpec, row)
}

// addTrials lists a spec's trials: those of each cell, and then those beside a control.
func (r *Report) addTrials(cells []cell, result SpecResult) {
	list := func(c cell, m Measurement, published []Trial) {
		for i, trial := range m.Trials {
			row := TrialRow{
				Spec: result.SpecInfo, Functional: c.formula(), Search: c.search().Name, Moves: c.moves().Name, Control: c.Control,
				Trial: &m.Trials[i], Yardstick: m.Yardstick,
			}
			if trial.Arm == WithReference {
				row.Published = find(published, func(t Trial) bool { return t.Seed == trial.Seed && t.Number == trial.Number }).Winner.Verdict
			}
			r.Trials = append(r.Trials, row)
		}
	}
	list(cells[0], result.Measurement, result.Published)
	for i, c := range cells[1:] {
		list(c, result.inCell(i+1), nil)
	}
	if plain := cells[0]; result.Plain != nil {
		plain.Control = NoControl
		list(plain, *result.Plain, nil)
	}
}

// bySize orders specs by the length of their references.
func bySize(a, b SpecInfo) int {
	return cmp.Or(a.ReferenceLines-b.ReferenceLines, a.Actions-b.Actions, a.Index-b.Index)
}

// smallestFalsifiers picks, for each falsified condition, the case from the smallest spec in a falsified arm.
func smallestFalsifiers(tests []Test, findings map[Condition]Finding, results []SpecResult) []Falsifier {
	var cases []Falsifier
	for _, result := range slices.SortedFunc(slices.Values(results), func(a, b SpecResult) int { return bySize(a.SpecInfo, b.SpecInfo) }) {
		cases = append(cases, result.Falsifiers...)
	}
	smallest := []Falsifier{}
	for _, test := range tests {
		if i := slices.IndexFunc(cases, func(f Falsifier) bool { return f.Condition == test.Name && findings[test.Name].failsIn(f.Arm) }); i >= 0 {
			smallest = append(smallest, cases[i])
		}
	}
	return smallest
}

// failsIn reports whether the condition is falsified in an arm, or with "" at all.
func (f Finding) failsIn(arm Arm) bool {
	return f.Verdict == Falsified && (arm == "" || f.Arms[arm].Verdict == Falsified)
}
