package falsify

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
)

// A spec is tiny if it has few actions, and few enough bodies for each.
const (
	tinyActions = 3
	tinyBodies  = 200_000
)

// grammar gives one method's bodies: up to so many statements, and then a result.
type grammar struct {
	body                rust.Path
	statements, results []*rust.Node
	longest             int
}

// groundTruth finds the least action among all programs of a small grammar. The
// machine has no state but the spec's, so a file is right exactly if each method
// is, and its size is the sum of theirs: methods can be minimised one at a time.
func (s *examination) groundTruth(c *course) {
	if !s.GroundTruth || s.Reference != nil || s.result.Actions > tinyActions {
		return
	}
	truth := GroundTruth{Spec: s.speck.Name, Winner: math.Inf(1)}
	for _, trial := range c.Measurement.Trials {
		if trial.Winner.proved() {
			truth.Winner = min(truth.Winner, trial.Winner.Action)
		}
	}
	grammars, err := s.grammars()
	s.fail(err)
	if len(grammars) == 0 || math.IsInf(truth.Winner, 1) || slices.ContainsFunc(grammars, grammar.tooLarge) {
		return
	}

	right := c.landscape
	right.Functional = harness.Among{Functional: right.Functional, Right: true}
	best := filePoint{Candidate: s.reference, Score: s.result.ReferenceAction}
	weigh := func(file *rust.File) {
		if score := right.Score(file, best.Score); score < best.Score {
			best = filePoint{Candidate: file, Score: score}
		}
	}
	for _, g := range grammars {
		frame := best.Candidate
		g.enumerate(nil, func(body *rust.Node) bool {
			truth.Programs++
			weigh(frame.Replace(g.body, body))
			return !s.halted()
		})
	}
	for i, item := range slices.Backward(best.Candidate.Root().Children()) {
		if item.Kind() == rust.AttributeItem {
			weigh(rust.NewFile(best.Candidate.Root().Splice(i, i+1)))
		}
	}
	if s.verdict(best.Candidate).Verdict != verify.Proved {
		return
	}
	truth.Minimum, truth.Gap, truth.Source = best.Score, truth.Winner-best.Score, best.Candidate.Source()
	s.result.GroundTruth = &truth
}

func (g grammar) tooLarge() bool {
	return math.Pow(float64(len(g.statements)), float64(g.longest))*float64(len(g.results)) > tinyBodies
}

func (g grammar) enumerate(prefix []*rust.Node, visit func(body *rust.Node) bool) {
	prefix = slices.Clip(prefix)
	for _, result := range g.results {
		if !visit(rust.NewList(rust.Block, append(prefix, result)...)) {
			return
		}
	}
	if len(prefix) < g.longest {
		for _, statement := range g.statements {
			g.enumerate(append(prefix, statement), visit)
		}
	}
}

func (s *examination) grammars() ([]grammar, error) {
	vocabulary, err := emit.VocabularyOf(s.speck)
	if err != nil {
		return nil, err
	}
	var grammars []grammar
	for i, item := range s.reference.Root().Children() {
		if item.Kind() != rust.ImplItem {
			continue
		}
		for j, method := range item.Field(rust.RoleBody).Children() {
			named := func(a emit.ActionVocabulary) bool { return a.Method == method.Field(rust.RoleName).Text() }
			if k := slices.IndexFunc(vocabulary.Actions, named); k >= 0 {
				g, err := grammarOf(vocabulary, vocabulary.Actions[k], method.Field(rust.RoleBody))
				if err != nil {
					return nil, err
				}
				g.body = rust.Path{}.To(i).To(item.IndexOf(rust.RoleBody)).To(j).To(method.IndexOf(rust.RoleBody))
				grammars = append(grammars, g)
			}
		}
	}
	return grammars, nil
}

// grammarOf holds the reference's own statements, a guard on any run of its
// refusals or on any flag, and the assignment of any field or constant to a field.
func grammarOf(vocabulary emit.Vocabulary, action emit.ActionVocabulary, body *rust.Node) (grammar, error) {
	statements, results := each(action.Statements, (*rust.Node).String), []string{body.Last().String()}
	guard := func(condition string) {
		statements = append(statements, fmt.Sprintf(`if %s { return Err("refused"); }`, condition))
	}
	var refusals []*rust.Node // of each run of guards that ends at this statement
	for _, statement := range action.Statements {
		condition := refusalOf(statement)
		if condition == nil {
			continue
		}
		for i := range refusals {
			refusals[i] = rust.NewBinary(refusals[i], "||", condition)
			guard(refusals[i].String())
		}
		refusals = append(refusals, condition)
	}
	for _, field := range vocabulary.Fields {
		place := "self." + field.Name
		if field.Type.Text() == "bool" {
			guard(place)
			guard("!" + place)
			statements = append(statements, place+" = !"+place+";", place+" = true;", place+" = false;")
		}
		for _, other := range vocabulary.Fields {
			if other.Name != field.Name && other.Type.Equal(field.Type) {
				statements = append(statements, place+" = self."+other.Name+";")
			}
		}
		for _, constant := range vocabulary.Constants {
			if constant.Type.Equal(field.Type) {
				statements = append(statements, place+" = "+constant.Value.String()+";")
			}
		}
		if len(action.Results) > 0 {
			results = append(results, "Ok("+place+")")
		}
	}
	if len(action.Results) > 0 {
		for _, constant := range vocabulary.Constants {
			results = append(results, "Ok("+constant.Value.String()+")")
		}
	}

	g := grammar{longest: len(action.Statements)}
	var err error
	if g.statements, err = parseDistinct(rust.ParseStatement, statements); err == nil {
		g.results, err = parseDistinct(rust.ParseExpression, results)
	}
	return g, err
}

// refusalOf is the condition of a guard, and nil for any other statement.
func refusalOf(statement *rust.Node) *rust.Node {
	branch := statement.Find(rust.IfExpression)
	if branch == nil || !strings.HasPrefix(branch.Field(rust.RoleConsequence).Last().String(), "return Err") {
		return nil
	}
	return branch.Field(rust.RoleCondition)
}

func parseDistinct(parse func(string) (*rust.Node, error), texts []string) ([]*rust.Node, error) {
	var nodes []*rust.Node
	for _, text := range slices.Compact(slices.Sorted(slices.Values(texts))) {
		node, err := parse(text)
		if err != nil {
			return nil, fmt.Errorf("the grammar's %q: %w", text, err)
		}
		nodes = append(nodes, node)
	}
	return nodes, nil
}
