package generators

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pgregory.net/rapid"

	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/speckdl"
)

// SpecSize says how large a generated spec is.
type SpecSize struct {
	Actions     int  // exactly so many, and at least one
	Collections bool // the first mechanism, and perhaps others, has sets, maps, lists, records, optionals or strings
}

// Spec generates specs whose invariants hold and whose actions can all fire.
//
// A spec is a row of mechanisms, such as a counter or a workflow. Each writes only
// its own variables and keeps its own invariants, whatever the others do. Its
// actions may also wait for a milestone of one earlier mechanism, which never
// waits for a later one. So a run can always reach that milestone and stay there,
// and a bug behind it lies several calls deep. Specs shrink toward plain flags.
func Spec(size SpecSize) *rapid.Generator[*ir.Speck] {
	return rapid.Custom(func(t *rapid.T) *ir.Speck {
		draft := specDraft{nouns: specNouns(0)}
		for left := max(size.Actions, 1); left > 0; {
			kinds := scalarMechanisms()
			if size.Collections && (draft.mechanisms == 0 || rapid.Bool().Draw(t, "collections")) {
				kinds = collectionMechanisms()
			}
			left -= draft.add(t, kinds[evenly(t, "mechanism", len(kinds))], left)
		}
		source := draft.source()
		specks, err := speckdl.Parse("", []byte(source))
		if err != nil {
			panic(fmt.Sprintf("a generated spec is malformed: %v\n%s", err, source))
		}
		return specks[0]
	})
}

// evenly draws an index without rapid's taste for small numbers. It still shrinks toward 0.
func evenly(t *rapid.T, label string, choices int) int {
	const bits = 10
	fraction := 0
	for _, bit := range rapid.SliceOfN(rapid.Bool(), bits, bits).Draw(t, label) {
		if fraction *= 2; bit {
			fraction++
		}
	}
	return fraction * choices >> bits
}

// specNouns gives the subjects of mechanisms. Later rounds number them.
func specNouns(round int) []string {
	nouns := strings.Fields(`valve pump oven crane ferry kiln press mixer beacon hopper winch boiler
		turbine shuttle scanner furnace conveyor tanker dock silo lathe relay drill loom`)
	for i := 0; round > 0 && i < len(nouns); i++ {
		nouns[i] += strconv.Itoa(round + 1)
	}
	return nouns
}

// deepestMilestone keeps chains of waiting mechanisms within reach of a bounded search.
const deepestMilestone = 5

// specDraft is a spec being put together, as lines of SpeckDL.
type specDraft struct {
	name                 string
	nouns                []string // not yet used
	mechanisms           int
	milestones           []milestone
	members, state, init []string
}

// milestone is a condition that some run reaches within so many calls.
type milestone struct {
	condition string
	calls     int
}

// add draws a mechanism with at most so many actions, and tells how many it has.
func (d *specDraft) add(t *rapid.T, build func(*mechanism), most int) int {
	if len(d.nouns) == 0 {
		d.nouns = specNouns(d.mechanisms / len(specNouns(0)))
	}
	at := evenly(t, "noun", len(d.nouns))
	noun := d.nouns[at]
	d.nouns = slices.Delete(d.nouns, at, at+1)
	m := &mechanism{t: t, words: []string{"@", noun, "%N", strings.ToUpper(noun[:1]) + noun[1:]}}
	build(m)
	fill := strings.NewReplacer(m.words...).Replace
	if d.mechanisms++; d.mechanisms == 1 {
		d.name = fill("%N" + m.oneOf("Control", "Station", "Plant", "Yard"))
	}
	var gate milestone
	if len(d.milestones) > 0 && m.chance(2, 3) {
		gate = d.milestones[len(d.milestones)-1-evenly(t, "gate", min(len(d.milestones), 4))]
	}
	// The first action of a mechanism needs none of the others, and each later one only those before it.
	count := min(most, len(m.actions))
	if count > 2 {
		count -= evenly(t, "omitted", count-1)
	}
	for i, action := range m.actions[:count] {
		lines := action.lines
		if gate.condition != "" && (i == 0 || m.chance(1, 3)) {
			lines = slices.Insert(lines, 0, "require "+gate.condition)
		}
		d.members = append(d.members, fill("action "+action.heading+" {\n"+strings.Join(lines, "\n")+"\n}"))
	}
	if calls := gate.calls + m.milestone.calls; calls <= deepestMilestone {
		d.milestones = append(d.milestones, milestone{fill(m.milestone.condition), calls})
	}
	d.members = append(d.members, fill(strings.Join(m.members, "\n")))
	d.state = append(d.state, fill(strings.Join(m.state, "\n")))
	d.init = append(d.init, fill(strings.Join(m.init, "\n")))
	return count
}

func (d *specDraft) source() string {
	return fmt.Sprintf("speck %s {\nstate {\n%s\n}\ninit {\n%s\n}\n%s\n}\n",
		d.name, strings.Join(d.state, "\n"), strings.Join(d.init, "\n"), strings.Join(d.members, "\n"))
}

// mechanism is one part of a spec. In its text "@" stands for its noun, "%N" for
// the noun with a capital, and "#name" for a number that it has drawn.
type mechanism struct {
	t                    *rapid.T
	words                []string // pairs of a placeholder and its text
	members, state, init []string
	actions              []draftAction
	milestone            milestone // reached by the first action alone
}

type draftAction struct {
	heading string
	lines   []string
}

// number draws the value of a placeholder.
func (m *mechanism) number(placeholder string, low, high int) int {
	n := low + evenly(m.t, placeholder, high-low+1)
	m.words = append(m.words, placeholder, strconv.Itoa(n))
	return n
}

func (m *mechanism) chance(in, of int) bool { return evenly(m.t, "chance", of) >= of-in }

// oneOf picks among texts, the plainest of which comes first.
func (m *mechanism) oneOf(texts ...string) string { return texts[evenly(m.t, "form", len(texts))] }

func (m *mechanism) maybe(text string) string { return m.oneOf("", text) }

func (m *mechanism) variable(name, typ, initial string) {
	m.state = append(m.state, name+": "+typ)
	m.init = append(m.init, name+" := "+initial)
}

func (m *mechanism) invariant(name, formula string) {
	m.members = append(m.members, "invariant %N"+name+" { "+formula+" }")
}

func (m *mechanism) action(heading string, lines ...string) {
	m.actions = append(m.actions, draftAction{heading, lines})
}

// guards requires two conditions, in one statement or in two.
func (m *mechanism) guards(first, second string) string {
	return "require " + first + m.oneOf(" and ", "\nrequire ") + second
}

// tally may add a total without a bound, and gives the statement that adds to it.
func (m *mechanism) tally(name, amount string) string {
	if !m.chance(1, 4) {
		return ""
	}
	m.variable(name, "Nat", "0")
	return name + " := " + name + " + " + amount
}
