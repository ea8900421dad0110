package reduce

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/ir"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rustgen/outline"
	"github.com/lagrangia/lagrangia/internal/rustgen/survey"
)

// maxTokens is the size of the largest file that gets a descent, whose time grows as its square.
const maxTokens = 20_000

// session is what the searches on one speck share.
type session struct {
	ctx     context.Context
	speck   *ir.Speck
	options Options
	starts  []Start
	// The quick verifier steers a search, and the referee, which has the full effort, judges what is reported.
	quick, referee *verify.Verifier
	ledger         *harness.Ledger
	adapter        []*rust.Node

	considered, judged int // beyond those that the ledger counts
	notes              []string
}

// newSession starts a referee only if there is a start to report on.
func newSession(ctx context.Context, speck *ir.Speck, options Options, starts ...Start) (s *session, err error) {
	if at := slices.IndexFunc(starts, func(start Start) bool { return start.loaded != nil && start.Err == nil }); at >= 0 {
		options.Verify.Settings = starts[at].loaded.Settings
	}
	s = &session{ctx: ctx, speck: speck, options: options, starts: starts}
	quick := options.Verify
	quick.Searching = true
	if s.quick, err = verify.New(speck, quick); err != nil {
		return nil, err
	}
	judge, err := options.Wrap.Around(speck, s.quick)
	if s.ledger = harness.NewLedger(ctx, judge); err == nil && starts != nil {
		s.referee, err = verify.New(speck, options.Verify)
	}
	if err != nil {
		s.close()
		return nil, err
	}
	if adapter, err := rust.ParseAdapter([]byte(options.Verify.Binding.Adapter)); err == nil { // or else there is no verifier
		s.adapter = adapter.Children()
	}
	return s, nil
}

func (s *session) close() {
	if s.quick.Close(); s.referee != nil {
		s.referee.Close()
	}
	for _, start := range s.starts {
		start.input("").Close()
	}
}

func (s *session) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(s.notes, text) {
		s.notes = append(s.notes, text)
	}
}

// assess has a judge and rustc look at the text of a start, or at an edit of it.
func (s *session) assess(judge harness.Judge, start Start, text string) (Entry, error) {
	entry, input, err := Entry{Candidate: start.Name, start: start}, start.input(text), start.Err
	if err == nil {
		entry.file, entry.Assessment, err = harness.AssessInput(s.ctx, judge, s.options.Formula, input)
		if _, isPastLimit := errors.AsType[*rust.LimitError](err); err != nil && !isPastLimit {
			return Entry{}, fmt.Errorf("%s: %w", start.Name, err)
		}
	}
	if err != nil {
		entry.Fault, entry.Assessment = true, harness.AssessUndecided(s.options.Formula, nil, harness.Refusal(err))
	}
	entry.Result = input.Locate(entry.Result)
	return entry, nil
}

// isSearchable says whether a descent can begin at a file, and notes it if not.
func (s *session) isSearchable(name string, file *rust.File) bool {
	tokens := file.Metrics().Tokens
	if tokens > maxTokens {
		s.note("No descent was made from %s: it has %d tokens, and the limit is %d.", name, tokens, maxTokens)
	}
	return tokens <= maxTokens
}

// chart is a file with its items, the adapter's after them, and how they answer to the speck.
type chart struct {
	*outline.Outline
	file         *rust.File
	site         verify.Site
	machine      string // the name of its type
	declarations *survey.Declarations
}

// chart is for a file that binds.
func (s *session) chart(file *rust.File) chart {
	end := len(file.Root().Children())
	c := chart{Outline: outline.Of(file.Root().Splice(end, end, s.adapter...)), file: file}
	c.site, _ = s.options.Verify.Binding.Locate(s.speck, file, s.options.Verify.Settings)
	c.machine, _, _ = strings.Cut(c.site.Type, "<")
	c.declarations = survey.Declare(c.Flat)
	return c
}

// isOwn reports whether an item is the file's, and not the adapter's.
func (c chart) isOwn(item *outline.Item) bool {
	return int(item.Path[0]) < len(c.file.Root().Children())
}

// method gives the function for an action, or nil.
func (c chart) method(speck *ir.Speck, action string) *outline.Item {
	at := slices.IndexFunc(speck.Actions, func(a *ir.Action) bool { return a.Name == action })
	if at < 0 || at >= len(c.site.Methods) || speck.Actions[at].Role != ir.RoleMethod {
		return nil
	}
	return c.Function(c.machine, c.site.Methods[at])
}

// starters lists the items that the expression which makes the machine names.
func (c chart) starters() []*outline.Item {
	start, _ := rust.ParseExpression(c.site.New) // nil where there is none
	names := outline.Names(start)
	return slices.DeleteFunc(slices.Clone(c.Items), func(item *outline.Item) bool { return !names[item.Name] || item.IsTest() })
}

func (c chart) fields() []survey.Variable {
	if declared := c.declarations.Types[c.machine]; declared != nil {
		return declared.Fields
	}
	return nil
}

// plainFields keeps, of the names that a verdict matched with the state variables, those of fields. The others become "".
func (c chart) plainFields(matched []string) []string {
	names := make([]string, len(c.site.Views))
	for i, name := range matched {
		for _, field := range c.fields() {
			if i < len(names) && rust.Unraw(field.Name) == name && c.site.Views[i] == "" && !c.site.Hidden[i] {
				names[i] = field.Name
			}
		}
	}
	return names
}
