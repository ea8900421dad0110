package reduce

import (
	"cmp"
	"math"
	"slices"

	"github.com/lagrangia/lagrangia/harness"
	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/harness/verify"
	"github.com/lagrangia/lagrangia/internal/rustgen/edits"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
	"github.com/lagrangia/lagrangia/internal/rustgen/outline"
	"github.com/lagrangia/lagrangia/internal/rustgen/patch"
	"github.com/lagrangia/lagrangia/internal/rustgen/syntax"
	"github.com/lagrangia/lagrangia/internal/rustgen/tidy"
)

// keptKinds are the moves that shorten a function and leave the user's names, constants and helpers as they are.
var keptKinds = []edits.Kind{
	edits.RemoveRedundantAssignment, edits.DropGuard, edits.DropStatement, edits.DropLocal, edits.DropOperand,
	edits.TakeBranch, edits.Shorten, edits.MergeGuards, edits.InlineLocal,
}

// maxFunctionTokens is the size of the largest function that is simplified in place, whose time grows as its cube.
const maxFunctionTokens = 1500

// keeper simplifies one file in place, by edits that are each proved to be unobservable.
type keeper struct {
	*session
	chart
	start  Entry
	text   *patch.Text
	editor *edits.Editor
	closed bool // see isClosed
	// wary has the referee and rustc accept each edit, and not only the last.
	wary    bool
	refused map[[2]uint64]bool // by the hashes of a function before and after
	err     error
}

// keep reduces a proved start. Where nothing can be gained, the start is its own end.
func (s *session) keep(start Entry) (Entry, error) {
	for _, wary := range []bool{false, true} {
		if !s.isSearchable(start.Candidate, start.file) {
			break
		}
		k := &keeper{session: s, start: start, wary: wary, refused: map[[2]uint64]bool{}}
		k.open(start.file)
		k.editor, k.closed = edits.NewEditor(k.machine, emit.Vocabulary{}), k.isClosed()
		if k.descend(); k.err != nil || k.file == start.file {
			return start, k.err
		}
		end, err := s.assess(s.referee, start.start, s.formatted(start.start, k.file.Source()))
		if end.mended = start.mended; err != nil || end.Verdict == verify.Proved {
			return end, err
		}
	}
	return start, nil
}

func (k *keeper) open(file *rust.File) { k.chart, k.text = k.session.chart(file), patch.Open(file) }

func (k *keeper) descend() {
	for before := (*rust.File)(nil); before != k.file; {
		before = k.file
		for i := 0; i < len(k.Items) && k.err == nil; {
			if item := k.Items[i]; !k.isOwn(item) || item.IsTest() || !k.remove(item) && !k.simplify(item) {
				i++
			}
		}
	}
}

// isRemovable reports whether an item could go unnoticed once nothing uses it.
func (k *keeper) isRemovable(item *outline.Item) bool {
	return (item.IsFunction() || item.Node.Kind() == rust.ConstItem) && k.isPrivate(item) && item.Attributes == nil &&
		!k.text.IsCommented(item.Node) && len(item.Container.Last().Children()) != 1 && !k.isBound(item)
}

func (k *keeper) remove(item *outline.Item) bool {
	if !k.isRemovable(item) || len(k.Users(nil, item)) > 1 || k.strands(item, item.Mentions) {
		return false
	}
	return k.adopt(outline.Without(k.file.Root(), item))
}

// strands reports whether an item is the last user of one of some names, whose import or declaration we may not remove
// and which would be left unused.
func (k *keeper) strands(from *outline.Item, lost map[string]bool) bool {
	for name := range lost {
		isUsed := slices.ContainsFunc(k.Items, func(other *outline.Item) bool {
			return other != from && other.Mentions[name] && other.Node.Kind() != rust.UseDeclaration && !other.IsTest()
		})
		if !isUsed && slices.ContainsFunc(k.Items, func(other *outline.Item) bool {
			return other.Node.Kind() == rust.UseDeclaration && other.Mentions[name] || other.Name == name && other.IsPrivate() && !k.isRemovable(other)
		}) {
			return true
		}
	}
	return false
}

// simplify makes the first edit of a function that may be made, and says whether there was one.
func (k *keeper) simplify(item *outline.Item) bool {
	if !item.IsFunction() || slices.ContainsFunc(k.Needs(nil, item), (*outline.Item).IsConditional) {
		return false
	}
	if item.Container.Field(rust.RoleTypeParameters) != nil && item.Owner == k.machine {
		k.note("The methods of %s were left as they are: it is generic, and a proof covers only one instance.", k.machine)
		return false
	}
	tokens := syntax.Tokens(item.Node)
	if tokens > maxFunctionTokens {
		k.note("%s was left as it is: it has %d tokens, and the limit is %d.", item.Name, tokens, maxFunctionTokens)
		return false
	}
	try := func(proposed []*rust.Node, leastGain int) bool {
		slices.SortStableFunc(proposed, func(a, b *rust.Node) int { return cmp.Compare(syntax.Tokens(a), syntax.Tokens(b)) })
		return slices.ContainsFunc(proposed, func(edited *rust.Node) bool {
			key := [2]uint64{item.Node.Hash(), edited.Hash()}
			if syntax.Tokens(edited) > tokens-leastGain || k.refused[key] || k.err != nil {
				return false
			}
			k.considered++
			k.refused[key] = !k.spares(item, edited) || !k.preserves(item, edited) || !k.adopt(k.file.Root().Replace(item.Path, edited))
			return !k.refused[key]
		})
	}
	if try(tidy.Edits(k.declarations.Survey(item.Owner, item.Node)), 0) {
		return true
	}
	candidate := k.editor.Open(rust.NewFile(k.Flat))
	return slices.ContainsFunc(keptKinds, func(kind edits.Kind) bool {
		const worthADiff = 2 // tokens
		return try(slices.DeleteFunc(candidate.Of(item.Node, kind), func(edited *rust.Node) bool {
			return kind == edits.InlineLocal && !inlinesPlainly(item.Node, edited)
		}), worthADiff)
	})
}

