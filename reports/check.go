package reports

import (
	"fmt"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/lists"
)

// Check says whether some specks keep their own properties.
type Check []CheckedSpeck

// CheckedSpeck is a speck with the judgement of its properties.
type CheckedSpeck harness.CheckedSpeck

// CheckOf is the report on some specks.
func CheckOf(checked []harness.CheckedSpeck) Check {
	return lists.Map(checked, func(s harness.CheckedSpeck) CheckedSpeck { return CheckedSpeck(s) })
}

func (s CheckedSpeck) unproved() []verify.PropertyResult {
	return lists.Filter(s.Properties, func(p verify.PropertyResult) bool { return p.Verdict != verify.Proved })
}

// MarshalJSON gives the keys of check.
func (c Check) MarshalJSON() ([]byte, error) {
	return object{{"specks", lists.Map(c, func(s CheckedSpeck) object {
		speck := object{{"name", s.Name}, {"properties", lists.Map(s.Properties, s.propertyObject)}, {"warnings", lists.Map(s.Warnings, s.warningObject)}}
		return speck.with(s.CrossCheck != nil, "cross_check", s.CrossCheck)
	})}}.MarshalJSON()
}

func (s CheckedSpeck) propertyObject(p verify.PropertyResult) object {
	property := object{{"name", p.Name}, {"kind", p.Kind}, {"verdict", p.Verdict}, {"depth", p.Depth}, {"cause", p.Cause}, {"reason", p.Reason}}
	property = property.with(p.Invariant != "", "invariant", p.Invariant)
	property = property.with(p.Obstruction != nil, "obstruction", Trace{Speck: s.Speck, Run: p.Obstruction}.members())
	return append(property.with(p.UpperBound, "upper_bound", true), Trace{Speck: s.Speck, Run: p.Trace}.members()...)
}

func (s CheckedSpeck) warningObject(w verify.Warning) object {
	return append(object{{"kind", w.Kind}, {"message", w.Message}}, Trace{Speck: s.Speck, Run: w.Trace}.members()...)
}

// Warnings spells the warnings about the specks, each with the run that shows it.
func (c Check) Warnings() []string {
	var warnings []string
	for _, s := range c {
		for _, w := range s.Warnings {
			text := s.Name + ": " + w.Message
			if w.Trace != nil && len(w.Trace.Steps) > 0 {
				text += "\n  after: " + Trace{Speck: s.Speck, Run: w.Trace}.calls()
			}
			warnings = append(warnings, text)
		}
	}
	return warnings
}

// Document gives, for each speck, a row for each property and then the story of
// each that is not proved or that a run proves.
func (c Check) Document() *Document {
	var d Document
	for _, s := range c {
		if len(s.Properties) == 0 {
			d.Heading("%s states no properties.", s.Name)
			continue
		}
		d.Heading("%s: %d of %s proved", s.Name, len(s.Properties)-len(s.unproved()), counted(len(s.Properties), "property"))
		d.Table([]string{"property", "kind", "verdict", "scope"}, lists.Map(s.Properties, func(p verify.PropertyResult) []string {
			return []string{p.Name, string(p.Kind), string(p.Verdict), scope(p)}
		}))
		for _, p := range s.Properties {
			if p.Verdict != verify.Proved || p.Trace != nil {
				d.property(p.Name, s, p)
			}
		}
		d.crossCheck("Cross-check", s.CrossCheck)
	}
	return &d
}

// DocumentWithInvariants is [Check.Document] followed by the invariant behind each proof.
func (c Check) DocumentWithInvariants() *Document {
	d := c.Document()
	for _, s := range c {
		for _, p := range s.Properties {
			if p.Invariant != "" {
				d.Heading("%s.%s follows by induction from:", s.Name, p.Name)
				d.Code(p.Invariant)
			} else if p.Verdict == verify.Proved && p.Reason == "" {
				d.Heading("%s.%s was proved by visiting every state, and no invariant was found.", s.Name, p.Name)
			}
		}
	}
	return d
}

// scope says how far a verdict reaches, so that a bounded search cannot pass for a proof.
func scope(p verify.PropertyResult) string {
	switch {
	case p.Verdict == verify.Unknown && p.Depth > 0:
		return "searched " + counted(p.Depth, "call") + " deep"
	case p.Verdict == verify.Unknown:
		return string(p.Cause)
	case p.Kind == ir.Eventually && p.Verdict == verify.Proved:
		return "some run reaches it " + when(p.Depth)
	case p.Kind == ir.Eventually:
		return "no run reaches it"
	// Only in a declarative speck, which has no runs, does a proof come with a reason.
	case p.Verdict == verify.Proved && p.Reason != "" && p.Kind == ir.Constraint:
		return "some values satisfy it"
	case p.Verdict == verify.Proved && p.Reason != "":
		return "follows from the constraints"
	case p.Verdict == verify.Proved:
		return "runs of every length"
	default:
		return "broken " + when(p.Depth)
	}
}

func propertyName(s CheckedSpeck, p verify.PropertyResult) string {
	return fmt.Sprintf("%s %s.%s", p.Kind, s.Name, p.Name)
}

func (d *Document) property(name string, s CheckedSpeck, p verify.PropertyResult) {
	d.Heading("%s: %s (%s)", name, p.Verdict, scope(p))
	if p.Reason != "" {
		d.Paragraph("%s", p.Reason)
	}
	d.trace(Trace{Speck: s.Speck, Run: p.Trace})
	if p.Obstruction != nil {
		d.Paragraph("No invariant that was found rules out this state, from which a call breaks the property. " +
			"If the state cannot be reached, add an invariant that says why.")
		d.trace(Trace{Speck: s.Speck, Run: p.Obstruction, Supposed: true})
	}
}
