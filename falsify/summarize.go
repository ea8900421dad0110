package falsify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// curvesShown is the number of specs whose descents a report draws.
const curvesShown = 12

// Summarize judges the claim on any set of a run's results, given in any order.
// It starts no solver. Its falsifiers are as they were found: see [Shrink].
func Summarize(settings Settings, results []SpecResult) Report {
	report := Report{
		Command: settings.Command(), Seed: settings.Seed, Functional: settings.formula(),
		Figures: map[Arm]Figures{}, PerSpec: []SpecRow{}, LeftOut: []LeftOutSpec{},
	}
	var taking []SpecResult
	for _, result := range slices.SortedFunc(slices.Values(results), func(a, b SpecResult) int { return a.Index - b.Index }) {
		report.Timing.Seconds += result.Timing.Seconds
		report.Timing.Queries += result.Timing.Queries
		report.Timing.Rechecks += result.Timing.Rechecks
		if result.LeftOut != "" {
			report.LeftOut = append(report.LeftOut, LeftOutSpec{result.SpecInfo, result.LeftOut})
			continue
		}
		taking = append(taking, result)
		report.add(result)
	}

	measurements := each(taking, func(r SpecResult) Measurement { return r.Measurement })
	report.Conditions = judgeTrials(measurements, settings.arms())
	for _, arm := range settings.arms() {
		trials := sampleOf(measurements, arm)
		report.Figures[arm] = trials.figures()
		report.Baselines = append(report.Baselines, trials.comparisons(arm)...)
	}
	if settings.Control == NoControl {
		report.Conditions[Dominance] = judgeDominance(measurements)
		report.Dominance = dominanceFigures(taking)
	} else {
		target := settings.Control.Target()
		report.Control = &ControlReport{
			Name: settings.Control, Target: target, Caught: report.Conditions[target].Verdict == Falsified,
			Plain: judgeTrials(each(taking, SpecResult.plain), settings.arms()),
		}
	}
	for _, finding := range report.Conditions {
		report.Verdict = worse(report.Verdict, finding.Verdict)
	}
	report.Sweep = sweepRows(taking)
	report.Falsifiers = smallestFalsifiers(report.Conditions, taking)
	report.Answer = report.answer()
	report.Notes = append(report.notes(settings), report.Notes...)
	return report
}

func each[T, U any](items []T, f func(T) U) []U {
	mapped := make([]U, len(items))
	for i, item := range items {
		mapped[i] = f(item)
	}
	return mapped
}

func (r SpecResult) plain() Measurement {
	if r.Plain == nil {
		return Measurement{}
	}
	return *r.Plain
}

// add takes in what is merely counted or listed.
func (r *Report) add(result SpecResult) {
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
	row := SpecRow{SpecInfo: result.SpecInfo, Considered: result.Considered, Arms: map[Arm]Tally{}, Ordering: result.Ordering}
	for _, trial := range result.Trials {
		tally := row.Arms[trial.Arm]
		tally.Trials++
		tally.Landscape += count(trial.Passes(Flatness))
		tally.ProvedDraws += count(trial.Draw.proved())
		tally.ProvedWinners += count(trial.Passes(Selection))
		tally.Converged += count(trial.Passes(Convergence))
		row.Arms[trial.Arm] = tally
		if r.Specs <= curvesShown && tally.Trials <= trialsPerSpec && trial.Curve != nil {
			r.Curves = append(r.Curves, Curve{Spec: result.Name, Arm: trial.Arm, Proved: trial.Winner.proved(), Points: trial.Curve})
		}
	}
	r.PerSpec = append(r.PerSpec, row)
}

// bySize orders specs by the length of their references.
func bySize(a, b SpecInfo) int {
	return cmp.Or(a.ReferenceLines-b.ReferenceLines, a.Actions-b.Actions, a.Index-b.Index)
}

// smallestFalsifiers picks, for each falsified condition, the case from the smallest spec in a falsified arm.
func smallestFalsifiers(findings map[Condition]Finding, results []SpecResult) []Falsifier {
	var cases []Falsifier
	for _, result := range slices.SortedFunc(slices.Values(results), func(a, b SpecResult) int { return bySize(a.SpecInfo, b.SpecInfo) }) {
		cases = append(cases, result.Falsifiers...)
	}
	smallest := []Falsifier{}
	for _, condition := range Conditions() {
		finding := findings[condition]
		i := slices.IndexFunc(cases, func(f Falsifier) bool {
			return f.Condition == condition && (condition == Dominance || finding.Arms[f.Arm].Verdict == Falsified)
		})
		if finding.Verdict == Falsified && i >= 0 {
			smallest = append(smallest, cases[i])
		}
	}
	return smallest
}

func (r *Report) answer() string {
	specs := specCount(r.Specs)
	switch {
	case r.Specs == 0:
		return "Nothing was tested: no spec took part."
	case r.Control != nil && r.Control.Caught:
		return fmt.Sprintf("The control %s was caught: %s is FALSIFIED on %s.", r.Control.Name, r.Control.Target, specs)
	case r.Control != nil:
		return fmt.Sprintf("The control %s was not caught: the verdict on %s is %s on %s.",
			r.Control.Name, r.Control.Target, r.Conditions[r.Control.Target].Verdict, specs)
	}
	var clauses []string
	for _, group := range []struct {
		verdict   Verdict
		one, many string
	}{{Falsified, "fails", "fail"}, {Inconclusive, "is undecided", "are undecided"}, {Survives, "holds", "hold"}} {
		var names []string
		for _, condition := range Conditions() {
			if r.Conditions[condition].Verdict == group.verdict {
				names = append(names, string(condition))
			}
		}
		if last := len(names) - 1; last == 0 {
			clauses = append(clauses, names[0]+" "+group.one)
		} else if last > 0 {
			clauses = append(clauses, strings.Join(names[:last], ", ")+" and "+names[last]+" "+group.many)
		}
	}
	opening := map[Verdict]string{Survives: "The claim SURVIVES", Inconclusive: "The test is INCONCLUSIVE", Falsified: "The claim is FALSIFIED"}
	return fmt.Sprintf("%s for the %s action on %s: %s.", opening[r.Verdict], r.Functional.Name, specs, strings.Join(clauses, "; "))
}

func (r *Report) notes(settings Settings) []string {
	notes := []string{"The action contains the verdict, so some selection signal is there by construction. " +
		"The compiled oracle (--oracle) and the baselines (--baselines) give comparisons that are not circular."}
	if r.Specs < enough {
		notes = append(notes, fmt.Sprintf("With fewer than %d specs, n counts trials and the verdicts speak of these specs only.", enough))
	}
	if c := r.Control; c != nil && c.Plain[c.Target].Verdict == Falsified {
		notes = append(notes, fmt.Sprintf("On these specs %s is FALSIFIED without the control too, so catching it shows little.", c.Target))
	}
	if len(r.LeftOut) > 0 {
		notes = append(notes, fmt.Sprintf("Left out: %s.", specCount(len(r.LeftOut))))
	}
	if settings.Trials > 0 && (settings.Trials < trialsPerSpec || settings.Trials*r.Specs < enough) || settings.Rounds != defaultRounds {
		notes = append(notes, "--trials or --rounds departs from the protocol's effort.")
	}
	if settings.GroundTruth && len(r.GroundTruth) == 0 {
		notes = append(notes, "No spec was tiny enough for a ground truth.")
	}
	return notes
}

func specCount(n int) string {
	if n == 1 {
		return "1 spec"
	}
	return fmt.Sprintf("%d specs", n)
}