// inlinesPlainly reports whether the local that an edit inlines is one that a reader would not miss: it is used once, and
// is short, with no cast, `?` or choice in it.
func inlinesPlainly(function, edited *rust.Node) bool {
	const longest = 12 // tokens
	left := outline.Names(edited)
	return slices.ContainsFunc(syntax.Sites(function), func(s syntax.Site) bool {
		name, value := s.Node.Field(rust.RolePattern).Text(), s.Node.Field(rust.RoleValue)
		if s.Node.Kind() != rust.LetDeclaration || name == "" || value == nil || left[name] {
			return false
		}
		uses := syntax.Count(function, func(n *rust.Node) bool { return n.Kind() == rust.Identifier && n.Text() == name })
		return uses == 2 && syntax.Tokens(value) <= longest &&
			!syntax.Contains(value, rust.TryExpression, rust.TypeCastExpression, rust.Block, rust.MatchBlock)
	})
}

// unmodelledCalls are there for an effect that no proof sees, or for the reader.
var unmodelledCalls = []string{"reserve", "reserve_exact", "shrink_to", "shrink_to_fit", "with_capacity", "drop", "forget", "black_box", "expect"}

// isPinned reports whether n is an assertion, a print, a log or such a call. They stay even where they cannot be reached.
func isPinned(n *rust.Node) bool {
	return n.Kind() == rust.MacroInvocation && !slices.Contains([]string{"vec", "matches", "format"}, n.Child(0).Text()) ||
		n.Kind() == rust.AttributeItem || slices.Contains(unmodelledCalls, n.Text())
}

// keepsAll reports whether two functions have the same parts that pass a test, in any order.
func keepsAll(before, after *rust.Node, test func(*rust.Node) bool) bool {
	hashes := func(function *rust.Node) (found []uint64) {
		for n := range function.All() {
			if test(n) {
				found = append(found, n.Hash())
			}
		}
		slices.Sort(found)
		return found
	}
	return slices.Equal(hashes(before), hashes(after))
}

// spares reports whether an edit keeps what matters to the user and not to a proof, and gives rustc nothing to warn of.
func (k *keeper) spares(item *outline.Item, edited *rust.Node) bool {
	lost, params := outline.Names(item.Node.Last()), outline.Names(item.Node.Field(rust.RoleParameters))
	for name := range outline.Names(edited.Last()) {
		delete(lost, name)
	}
	for name := range lost {
		if params[name] {
			return false
		}
	}
	return keepsAll(item.Node, edited, isPinned) && !k.strands(item, lost)
}

// preserves proves that nobody can observe an edit: whatever the function is called with, or else from where the
// file's own entry points can be in a reachable state.
func (k *keeper) preserves(item *outline.Item, edited *rust.Node) (same bool) {
	edit := verify.Edit{Before: k.file, After: k.file.Replace(item.Path, edited), Function: item.Path}
	if !k.quick.Valid(edit.After) || k.quick.Disagreement(edit.After) > 0 {
		return false
	}
	k.judged++
	if same, k.err = k.quick.Preserves(k.ctx, edit); same || k.err != nil || !k.closed {
		return same
	}
	edit.Within = k.start.file
	for _, user := range k.Users(k.isForeign, item) {
		if edit.Function = user.Path; !k.isForeign(user) && k.isEntry(user) {
			if same, k.err = k.quick.Preserves(k.ctx, edit); !same {
				return false
			}
		}
	}
	return same
}

// adopt writes an edited root into the text, unless that would raise the action or part a comment from its code.
func (k *keeper) adopt(root *rust.Node) bool {
	size := func(root *rust.Node) float64 {
		return k.options.Formula.Action(proved{rust.NewFile(root)}, math.Inf(1))
	}
	if size(root) >= size(k.file.Root())+harness.Level {
		return false
	}
	text, orphaned := k.text.Write(root)
	file, err := rust.Parse([]byte(text))
	if orphaned || err != nil || file.Root().String() != root.String() { // what was proved must be what is written
		return false
	}
	if k.wary {
		var entry Entry
		if entry, k.err = k.assess(k.referee, k.start.start, text); entry.Verdict != verify.Proved {
			return false
		}
	}
	k.open(file)
	return true
}

// proved is a file that is taken to be right, so that a functional gives its size.
type proved struct{ file *rust.File }

func (p proved) File() *rust.File      { return p.file }
func (proved) Distance(int) int        { return 0 }
func (proved) Verdict() verify.Verdict { return verify.Proved }
func (proved) Disagreement() float64   { return 0 }
func (proved) Faults() int             { return 0 }
