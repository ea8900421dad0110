package edits

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
	"github.com/lagrangia/lagrangia/internal/lists"
	"github.com/lagrangia/lagrangia/internal/rustgen/emit"
	"github.com/lagrangia/lagrangia/internal/rustgen/syntax"
)

// Editor lists the edits of the candidates of one spec. It is not safe for concurrent use.
type Editor struct {
	usualName  string // of the machine's type
	vocabulary emit.Vocabulary
	actions    map[string]*action
	// spoken has the names that the vocabulary mentions.
	spoken mentions

	summaries   cache[*summary]
	workbenches cache[*workbench]
}

// action is the vocabulary of one action, in the spec's names.
type action struct {
	params []string
	// phrases are its statements at any depth. An if or a loop is there with empty blocks, unless it is a guard.
	phrases []*rust.Node
	results []*rust.Node
}

// NewEditor returns an Editor for candidates whose type is named machine, or else has the methods of the actions.
func NewEditor(machine string, vocabulary emit.Vocabulary) *Editor {
	e := &Editor{usualName: machine, vocabulary: vocabulary, actions: map[string]*action{}, spoken: mentions{}}
	for _, field := range vocabulary.Fields {
		e.spoken.collect(field.Type)
	}
	for _, words := range vocabulary.Actions {
		a := &action{params: words.Params, results: words.Results}
		for _, outermost := range words.Statements {
			eachStatement(outermost, func(s *rust.Node) {
				if !syntax.IsGuard(s) {
					s = skeleton(s)
				}
				a.phrases = append(a.phrases, s)
			})
		}
		for _, n := range slices.Concat(a.phrases, a.results) {
			e.spoken.collect(n)
		}
		e.actions[words.Method] = a
	}
	return e
}

// eachStatement visits a statement and, if it is an if or a loop, the statements of its blocks.
func eachStatement(s *rust.Node, visit func(*rust.Node)) {
	visit(s)
	if s.Kind() != rust.ExpressionStatement {
		return
	}
	for _, block := range blocksOf(s.Child(0)) {
		for _, inner := range block.Children() {
			eachStatement(inner, visit)
		}
	}
}

// blocksOf returns the body of a loop, or the branches of an if and its else-ifs.
func blocksOf(n *rust.Node) []*rust.Node {
	switch n.Kind() {
	case rust.Block:
		return []*rust.Node{n}
	case rust.ForExpression:
		return []*rust.Node{n.Last()}
	case rust.IfExpression:
		return append(blocksOf(n.Field(rust.RoleAlternative).Child(0)), n.Field(rust.RoleConsequence))
	default:
		return nil
	}
}

// skeleton returns an if or a loop statement with its blocks emptied, and any other statement as it is.
func skeleton(s *rust.Node) *rust.Node {
	if s.Kind() != rust.ExpressionStatement {
		return s
	}
	blocks := blocksOf(s.Child(0))
	if blocks == nil {
		return s
	}
	return s.Rewrite(func(n *rust.Node) *rust.Node {
		if slices.Contains(blocks, n) {
			return rust.NewList(rust.Block)
		}
		return nil
	})
}

// gist identifies a statement apart from its blocks' contents, its parentheses and the payload of a refusal.
func gist(s *rust.Node) uint64 {
	if syntax.IsRefusal(s) {
		return 0
	}
	return looseHash(skeleton(s))
}

// looseHash is a hash that does not see parentheses.
func looseHash(n *rust.Node) uint64 {
	n = n.Unparenthesized()
	if len(n.Children()) == 0 {
		return n.Hash()
	}
	h := uint64(n.Kind())
	for _, b := range []byte(n.Operator()) {
		h = h<<8 | uint64(b)
	}
	for _, c := range n.Children() {
		h = rust.Mix(h, looseHash(c))
	}
	return h
}

// mostPhrases bounds the missing phrases that are tried at one place. The later ones come up as the first are put in.
const mostPhrases = 12

// wording is an action's vocabulary in the names of a candidate.
type wording struct {
	phrases, results []*rust.Node
	// missing are the phrases that the method has less often than the action.
	missing []*rust.Node
}

func (w *workbench) wording() *wording {
	if w.worded != nil {
		return w.worded
	}
	w.worded = &wording{}
	if w.action == nil || len(w.action.params) != len(w.Params) {
		return w.worded
	}
	names := syntax.Substitution{}
	for i, param := range w.action.params {
		if own := w.Params[i].Name; own != param {
			names[param] = syntax.Identifier(own)
		}
	}
	w.worded.phrases, w.worded.results = w.reword(w.action.phrases, names), w.reword(w.action.results, names)

	var present []*rust.Node
	for _, s := range w.Node.Field(rust.RoleBody).Children() {
		eachStatement(s, func(inner *rust.Node) { present = append(present, inner) })
	}
	missing, present := unpaired(w.worded.phrases, present, (*rust.Node).Hash)
	missing, _ = unpaired(missing, present, gist)
	w.worded.missing = missing[:min(len(missing), mostPhrases)]
	return w.worded
}

// unpaired pairs off the statements of two lists that have the same key, and returns what is left of each.
func unpaired(a, b []*rust.Node, key func(*rust.Node) uint64) (onlyA, onlyB []*rust.Node) {
	surplus := map[uint64]int{}
	for _, s := range b {
		surplus[key(s)]++
	}
	for _, s := range a {
		if k := key(s); surplus[k] > 0 {
			surplus[k]--
		} else {
			onlyA = append(onlyA, s)
		}
	}
	for _, s := range b {
		if k := key(s); surplus[k] > 0 {
			surplus[k]--
			onlyB = append(onlyB, s)
		}
	}
	return onlyA, onlyB
}

// reword puts the candidate's names and its way of refusing into the spec's words, and leaves out those that it cannot.
func (w *workbench) reword(words []*rust.Node, names syntax.Substitution) []*rust.Node {
	var reworded []*rust.Node
	for _, word := range words {
		word, possible := names.Apply(word)
		word = word.Rewrite(func(n *rust.Node) *rust.Node {
			switch {
			case n.Kind() == rust.TokenTree:
				return w.rewordTokens(n, &possible)
			case syntax.IsOwnField(n):
				return n.WithChild(1, w.fieldFor(n.Last(), &possible))
			case w.refusesWithText():
			case n.Kind() == rust.TryExpression || syntax.IsCallOf(n, "Err") && w.refusal == nil:
				possible = false
			case syntax.IsCallOf(n, "Err"):
				return w.refusal
			}
			return nil
		})
		if possible {
			reworded = append(reworded, word)
		}
	}
	return reworded
}

func (w *workbench) rewordTokens(tree *rust.Node, possible *bool) *rust.Node {
	return syntax.RewriteTokens(tree, func(parent *rust.Node, i int) *rust.Node {
		if parent.Child(i-2).Kind() == rust.Self && syntax.IsFieldToken(parent, i) {
			return w.fieldFor(parent.Child(i), possible)
		}
		return nil
	})
}

// fieldFor returns the candidate's name for a field of the spec.
func (w *workbench) fieldFor(name *rust.Node, possible *bool) *rust.Node {
	own, matched := w.matching[name.Text()]
	if !matched {
		*possible = false
		return name
	}
	return rust.NewLeaf(name.Kind(), own)
}

// refusesWithText reports whether the function's error type is that of the vocabulary.
func (w *workbench) refusesWithText() bool {
	return w.Result.Arg(1).Equal(w.declarations.TypeOf(w.vocabulary.Refusal, ""))
}

// NewLocalEditor returns an Editor whose moves see only the candidate. Of the vocabulary it keeps the interface, which
// is the names of the methods and the names and types of the fields, and no statement, constant or initial value.
func NewLocalEditor(machine string, vocabulary emit.Vocabulary) *Editor {
	names := emit.Vocabulary{Refusal: vocabulary.Refusal}
	names.Fields = lists.Map(vocabulary.Fields, func(f emit.Field) emit.Field { return emit.Field{Name: f.Name, Type: f.Type} })
	names.Actions = lists.Map(vocabulary.Actions, func(a emit.ActionVocabulary) emit.ActionVocabulary {
		return emit.ActionVocabulary{Method: a.Method, Params: a.Params}
	})
	return NewEditor(machine, names)
}
